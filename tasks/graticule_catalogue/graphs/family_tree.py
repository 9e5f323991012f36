"""Questions about kinship in a family tree."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking, listed
from scenes.graphs.family_tree import Family, Level, descended, read_family
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import added, ordinal
from scenes.parts.diagram import marked, middle_of, node_role

SCENE = [
    "In this family tree, a short line joins each married couple, and a line drops from it to a "
    "bar from which their children hang. Lines that cross without a dot do not join.",
    "The picture is a family tree, with a key to the sexes. Spouses are joined side by side, and "
    "the line from between them leads down to their children. Lines branch only at dots.",
    "Here is a family tree. Each couple's children are those reached by the line that descends "
    "from the marriage line; it branches at dots, and passes straight over any other crossing.",
]
LEVELS = [
    Level((2, 5, 5), 0, 2),
    Level((2, 6, 7), 0, 3),
    Level((2, 5, 7, 8), 0, 4),
    Level((4, 8, 9, 9), 0, 4),
    Level((4, 8, 9, 9), 3, 5),
    Level((6, 10, 11, 11), 4, 6),
    Level((6, 11, 12, 12, 12), 4, 8, 2),
    Level((6, 12, 14, 14, 14, 14), 8, 11, 2),
    Level((8, 15, 17, 17, 17, 17), 12, 13, 2),
    Level((8, 18, 20, 20, 20, 20, 20), 20, 16, 3),
]
COUSINS = {
    1: "first cousins (who share a grandparent but no parent)",
    2: "second cousins (of one generation, who share a great-grandparent but no grandparent)",
    3: "third cousins (of one generation, who share a great-great-grandparent but nobody nearer)",
}
family_tree = SceneKind(
    "graphs",
    "family_tree",
    reread=read_family,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/node[*]": "person/people"},
)


def _family(facts: Mapping[str, Any]) -> Family:
    return Family(facts["female"], facts["couples"], facts["parents"])


def _chains(
    kin: Mapping[str, Mapping[str, str]], person: str, length: int, passed: frozenset[str]
) -> Iterator[tuple[list[str], str]]:
    """Relations to follow, and their end. No step reaches someone whom an earlier one could."""
    if not length:
        yield [], person
        return
    near = passed.union(kin[person].values(), [person])
    for word, relative in kin[person].items():
        if relative not in passed:
            for words, end in _chains(kin, relative, length - 1, near):
                yield [word, *words], end


@deciding
def _with_chain(rng: Draw, level: Level) -> Variants:
    family = descended(rng, level)
    kin = {person: family.relatives(person) for person in family.female}
    for start in rng.shuffled(kin):
        if chains := [*islice(_chains(kin, start, level.chain, frozenset()), 12)]:
            words, end = rng.choice(chains)
            given = {"start": start, "chain": Told(words, " → ".join(words))}
            alike = (p for p, female in family.female.items() if female == family.female[end])
            for name in rng.shuffled(person for person in alike if person != start)[:2]:
                yield name, Posed(family.swapping(end, name), given)
            return


@family_tree.task(
    asking(
        "Siblings are drawn eldest first, from the left. Start at $start, and go to each of these "
        "relatives of the person last reached: $chain. Whom do you reach?",
        "Among siblings, the elder is to the left. From $start, take these steps in turn, each to "
        "a relative of the person before: $chain. Who is at the end?",
        "A couple's children run from eldest on the left to youngest on the right. Who is reached "
        "from $start by following, one after another, the relations $chain?",
        answer="that person's name",
        annotation="the middle of that person's shape",
        example=["Ada", "Ben", "Lily", "Rex"],
    ),
    sample=_with_chain,
    families=["topology", "state_update"],
)
def follow_relations(family: Family, start: str, chain: Sequence[str]) -> Found:
    """Name the person at the end of a chain of relations."""
    person, steps = start, []
    for word in chain:
        relative = family.relatives(person)[word]
        steps.append(Step(f"{person}'s {word} is {relative}.", node_role(relative)))
        person = relative
    return Found(Answer("string", person), middle_of(node_role(person)), steps)


def _counted(rng: Draw, family: Family, counts: Mapping[str, Any], **given: Any) -> Variants:
    """For each count, the tree in which someone who has it bears the name that is asked about."""
    name = rng.choice([person for person in family.female if person not in given.values()])
    alike = (p for p in rng.shuffled(counts) if family.female[p] == family.female[name])
    for count, person in {counts[person]: person for person in alike}.items():
        yield count, Posed(family.swapping(person, name), {"person": name, **given})


def _rest_of_generation(family: Family, person: str) -> int:
    """All who are as many generations below the first couples, but for one's own siblings."""
    founders = [name for name in family.female if name not in family.parents]
    depth = max(up for up in range(len(LEVELS[-1].generations)) if family.above(person, up))
    return len(family.below(founders, depth)) - len(family.below(family.above(person, 1), 1))


def _all_but_siblings(facts: Mapping[str, Any]) -> list[int]:
    return [_rest_of_generation(_family(facts), facts["person"])]


@deciding
def _with_cousins(rng: Draw, level: Level) -> Variants:
    family, least = descended(rng, level), 2 * level.degree - 1
    counts = {person: len(family.cousins(person, level.degree)) for person in family.parents}
    several = {p: n for p, n in counts.items() if least <= n != _rest_of_generation(family, p)}
    return _counted(rng, family, several, cousins=Told(level.degree, COUSINS[level.degree]))


@family_tree.task(
    asking(
        "How many $cousins does $person have in the tree?",
        "Count the people shown who are $person's $cousins.",
        "By blood, and on both sides of the family, how many $cousins has $person here?",
        answer="that count, as a whole number",
        annotation="the middle of each cousin's shape",
        example=[2, 3, 5, 8],
    ),
    sample=_with_cousins,
    # With only two sets of parents, all of a generation would be siblings or cousins.
    levels=[Level((4, 9, 6), 0, 2), Level((4, 9, 9), 0, 3), Level((4, 7, 9, 7), 0, 4), *LEVELS[3:]],
    shortcuts=[Shortcut("the rest of the generation", _all_but_siblings, 0.02)],
    families=["topology", "counting", "filtering"],
)
def count_cousins(family: Family, person: str, cousins: int) -> Found:
    """Count someone's cousins of some degree."""
    found, great = family.cousins(person, cousins), "great-" * (cousins - 1)
    elders = family.above(person, cousins + 1)
    kin = family.below(elders, cousins + 1)
    closer = [relative for relative in kin if relative not in found]
    steps = [
        Step(f"{person}'s {great}grandparents here are {listed(elders)}.", *map(node_role, elders)),
        Step(f"Their {great}grandchildren are {listed(kin)}."),
        Step(f"Leave out {person} and any closer kin: {listed(closer)}.", *map(node_role, closer)),
        Step(f"That leaves {len(found)}: {listed(found)}.", *map(node_role, found)),
    ]
    return Found(Answer("integer", len(found)), marked(found), steps)


def _descendants(family: Family, person: str, *, female: bool) -> list[list[str]]:
    """Those of one sex, in each generation that has any descendants."""
    found, generation = [], [person]
    while generation := family.below(generation, 1):
        found.append([name for name in generation if family.female[name] == female])
    return found


def _half(family: Family, person: str) -> int:
    rows = (row for sex in (True, False) for row in _descendants(family, person, female=sex))
    return sum(map(len, rows)) // 2


def _half_of_all(facts: Mapping[str, Any]) -> list[int]:
    return [_half(_family(facts), facts["person"])]


@deciding
def _with_ancestor(rng: Draw, level: Level) -> Variants:
    family, sex = descended(rng, level), rng.choice(("male", "female"))
    depth = max(1, len(level.generations) - 2)
    lines = {p: _descendants(family, p, female=sex == "female") for p in family.female}
    counts = {
        p: sum(map(len, rows)) for p, rows in lines.items() if len(rows) >= depth and any(rows)
    }
    if rng.below(4):  # half of all would otherwise be right far too often
        counts = {p: count for p, count in counts.items() if count != _half(family, p)}
    return _counted(rng, family, counts, sex=sex)


@family_tree.task(
    asking(
        "How many $sex descendants does $person have in the tree? Those who only married into the "
        "line do not count.",
        "Count $person's $sex descendants by blood: children, grandchildren and so on.",
        "Of all the people shown who descend from $person, through sons or daughters, how many are "
        "$sex?",
        answer="that count, as a whole number",
        annotation="the middle of the shape of each person that you counted",
        example=[2, 4, 7, 12],
    ),
    sample=_with_ancestor,
    shortcuts=[Shortcut("half of all the descendants", _half_of_all, 0.13)],
    families=["topology", "counting", "filtering"],
)
def count_descendants(family: Family, person: str, sex: str) -> Found:
    """Count someone's descendants of one sex."""
    rows, steps = _descendants(family, person, female=sex == "female"), []
    for depth, names in enumerate(rows, 1):
        kind = "great-" * (depth - 2) + "grand" * (depth > 1) + "children"
        text = f"The {kind} are {listed(family.below([person], depth))}; {sex}: {listed(names)}."
        steps.append(Step(text, *map(node_role, names)))
    found = [name for names in rows for name in names]
    steps.append(Step(f"So {person} has {len(found)}.", node_role(person)))
    return Found(Answer("integer", len(found)), marked(found), steps)


def _heirs(family: Family, ruler: str, *, sons_first: bool = True) -> list[str]:
    children = sorted(family.children[ruler], key=lambda child: sons_first and family.female[child])
    return [heir for c in children for heir in (c, *_heirs(family, c, sons_first=sons_first))]


def _by_age_alone(facts: Mapping[str, Any]) -> list[str]:
    return [_heirs(_family(facts), facts["ruler"], sons_first=False)[facts["place"] - 1]]


@deciding
def _with_ruler(rng: Draw, level: Level) -> Variants:
    family = descended(rng, level)
    ruler = max(rng.shuffled(family.female), key=lambda person: len(_heirs(family, person)))
    heirs, by_age = _heirs(family, ruler), _heirs(family, ruler, sons_first=False)
    if late := [i for i in range(3 * len(heirs) // 5, len(heirs) - 1) if heirs[i] != by_age[i]]:
        heir = heirs[index := rng.choice(late)]
        alike = (p for p, female in family.female.items() if female == family.female[heir])
        for name in rng.shuffled(person for person in alike if person != ruler)[:2]:
            yield name, Posed(family.swapping(heir, name), {"ruler": ruler, "place": index + 1})


SUCCESSION = (
    "Among siblings, brothers come before sisters, and then the elder (drawn further left) before "
    "the younger. Each heir is followed by all of his or her own descendants, ahead of the next "
    "sibling. All are living, and marriage gives no place."
)


@family_tree.task(
    asking(
        f"$ruler is on the throne. {SUCCESSION} Who is number $place in line?",
        f"A title passes to the descendants of $ruler. {SUCCESSION} Who stands at place $place in "
        "the succession, not counting $ruler?",
        f"Rank the descendants of $ruler as heirs, from 1. {SUCCESSION} Who has rank $place?",
        answer="that person's name",
        annotation="the middle of that person's shape",
        example=["Ada", "Ben", "Lily", "Rex"],
    ),
    sample=_with_ruler,
    shortcuts=[Shortcut("the eldest first, of either sex", _by_age_alone, 0.02)],
    families=["topology", "ranking", "counting"],
)
def line_of_succession(family: Family, ruler: str, place: int) -> Found:
    """Name the heir at a given place, under male-preference primogeniture."""
    heirs, steps = _heirs(family, ruler)[:place], []
    for rank, heir in enumerate(heirs, 1):
        (parent,) = {ruler, *heirs} & {*family.parents[heir]}
        child = "daughter" if family.female[heir] else "son"
        steps.append(Step(f"The {ordinal(rank)} is {parent}'s {child} {heir}.", node_role(heir)))
    return Found(Answer("string", heirs[-1]), middle_of(node_role(heirs[-1])), steps)


def _ascents(family: Family, person: str) -> dict[str, list[str]]:
    """The way up to each ancestor, and to oneself. There is one, since no kin have married."""
    above = (_ascents(family, parent) for parent in family.parents.get(person, ()))
    return {person: [person]} | {a: [person, *way] for ways in above for a, way in ways.items()}


def _bloodlines(family: Family, person: str, other: str) -> dict[str, list[str]]:
    """The paths up to a common ancestor and down again that pass nobody twice, by that ancestor."""
    up, down = _ascents(family, person), _ascents(family, other)
    paths = {top: way + down[top][-2::-1] for top, way in up.items() if top in down}
    return {top: path for top, path in paths.items() if len({*path}) == len(path)}


def _shares(family: Family, person: str, other: str) -> list[Fraction]:
    return [Fraction(2, 2 ** len(path)) for path in _bloodlines(family, person, other).values()]


def _shortest_line(facts: Mapping[str, Any]) -> list[str]:
    return [str(max(_shares(_family(facts), facts["person"], facts["other"])))]


@deciding
def _with_kin(rng: Draw, level: Level) -> Variants:
    """One has many ancestors, and the other is among those related to them in most ways."""
    family = descended(rng, level)
    young = rng.shuffled([*family.female][-sum(level.generations[-2:]) :])
    other = max(young, key=lambda person: len(_ascents(family, person)))
    shares = {person: _shares(family, person, other) for person in young}
    young.sort(key=lambda person: (-len(shares[person]), sum(shares[person])))
    totals = {person: sum(shares[person]) for person in young[:8] if len(shares[person]) > 1}
    return _counted(rng, family, totals, other=other)


RELATEDNESS = (
    "It is the sum of (1/2)^n over all paths of n parent–child links that go up from one of them "
    "to a common ancestor and down to the other, passing nobody twice. Each of a couple is a "
    "separate ancestor, and only the links shown count."
)


@family_tree.task(
    asking(
        f"What is the coefficient of relationship between $person and $other? {RELATEDNESS}",
        f"What share of genes do $person and $other have by common descent? {RELATEDNESS}",
        f"Find the genetic relatedness of $person and $other. {RELATEDNESS}",
        answer="an exact fraction",
        annotation="the middle of the shape of the common ancestor on each such path",
        example=["1/16", "3/8", "5/64"],
    ),
    sample=_with_kin,
    shortcuts=[Shortcut("the shortest path alone", _shortest_line, 0.02)],
    families=["topology", "aggregation", "formula_evaluation"],
)
def relatedness(family: Family, person: str, other: str) -> Found:
    """Find the coefficient of relationship of two people, through all their common ancestors."""
    paths, shares = _bloodlines(family, person, other), _shares(family, person, other)
    steps = [
        Step(f"Through {top}, {'–'.join(path)} gives {share}.", *map(node_role, path))
        for (top, path), share in zip(paths.items(), shares, strict=True)
    ]
    steps.append(Step(f"There is no other such path, so it is {added(shares, sum(shares))}."))
    return Found(Answer("expression", sum(shares)), marked(paths), steps)
