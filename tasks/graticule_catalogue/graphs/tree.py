"""Questions about a rooted tree."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from graticule import Answer, Draw, Found, Posed, SceneKind, Shortcut, Step, Told, asking, listed
from scenes.graphs.tree import PLAYERS, Level, Tree, grown, read_tree
from scenes.meaning.search import Variants, deciding
from scenes.meaning.words import ordinal
from scenes.parts.diagram import marked, middle_of, node_role

SCENE = [
    "The picture shows a tree with its root at the top. Branches that cross do not meet.",
    "In this rooted tree, each node hangs from one parent in the row above it. Where branches "
    "cross, they do not join.",
    "Here is a tree, drawn downwards from its root. A crossing of two branches is not a node.",
]
LEVELS = [
    Level((2, 4)),
    Level((2, 4, 4)),
    Level((3, 5, 6)),
    Level((3, 5, 7, 5)),
    Level((3, 5, 7, 6, 4)),
    Level((3, 6, 9, 10), 1.6),
    Level((3, 6, 10, 13, 13), 1.8),
    Level((3, 6, 10, 14, 15, 15, 15), 2),
    Level((3, 6, 10, 14, 17, 18, 18, 18), 2.2),
    Level((3, 6, 10, 14, 18, 20, 20, 20, 20), 2.4),
]
tree = SceneKind(
    "graphs",
    "tree",
    reread=read_tree,
    levels=LEVELS,
    prompts={"scene": SCENE},
    things={"**/node[*]": "node"},
)


def _numbers(rng: Draw, count: int) -> list[int]:
    return rng.sample(range(1, max(100, count + 1)), count)


@deciding
def _with_place(rng: Draw, level: Level) -> Variants:
    bare = grown(rng, level)
    count = len(bare.parents)
    place = rng.integer(count // 3 + 1, 2 * count // 3 + 1)  # far from both ends of the order
    for figure in (replace(bare, numbers=tuple(_numbers(rng, count))) for _ in range(2)):
        answer = figure.numbers[bare.postorder()[place - 1]]
        yield answer, Posed(figure, {"place": Told(place, ordinal(place))})


@tree.task(
    asking(
        "A post-order traversal lists the subtrees of a node's children, taken from left to "
        "right in their row, and then the node itself. Which node does it list $place?",
        "Visit the nodes in post-order: each comes after all that lie below it, and children are "
        "taken from left to right in their row. Which node is visited $place?",
        "What is the $place node in post-order (the subtrees of children as they stand from left "
        "to right, then their parent)?",
        answer="the number on that node",
        annotation="the middle of that node",
        example=[8, 31, 56, 74],
    ),
    sample=_with_place,
    families=["topology", "ranking", "counting"],
)
def postorder_place(figure: Tree, place: int) -> Found:
    """Name the node at a given place in a post-order traversal."""
    first, *_, node = order = figure.postorder()[:place]
    descent, number = listed(figure.numbers[n] for n in figure.lineage(first)), figure.numbers[node]
    steps = [
        Step(f"Going down by leftmost children passes {descent}, a leaf.", node_role(first)),
        Step(f"From there the order is {listed(figure.numbers[n] for n in order)}."),
        Step(f"The {ordinal(place)} of these is {number}.", node_role(node)),
    ]
    return Found(Answer("integer", number), middle_of(node_role(node)), steps)


@deciding
def _with_ends(rng: Draw, level: Level) -> Variants:
    bare = grown(rng, level)
    nodes = range(len(bare.parents))
    paths = [bare.path(*rng.sample(nodes[-sum(level.rows[-2:]) :], 2)) for _ in range(12)]
    if not (below_root := [path for path in paths if 0 not in path and len(path) > 2]):
        return
    start, *_, end = max(below_root, key=len)
    numbers = _numbers(rng, len(nodes))
    given = {"start": numbers[start], "end": numbers[end]}
    for _ in range(2):
        others = iter(rng.shuffled(n for n in numbers if n not in given.values()))
        dealt = tuple(numbers[node] if node in (start, end) else next(others) for node in nodes)
        answer = tuple(dealt[node] for node in bare.path(start, end))
        yield answer, Posed(replace(bare, numbers=dealt), given)


def _by_the_root(facts: Mapping[str, Any]) -> list[list[int]]:
    figure, numbers = Tree(facts["parents"], facts["numbers"]), facts["numbers"]
    up, down = (figure.lineage(numbers.index(facts[end])) for end in ("start", "end"))
    return [[numbers[node] for node in up[::-1] + down[1:]]]


@tree.task(
    asking(
        "List the nodes on the path from $start to $end, in order, with both ends.",
        "Travel along branches from node $start to node $end without retracing any. Which nodes do "
        "you visit, from $start to $end inclusive?",
        "Which sequence of nodes, beginning with $start and ending with $end, is the one simple "
        "path between those two?",
        answer="a list of their numbers, in order",
        annotation="the middle of each node on the path",
        example=[[12, 40, 7], [63, 5, 28, 91], [34, 2, 77, 19, 50]],
    ),
    sample=_with_ends,
    shortcuts=[Shortcut("by way of the root", _by_the_root, ceiling=0.01)],
    families=["topology"],
)
def path_between(figure: Tree, start: int, end: int) -> Found:
    """List the nodes on the path between two nodes, by way of their lowest common ancestor."""
    ends, steps = [figure.numbers.index(number) for number in (start, end)], []
    for node in ends:
        climb = listed(figure.numbers[above] for above in figure.lineage(node)[-2::-1])
        steps.append(Step(f"Climbing from {figure.numbers[node]} passes {climb}.", node_role(node)))
    path = figure.path(*ends)
    numbers, top = [figure.numbers[node] for node in path], min(path)
    text = f"They first meet at {figure.numbers[top]}, so the path is {listed(numbers)}."
    return Found(
        Answer("integer_list", numbers), marked(path), [*steps, Step(text, node_role(top))]
    )


def _extreme_leaves(facts: Mapping[str, Any]) -> list[int]:
    payoffs = [number for number in facts["numbers"] if number]
    return [min(payoffs), max(payoffs)]


def _games(rng: Draw, level: Level, count: int) -> Iterator[Tree]:
    bare = grown(rng, level, game=True)
    for _ in range(count):
        payoffs = iter(_numbers(rng, bare.children.count([])))
        yield replace(bare, numbers=tuple(None if c else next(payoffs) for c in bare.children))


@deciding
def _as_game(rng: Draw, level: Level) -> Variants:
    for game in _games(rng, level, 5):
        value = game.backed_up()[0]
        deep = len(game.lineage(game.numbers.index(value))) >= max(3, min(7, len(level.rows)))
        if deep and value not in _extreme_leaves({"numbers": game.numbers}):
            yield value, game


@tree.task(
    asking(
        "It is a game tree. A node in a MAX row takes the greatest of its children's values, and "
        "one in a MIN row the least. What is the value of the root?",
        "Two players move down from the root in turn, as the rows are marked, until they reach a "
        "number. MAX wants it high and MIN wants it low. Which number does perfect play reach?",
        "The boxes are a game's final scores. Upward triangles choose their largest child, and "
        "downward ones their smallest. Find the minimax value of the root.",
        answer="that number",
        annotation="the middle of the leaf that gives the root its value",
        example=[17, 38, 52, 81],
    ),
    sample=_as_game,
    shortcuts=[Shortcut("the best or worst leaf", _extreme_leaves, 0.02)],
    families=["comparison", "topology", "logical_composition"],
)
def minimax_value(game: Tree) -> Found:
    """Back up a game's scores to its root."""
    values, rows = game.backed_up(), dict[int, list[int]]()
    for node in (node for node, children in enumerate(game.children) if children):
        rows.setdefault(len(game.lineage(node)), []).append(node)
    steps = []
    for row, nodes in reversed(rows.items()):
        best = PLAYERS[(row - 1) % 2].lower()
        offers = {node: ", ".join(str(values[c]) for c in game.children[node]) for node in nodes}
        choices = "; ".join(f"{best}({offers[node]}) = {values[node]}" for node in nodes)
        steps.append(Step(f"Row {row}, from the left: {choices}.", *map(node_role, nodes)))
    leaf = node_role(game.numbers.index(values[0]))
    steps.append(Step(f"So the root's value is {values[0]}.", leaf))
    return Found(Answer("integer", values[0]), middle_of(leaf), steps)


def _scores(game: Tree, node: int = 0) -> list[int]:
    """Of the leaves below a node, in the order of a search."""
    return [score for below in game.postorder(node) if (score := game.numbers[below])]


def _cutoffs(game: Tree) -> list[tuple[int, float, float, list[int]]]:
    """Each node at which a search stops early, its α and β then, and the scores that it skips."""
    found = []

    def search(node: int, alpha: float, beta: float) -> float:
        maximizing, children = len(game.lineage(node)) % 2, game.children[node]
        for seen, child in enumerate(children, 1):
            value = game.numbers[child] or search(child, alpha, beta)
            alpha, beta = (max(alpha, value), beta) if maximizing else (alpha, min(beta, value))
            if alpha >= beta and (rest := children[seen:]):
                found.append((node, alpha, beta, [s for c in rest for s in _scores(game, c)]))
                break
        return alpha if maximizing else beta

    search(0, -math.inf, math.inf)
    return found


def _pruned(game: Tree) -> list[int]:
    return sorted(score for *_, skipped in _cutoffs(game) for score in skipped)


def _after_best(facts: Mapping[str, Any]) -> list[list[int]]:
    scores = _scores(game := Tree(facts["parents"], facts["numbers"]))
    return [sorted(scores[scores.index(game.backed_up()[0]) + 1 :])]


@deciding
def _with_cutoffs(rng: Draw, level: Level) -> Variants:
    for game in _games(rng, level, 3):
        if (pruned := _pruned(game)) and [pruned] != _after_best(vars(game)):
            yield tuple(pruned), game


@tree.task(
    asking(
        "It is a game tree. Search it with alpha–beta pruning, taking each node's children from "
        "left to right in their row. Which leaves are never examined?",
        "MAX and MIN move as the rows are marked. Alpha–beta search tries children as they stand "
        "from left to right, and skips the rest once α ≥ β. Which numbered leaves does it skip?",
        "Upward triangles maximize and downward ones minimize. Which leaves does alpha–beta prune, "
        "if it visits a node's children from the leftmost to the rightmost?",
        answer="a list of the numbers on those leaves, in increasing order",
        annotation="the middle of each of those leaves",
        example=[[17], [8, 52], [23, 38, 81]],
    ),
    sample=_with_cutoffs,
    levels=[Level((3, 6)), Level((3, 8)), *LEVELS[2:]],  # with two branches, one leaf would do
    shortcuts=[Shortcut("all after the best leaf", _after_best, 0.02)],
    families=["comparison", "state_update", "topology"],
)
def pruned_leaves(game: Tree) -> Found:
    """List the leaves that alpha–beta search never examines."""
    steps = [Step("Search from the left. So far MAX can be sure of α, and MIN of β.")]
    for node, alpha, beta, skipped in _cutoffs(game):
        place = f"In row {len(game.lineage(node))}, the node above {skipped[0]}"
        text = f"{place} reaches α = {alpha} ≥ β = {beta}, and skips {listed(skipped)}."
        steps.append(Step(text, node_role(node)))
    pruned = _pruned(game)
    return Found(Answer("integer_list", pruned), marked(map(game.numbers.index, pruned)), steps)


def _prunings(figure: Tree) -> list[tuple[int, int]]:
    """Each lowest leaf and its neighbour, until one node is left."""
    near = {node: {*children} for node, children in enumerate(figure.children)}
    for node, parent in enumerate(figure.parents[1:], 1):
        near[node].add(parent)
    found = []
    while leaves := [node for node in near if len(near[node]) == 1]:
        (neighbour,) = near.pop(leaf := min(leaves, key=lambda node: figure.numbers[node] or 0))
        near[neighbour].remove(leaf)
        found.append((leaf, neighbour))
    return found


def _parents_in_order(facts: Mapping[str, Any]) -> list[list[int]]:
    pairs = sorted(zip(facts["numbers"][1:], facts["parents"][1:], strict=True))
    return [[facts["numbers"][parent] for _, parent in pairs[:-1]]]


@deciding
def _numbered_from_one(rng: Draw, level: Level) -> Variants:
    bare = grown(rng, level)
    for _ in range(2):
        figure = replace(bare, numbers=tuple(rng.shuffled(range(1, len(bare.parents) + 1))))
        code = [figure.numbers[near] for _, near in _prunings(figure)[:-1]]
        if [code] != _parents_in_order(vars(figure)):
            yield tuple(code), figure


@tree.task(
    asking(
        "Find its Prüfer code: remove the lowest-numbered node that has just one neighbour (the "
        "root may be one), write down that neighbour, and repeat until two nodes are left.",
        "Treat the root like any other node. Until only two nodes remain, delete the smallest "
        "node with exactly one neighbour, and record that neighbour. What is recorded?",
        "What is the Prüfer sequence of the tree, taken as unrooted? Each term is the neighbour of "
        "the smallest remaining leaf, which is then removed. It ends with two nodes left.",
        answer="a list of those numbers, in order",
        annotation="the middle of each of the two nodes that are left",
        example=[[4, 4, 1, 6], [2, 7, 2, 5, 5], [3, 1, 1, 8, 3, 6]],
    ),
    sample=_numbered_from_one,
    shortcuts=[Shortcut("the parents, in order of number", _parents_in_order, 0.02)],
    families=["topology", "state_update", "ranking"],
)
def prufer_code(figure: Tree) -> Found:
    """Encode a tree as its Prüfer sequence."""
    (*removed, left), numbers = _prunings(figure), figure.numbers
    steps = [
        Step(f"The lowest leaf is {numbers[leaf]}: write {numbers[near]}.", node_role(leaf))
        for leaf, near in removed
    ]
    steps.append(Step(f"Only {listed(numbers[node] for node in left)} are left."))
    return Found(
        Answer("integer_list", [numbers[near] for _, near in removed]), marked(left), steps
    )
