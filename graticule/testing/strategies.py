"""Hypothesis strategies for instances, and for nodes within about 150 units of the origin."""

from collections.abc import Sequence

from hypothesis import strategies as st
from hypothesis.strategies import SearchStrategy

from graticule.authoring import Task, registry
from graticule.instance.generating import generate
from graticule.instance.item import Item
from graticule.instance.request import FRAMES, LOOKS, MODES
from scenegraph import Group, Node, Path, Shape, Stroke, Text, font_families
from scenes import Rng


@st.composite
def instances(draw: st.DrawFn, *tasks: Task | str, levels: Sequence[int | None] = ()) -> Item:
    """Instances of the given tasks, or of any, in every look, mode and frame, at some `levels`."""
    chosen = draw(st.sampled_from(tasks or tuple(registry.all_tasks())))
    task = chosen if isinstance(chosen, Task) else registry.find(chosen)
    level = draw(st.sampled_from(levels or [None, *range(1, len(task.levels) + 1)]))
    # Hypothesis always starts from 0 and the first choices, which would be one case for all.
    rng = Rng(task.id, level or 0, draw(st.integers(0, 2**53)))
    return generate(
        task,
        rng.below(2**53),
        style_seed=rng.choice([None, rng.below(2**53)]),
        level=level,
        look=rng.choice(LOOKS),
        mode=rng.choice(MODES),
        frame=rng.choice(FRAMES),
    )


def _quarters(low: float, high: float) -> SearchStrategy[float]:
    return st.integers(int(4 * low), int(4 * high)).map(lambda n: n / 4)


_points = st.tuples(_quarters(-20, 20), _quarters(-20, 20))
_corners, _sizes = _quarters(-20, 0), _quarters(4, 24)
_angles = st.integers(-360, 360)
_colors = st.sampled_from(["#000", "#c22", "#169", "#3a3"])
_areas = st.one_of(
    st.builds(Path.rect, _corners, _corners, _sizes, _sizes, _quarters(0, 8)),
    st.builds(Path.ellipse, _sizes, _sizes, _points),
    st.builds(Path.sector, _quarters(12, 24), _angles, st.integers(40, 360), inner=_quarters(0, 8)),
)


def paths() -> SearchStrategy[Path]:
    """Open and closed paths, some of which cross themselves or have no length."""
    return st.one_of(
        _areas,
        st.builds(Path.polyline, st.lists(_points, min_size=2, max_size=5), closed=st.booleans()),
        st.builds(Path.bezier, _points, _points, _points, _points),
        st.builds(Path.arc, _sizes, _angles, st.integers(20, 340)),
    )


def strokes() -> SearchStrategy[Stroke]:
    return st.builds(
        Stroke,
        _colors,
        _quarters(1.5, 6),
        cap=st.sampled_from(["butt", "round", "square"]),
        join=st.sampled_from(["miter", "round", "bevel"]),
        miter_limit=st.sampled_from([1.5, 2.5, 4]),
        dash=st.sampled_from([(), (), (7.3, 4.1), (5.3,)]),
        dash_offset=_quarters(-5, 5),
    )


def leaves() -> SearchStrategy[Node]:
    """Opaque shapes and short texts."""
    return st.one_of(
        st.builds(Shape, paths(), fill=_colors, fill_rule=st.sampled_from(["nonzero", "evenodd"])),
        st.builds(Shape, paths(), fill=st.none() | _colors, stroke=strokes()),
        st.builds(
            Text,
            st.text("AfgQ08⊕", min_size=1, max_size=2),
            _quarters(14, 24),
            font=st.sampled_from(font_families()),
            italic=st.booleans(),
            fill=_colors,
        ),
    )


def nodes() -> SearchStrategy[Node]:
    """Unnamed trees up to three deep, with clips, masks and affine transforms."""
    return _moved(leaves()) | _moved(_groups(_moved(leaves() | _groups(leaves()))))


@st.composite
def _moved(draw: st.DrawFn, plain: SearchStrategy[Node]) -> Node:
    factors = st.sampled_from([-1.2, -1, 0.8, 1, 1, 1.3])
    node = draw(plain).scale(draw(factors), draw(factors)).skew(draw(st.sampled_from([0, 0, 15])))
    return node.rotate(draw(st.just(0) | _angles)).translate(*draw(_points))


def _groups(children: SearchStrategy[Node]) -> SearchStrategy[Node]:
    groups = st.builds(
        lambda members, clip: Group(*members, clip=clip),
        st.lists(children, min_size=1, max_size=3),
        st.none() | st.none() | _areas,
    )
    masks = st.builds(Shape, _areas, fill=st.just("#fff"))
    masked = st.builds(Group.masked, groups, masks, st.sampled_from(["luminance", "alpha"]))
    return st.one_of(groups, groups, masked, groups.map(lambda group: group.blended("normal")))
