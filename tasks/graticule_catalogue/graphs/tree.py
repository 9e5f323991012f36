"""Questions about a rooted tree."""

from collections.abc import Mapping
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
    pairs = [rng.sample(nodes[-sum(level.rows[-2:]) :], 2) for _ in range(5)]
    start, end = max(pairs, key=lambda pair: len(bare.path(*pair)))
    numbers = _numbers(rng, len(nodes))
    given = {"start": numbers[start], "end": numbers[end]}
    for _ in range(2):
        others = iter(rng.shuffled(n for n in numbers if n not in given.values()))
        dealt = tuple(numbers[node] if node in (start, end) else next(others) for node in nodes)
        answer = tuple(dealt[node] for node in bare.path(start, end))
        yield answer, Posed(replace(bare, numbers=dealt), given)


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


@deciding
def _as_game(rng: Draw, level: Level) -> Variants:
    bare = grown(rng, level, game=True)
    for _ in range(5):
        payoffs = iter(_numbers(rng, bare.children.count([])))
        game = replace(bare, numbers=tuple(None if c else next(payoffs) for c in bare.children))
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
