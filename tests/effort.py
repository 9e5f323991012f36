"""How many cases the tests try."""

import os

import graticule

LONG = os.environ.get("GRATICULE_TESTS") == "long"


def some_tasks():
    """Every task in the long tests, and otherwise one of each scene."""
    ids = graticule.task_ids()
    return ids if LONG else [*{task.split("__")[1]: task for task in ids}.values()]
