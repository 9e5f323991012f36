"""A group that something painted earlier stands in front of."""

from scenegraph.nodes.base import Group


class Cutout(Group):
    """Its clip leaves out what is hidden, where no order of painting could cover that."""
