"""Random nodes that lie around the origin, within about 150 units of it."""

from hypothesis import strategies as st

from scenegraph import Group, Path, Shape, Stroke, Text, font_families


def _steps(low, high, per_unit=4):
    return st.integers(int(low * per_unit), int(high * per_unit)).map(lambda n: n / per_unit)


points = st.tuples(_steps(-20, 20), _steps(-20, 20))
sizes = _steps(4, 24)
angles = st.integers(-360, 360)
colors = st.sampled_from(["#000", "#c22", "#169", "#3a3"])

areas = st.one_of(
    st.builds(Path.rect, _steps(-20, 0), _steps(-20, 0), sizes, sizes, _steps(0, 8)),
    st.builds(Path.ellipse, sizes, sizes, points),
    st.builds(Path.sector, _steps(12, 24), angles, st.integers(40, 360), inner=_steps(0, 8)),
)
paths = st.one_of(
    areas,
    st.builds(Path.polyline, st.lists(points, min_size=2, max_size=5), closed=st.booleans()),
    st.builds(Path.bezier, points, points, points, points),
    st.builds(Path.arc, sizes, angles, st.integers(20, 340)),
)
strokes = st.builds(
    Stroke,
    colors,
    _steps(1.5, 6),
    cap=st.sampled_from(["butt", "round", "square"]),
    join=st.sampled_from(["miter", "round", "bevel"]),
    miter_limit=st.sampled_from([1.5, 2.5, 4]),
    dash=st.sampled_from([(), (), (7.3, 4.1), (5.3,)]),
    dash_offset=_steps(-5, 5),
)
leaves = st.one_of(
    st.builds(Shape, paths, fill=colors, fill_rule=st.sampled_from(["nonzero", "evenodd"])),
    st.builds(Shape, paths, fill=st.none() | colors, stroke=strokes),
    st.builds(
        Text,
        st.text("AfgQ08⊕", min_size=1, max_size=2),
        _steps(14, 24),
        font=st.sampled_from(font_families()),
        italic=st.booleans(),
        fill=colors,
    ),
)


@st.composite
def moved(draw, nodes):
    factors = st.sampled_from([-1.2, -1, 0.8, 1, 1, 1.3])
    node = draw(nodes).scale(draw(factors), draw(factors)).skew(draw(st.sampled_from([0, 0, 15])))
    return node.rotate(draw(st.just(0) | angles)).translate(*draw(points))


def _groups(children):
    return st.builds(
        lambda nodes, clip: Group(*nodes, clip=clip),
        st.lists(children, min_size=1, max_size=3),
        st.none() | st.none() | areas,
    )


trees = moved(leaves) | moved(_groups(moved(leaves | _groups(leaves))))
