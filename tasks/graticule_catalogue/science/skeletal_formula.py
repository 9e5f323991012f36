"""Questions about a skeletal formula."""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from typing import Any

from graticule import Answer, BoxOf, Draw, Found, SceneKind, Shortcut, Step, asking, listed
from scenes.meaning.search import Variants, deciding, steps_from
from scenes.meaning.words import plural
from scenes.science.molecule import Molecule, Skeleton
from scenes.science.skeletal_formula import MOLECULE, Level, SkeletalFormula, read_molecule

SCENE = [
    "The picture shows the skeletal formula of an organic molecule. Each unlabelled corner or end "
    "of a bond is a carbon atom.",
    "Here is a molecule drawn as a skeletal formula, with a carbon atom wherever bonds meet or end "
    "without a symbol.",
    "In this line-angle structure, every atom that has no symbol is a carbon.",
]
SIZES = (8, 12, 16, 21, 26, 48, 80, 120, 170, 230)
RINGS = (1, 1, 2, 2, 3, 5, 8, 12, 17, 22)
OPEN_CHAINS = [Level(atoms, 0) for atoms in SIZES]
formula = SceneKind(
    "science",
    "skeletal_formula",
    state=lambda figure: figure.molecule,
    reread=read_molecule,
    levels=[*map(Level, SIZES, RINGS)],
    prompts={"scene": SCENE},
    things={"**/molecule": "molecule"},
)


def _dressed(rng: Draw, level: Level) -> list[Molecule]:
    """One skeleton, with few double bonds and with many."""
    atoms = level.atoms + rng.integer(-1, 1) * rng.integer(1, 1 + level.atoms // 12)
    rings, triples = rng.integer(level.rings // 2, level.rings), rng.below(1 + level.atoms // 16)
    skeleton, most = Skeleton.grown(rng, level.reach, atoms, rings, triples), 2 + level.atoms // 3
    return [
        skeleton.molecule(doubles, rng.integer(1 + level.atoms // 10, 1 + level.atoms // 5))
        for doubles in rng.sample(range(most // 6, most), 2)
    ]


def _counts(molecule: Molecule) -> tuple[int, int]:
    return len(molecule.carbons), sum(map(molecule.hydrogens, range(len(molecule.elements))))


def _molecule(facts: Mapping[str, Any]) -> Molecule:
    return Molecule(tuple(facts["elements"]), {(a, b): order for a, b, order in facts["bonds"]})


def _as_alkane(facts: Mapping[str, Any]) -> list[list[int]]:
    carbons = facts["elements"].count("C")
    return [[carbons, 2 * carbons + 2]]


@deciding
def _by_counts(rng: Draw, level: Level) -> Variants:
    for molecule in _dressed(rng, level):
        yield _counts(molecule), SkeletalFormula(molecule, level.size)


@formula.task(
    asking(
        "How many carbon atoms and how many hydrogen atoms does the molecule have? Count the "
        "hydrogens that are implied as well as any that are written.",
        "Work out its molecular formula. What are the subscripts of C and of H?",
        "Each carbon carries enough hydrogens to make four bonds. Find the total number of carbons "
        "and the total number of hydrogens in the whole molecule.",
        answer="a list of two numbers: the carbons, then the hydrogens",
        annotation="the molecule",
        example=[[7, 12], [15, 23], [28, 41]],
    ),
    sample=_by_counts,
    shortcuts=[Shortcut("the formula of an alkane", _as_alkane, 0.06)],
    families=["counting", "aggregation"],
)
def carbons_and_hydrogens(molecule: Molecule) -> Found:
    """Count the carbons and the hydrogens of the molecular formula."""
    carbons, hydrogens = _counts(molecule)
    kinds = sorted(Counter(map(molecule.hydrogens, molecule.carbons)).items())
    implied = sum(attached * count for attached, count in kinds)
    tally = listed(f"{count} with {attached} H" for attached, count in reversed(kinds))
    steps = [
        Step(f"There are {carbons} carbons at the unlabelled corners and ends.", MOLECULE),
        Step(f"Filling each up to four bonds gives {tally}, which is {implied} H."),
        Step(f"With {hydrogens - implied} H on other atoms, there are {hydrogens} H in all."),
    ]
    return Found(Answer("integer_list", [carbons, hydrogens]), BoxOf(MOLECULE), steps)


def _unsaturation(molecule: Molecule) -> int:
    return molecule.rings + sum(molecule.bonds.values()) - len(molecule.bonds)


def _without_rings(facts: Mapping[str, Any]) -> list[int]:
    return [sum(order - 1 for *_, order in facts["bonds"])]


@deciding
def _by_unsaturation(rng: Draw, level: Level) -> Variants:
    for molecule in _dressed(rng, level):
        if molecule.rings:
            yield _unsaturation(molecule), SkeletalFormula(molecule, level.size)


@formula.task(
    asking(
        "What is its degree of unsaturation: the number of rings plus the number of pi bonds?",
        "Find its index of hydrogen deficiency, which counts every ring and every pi bond once.",
        "How many double-bond equivalents (rings and pi bonds together) does the molecule have?",
        answer="that number",
        annotation="the molecule",
        example=[2, 5, 9, 14],
    ),
    sample=_by_unsaturation,
    shortcuts=[Shortcut("the pi bonds alone", _without_rings, 0.02)],
    families=["counting", "topology", "aggregation"],
)
def degree_of_unsaturation(molecule: Molecule) -> Found:
    """Add up a molecule's rings and pi bonds."""
    orders, total = Counter(molecule.bonds.values()), _unsaturation(molecule)
    multiple = f"{plural(orders[2], 'double bond')} and {plural(orders[3], 'triple bond')}"
    steps = [
        Step(f"The molecule has {plural(molecule.rings, 'ring')}.", MOLECULE),
        Step(f"It has {multiple}, which make {plural(total - molecule.rings, 'pi bond')}."),
        Step(f"So the total is {molecule.rings} + {total - molecule.rings} = {total}."),
    ]
    return Found(Answer("integer", total), BoxOf(MOLECULE), steps)


def _through_any_atom(molecule: Molecule) -> int:
    return len(molecule.chains([*range(len(molecule.elements))])[0])


@deciding
def _by_chain(rng: Draw, level: Level) -> Variants:
    skeleton = Skeleton.grown(rng, level.reach, level.atoms + rng.below(3), rings=0)
    for _ in range(5):
        molecule = skeleton.molecule(rng.below(1 + level.atoms // 10), 1 + level.atoms // 12)
        longest = max(map(len, molecule.chains(molecule.carbons)))
        if 3 <= longest < _through_any_atom(molecule):
            yield longest, SkeletalFormula(molecule, level.size)


@formula.task(
    asking(
        "How many carbon atoms are in the longest continuous carbon chain? A chain cannot pass "
        "through an atom of another element.",
        "Find the longest path along bonds that visits only carbons, and none of them twice. How "
        "many carbons does it have?",
        "What is the length, in atoms, of the longest unbroken chain made of carbon alone?",
        answer="that number",
        annotation="the molecule",
        example=[4, 7, 11, 16],
    ),
    sample=_by_chain,
    levels=OPEN_CHAINS,
    shortcuts=[
        Shortcut("a chain of any atoms", lambda facts: [_through_any_atom(_molecule(facts))], 0.02)
    ],
    families=["topology", "counting", "comparison"],
)
def longest_carbon_chain(molecule: Molecule) -> Found:
    """Measure the longest chain of carbons, which other atoms interrupt."""
    lengths = [*map(len, molecule.chains(molecule.carbons))]
    pieces = plural(len(lengths), "connected piece")
    steps = [
        Step(f"Leaving out the lettered atoms leaves {pieces} of carbon.", MOLECULE),
        Step(f"The longest path in each piece, from the left, has a length of {listed(lengths)}."),
        Step(f"So the longest chain has {max(lengths)} carbons."),
    ]
    return Found(Answer("integer", max(lengths)), BoxOf(MOLECULE), steps)


def _branch_points(molecule: Molecule) -> list[int]:
    """The carbons with four single bonds, of which at most one is to hydrogen."""
    orders = {atom: molecule.neighbours[atom].values() for atom in molecule.carbons}
    return [atom for atom, bonds in orders.items() if sum(bonds) == len(bonds) > 2]


def _stereocentres(molecule: Molecule) -> list[int]:
    """Of a molecule with no ring."""

    @cache
    def group(root: int, atom: int) -> str:
        """All that lies beyond a bond, spelt so that like groups are spelt alike."""
        near = molecule.neighbours[atom]
        branches = sorted(group(atom, other) for other in near if other != root)
        return f"{near[root]}{molecule.elements[atom]}({''.join(branches)})"

    around = {atom: molecule.neighbours[atom] for atom in _branch_points(molecule)}
    return [at for at, near in around.items() if len({group(at, k) for k in near}) == len(near)]


@deciding
def _by_centres(rng: Draw, level: Level) -> Variants:
    forks = rng.integer(1, 1 + level.atoms // 24)
    skeleton = Skeleton.grown(rng, level.reach, level.atoms + rng.below(3), rings=0, forks=forks)
    for _ in range(3):
        molecule = skeleton.molecule(rng.below(2 + level.atoms // 6), 1 + level.atoms // 12)
        if (count := len(_stereocentres(molecule))) < len(_branch_points(molecule)):
            yield count, SkeletalFormula(molecule, level.size)


GROUPS = "Compare groups by their atoms and bonds alone, ignoring cis and trans, and R and S."


@formula.task(
    asking(
        f"How many of its carbons are stereocentres, bonded to four different groups? {GROUPS}",
        f"Count the chiral carbons: those with four unlike groups, hydrogen included. {GROUPS}",
        f"An asymmetric carbon carries four groups, no two alike. How many are there? {GROUPS}",
        answer="that number",
        annotation="the molecule",
        example=[1, 3, 8, 21],
    ),
    sample=_by_centres,
    levels=[Level(atoms, 0) for atoms in (11, 14, 17, 21, 26, 44, 70, 100, 140, 180)],
    shortcuts=[
        Shortcut(
            "every saturated branch point", lambda f: [len(_branch_points(_molecule(f)))], 0.01
        )
    ],
    families=["topology", "matching", "counting"],
)
def count_stereocentres(molecule: Molecule) -> Found:
    """Count the carbons with four different groups, passing over those with two alike."""
    points, centres = len(_branch_points(molecule)), len(_stereocentres(molecule))
    steps = [
        Step("A carbon with a multiple bond, or with two hydrogens or more, cannot be one."),
        Step(f"That leaves {plural(points, 'carbon')} where three single bonds meet.", MOLECULE),
        Step(f"At {points - centres} of them two branches are alike, which leaves {centres}."),
    ]
    return Found(Answer("integer", centres), BoxOf(MOLECULE), steps)


def _fragments(molecule: Molecule) -> list[list[str]]:
    """The elements of each piece, from the left, once every C=C bond is cut."""
    elements, left, pieces = molecule.elements, set(range(len(molecule.elements))), []

    def joined(atom: int) -> list[int]:
        near = molecule.neighbours[atom]
        return [k for k in near if (elements[atom], near[k], elements[k]) != ("C", 2, "C")]

    while left:
        piece = steps_from(min(left), joined)
        pieces.append([elements[atom] for atom in piece])
        left -= piece.keys()
    return pieces


@deciding
def _by_fragments(rng: Draw, level: Level) -> Variants:
    skeleton = Skeleton.grown(rng, level.reach, level.atoms + rng.below(3), rings=0)
    for _ in range(2):
        molecule = skeleton.molecule(2 + level.atoms // 12, 1 + level.atoms // 10)
        if len(sizes := sorted(piece.count("C") for piece in _fragments(molecule))) > 1:
            yield tuple(sizes), SkeletalFormula(molecule, level.size)


def _all_atoms(facts: Mapping[str, Any]) -> list[list[int]]:
    return [sorted(map(len, _fragments(_molecule(facts))))]


@formula.task(
    asking(
        "Ozonolysis cuts every carbon–carbon double bond. If no other bond breaks, how many "
        "carbons does each product molecule have?",
        "Cleave the molecule at each C=C bond, and nowhere else. Count the carbons of each piece.",
        "All the double bonds between two carbons are broken, as by ozone, and all other bonds "
        "stay. How many carbon atoms are in each fragment?",
        answer="a list with a number for every piece, from least to greatest, repeats included",
        annotation="the molecule",
        example=[[2, 5], [1, 3, 3], [1, 4, 6, 12]],
    ),
    sample=_by_fragments,
    levels=OPEN_CHAINS,
    shortcuts=[Shortcut("counting every atom as a carbon", _all_atoms, 0.01)],
    families=["topology", "transformation", "counting"],
)
def ozonolysis_fragments(molecule: Molecule) -> Found:
    """Cut the molecule at its C=C bonds, and count the carbons of each piece."""
    sizes = [piece.count("C") for piece in _fragments(molecule)]
    cuts = plural(len(sizes) - 1, "double bond")
    steps = [
        Step(f"Cutting {cuts} between carbons leaves {len(sizes)} pieces.", MOLECULE),
        Step(f"From the left, and leaving out lettered atoms, they have {listed(sizes)} carbons."),
        Step(f"In order, that is {listed(sorted(sizes))}."),
    ]
    return Found(Answer("integer_list", sorted(sizes)), BoxOf(MOLECULE), steps)
