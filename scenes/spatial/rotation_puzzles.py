"""Sets of solids that are all but alike, posed for questions about turns."""

from collections.abc import Iterator
from itertools import combinations, islice

from scenes.meaning.draw import Draw
from scenes.spatial import polycubes
from scenes.spatial.lineup import lettered
from scenes.spatial.mental_rotation import ANGLES, Analogy, Level, Lineup, Piece
from scenes.spatial.polycubes import TURNS, Cells, Turn, grown, is_plain, poses, turned, twisted

_SIMPLE_TURNS = [turn for turn in TURNS[1:] if any(turn[axis] == (axis, 1) for axis in range(3))]


def _family(rng: Draw, level: Level) -> list[Cells]:
    """Solids that are all but alike, and of which no two are the same however they are turned."""
    while True:
        first, family, known = grown(rng, level.cubes, level.span), list[Cells](), set[Cells]()
        for solid in (
            twisted(rng, first, level.span) if tries else first for tries in range(2 * level.cubes)
        ):
            if not solid or solid in known:
                continue
            known.update(poses(solid))
            if not level.mirrors:
                family.append(solid)
            elif (image := polycubes.mirrored(solid)) not in known:
                family += solid, image
                known.update(poses(image))
            if len(family) == (1 + level.twists) * (1 + level.mirrors):
                return family


def lined_up(rng: Draw, level: Level) -> Lineup:
    """Each solid of a family is shown at least once, and any of them may be the model."""
    while True:
        family = _family(rng, level)
        counts = [1] * len(family)
        for _ in range(level.candidates - len(family)):
            counts[rng.below(len(family))] += 1
        groups: list[list[Piece]] = []
        for solid, count in zip(family, counts, strict=True):
            shown = (
                Piece(pose, angle, rng.integer(-level.lean, level.lean))
                for pose in rng.shuffled(dict.fromkeys(poses(solid)))
                for angle in [rng.choice(ANGLES) if level.lean else ANGLES[0]]
                if is_plain(pose, angle)
            )
            groups.append([*islice(shown, count + 1)])
            if len(groups[-1]) <= count:
                break
        else:
            candidates = lettered(rng.shuffled(piece for group in groups for piece in group[1:]))
            return Lineup(groups[rng.decide(range(len(groups)))][0], candidates)


def _lopsided(rng: Draw, level: Level) -> Cells:
    """A solid that looks different after every turn, and that is not flat unless it is small."""
    while True:
        solid = grown(rng, level.cubes, level.span)
        thickness = 1 + min(map(max, zip(*solid, strict=True)))
        if thickness >= (level.cubes + 1) // 4 and len({*poses(solid)}) == len(TURNS):
            return solid


def _plain_poses(rng: Draw, cells: Cells) -> Iterator[Cells]:
    """Its different poses in which nothing is in doubt, in random order."""
    return (pose for pose in rng.shuffled(dict.fromkeys(poses(cells))) if is_plain(pose, ANGLES[0]))


def _outcomes(rng: Draw, level: Level) -> dict[Piece, tuple[Cells, Turn]]:
    """Near-identical solids after each of a few turns, with the start and the turn of each."""
    wanted = level.candidates // (1 + level.twists)
    while True:
        first = next(_plain_poses(rng, _lopsided(rng, level)), None)
        if first is None:
            continue
        allowed = rng.shuffled(TURNS[1:] if level.twists else _SIMPLE_TURNS)
        plain = (turn for turn in allowed if is_plain(turned(first, turn), ANGLES[0]))
        turns, found = [*islice(plain, wanted)], dict[Piece, tuple[Cells, Turn]]()
        tries = range(30 if len(turns) == wanted else 0)
        for start in filter(None, (twisted(rng, first, level.span) if n else first for n in tries)):
            ends = dict(zip(poses(start, turns), turns, strict=True))
            new = len(ends) == wanted and found.keys().isdisjoint(map(Piece, ends))
            if new and all(is_plain(pose, ANGLES[0]) for pose in (start, *ends)):
                found |= {Piece(end): (start, turn) for end, turn in ends.items()}
            if len(found) == level.candidates:
                return found


def with_example(rng: Draw, level: Level) -> Analogy:
    outcomes = _outcomes(rng, level)
    candidates = lettered(rng.shuffled(outcomes))
    start, turn = outcomes[candidates[rng.decide([*candidates])]]
    while True:
        example = _lopsided(rng, level._replace(cubes=level.cubes + (level.cubes < 7)))
        for before in _plain_poses(rng, example):
            if is_plain(after := turned(before, turn), ANGLES[0]) and before != start:
                return Analogy(Piece(before), Piece(after), Piece(start), candidates)


def in_two(rng: Draw, level: Level) -> Lineup:
    """Unlike pieces of one size, and a model that is made of any two of them."""
    pieces, known = list[Cells](), set[Cells]()
    while len(pieces) < level.candidates:
        for solid in _family(rng, level):
            if solid not in known and (pose := next(_plain_poses(rng, solid), None)):
                pieces.append(pose)
                known.update(poses(solid))
    pieces = rng.shuffled(pieces[: level.candidates])
    one, other = rng.decide([*combinations(pieces, 2)])
    while True:
        whole = polycubes.joined(rng, one, other, level.span + 3)
        if whole and (model := next(_plain_poses(rng, whole), None)):
            return Lineup(Piece(model), lettered([*map(Piece, pieces)]))
