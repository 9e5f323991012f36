"""Questions about a finite automaton."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from graticule import Answer, Draw, Found, SceneKind, Shortcut, Step, asking, listed
from scenes.graphs.automata import wired
from scenes.graphs.layout import Mesh
from scenes.graphs.routes import Route
from scenes.graphs.state_machine import SYMBOLS, Level, Machine, read_machine
from scenes.meaning.search import Variants, deciding
from scenes.parts.diagram import marked, middle_of, node_role, tag_role

SCENE = [
    "The picture shows a finite automaton over the symbols a and b. It starts in the state with "
    "the unlabelled arrow, and each label sits on its own arrow.",
    "This state machine reads the symbols a and b, and follows the arrow that bears each one. The "
    "arrow that comes from nowhere points to its start.",
    "Here is a deterministic automaton with numbered states. An arrow with no label marks the "
    "initial state; every other is taken on reading a symbol that is written on it.",
]
TAPE = {"wrapped": ["The input runs on from the end of one row to the start of the next."]}
FROM_0 = Shortcut("from state 0", lambda f: [Machine(f["moves"], 0, ()).run(f["tape"])[1:]], 0.01)
LEVELS = [
    Level(Mesh(4, 5, (2, 2), 2, 0), 3, 2, 2),
    Level(Mesh(5, 7, (3, 2), 2, 0), 5, 3, 3),
    Level(Mesh(6, 9, (3, 2), 2, 1), 7, 3, 3),
    Level(Mesh(7, 12, (4, 3), 2.2, 1), 9, 4, 4),
    Level(Mesh(9, 16, (4, 3), 2.4, 2), 11, 4, 4),
    Level(Mesh(14, 26, (5, 3), 2.4, 2), 20, 5, 6),
    Level(Mesh(21, 40, (6, 4), 2.4, 3, 210), 32, 6, 8),
    Level(Mesh(31, 60, (7, 5), 2.4, 3, 205), 48, 7, 11),
    Level(Mesh(46, 92, (9, 6), 2.4, 3, 200), 64, 8, 14),
    Level(Mesh(64, 128, (10, 7), 2.4, 3, 190), 80, 10, 18),
]
state_machine = SceneKind(
    "graphs",
    "state_machine",
    reread=read_machine,
    levels=LEVELS,
    prompts={"scene": SCENE, "tape": TAPE},
    things={"**/node[*]": "state"},
)


@deciding
def _with_input(rng: Draw, level: Level) -> Variants:
    machine = wired(rng, level.mesh)
    for _ in range(3):
        word, states = "", [machine.start]
        while len(word) < level.tape:  # it makes for the states that it has seen least
            exits = rng.shuffled(zip(SYMBOLS, machine.moves[states[-1]], strict=True))
            symbol, state = min(exits, key=lambda way: states.count(way[1]))
            word, states = word + symbol, [*states, state]
        start_matters = replace(machine, start=0).run(word)[1:] != states[1:]
        if start_matters and len(set(states)) > min(level.tape, level.mesh.nodes) // 2:
            yield tuple(states), replace(machine, tape=word)


@state_machine.task(
    asking(
        "It reads the input from left to right. Which state is it in after each symbol?",
        "Run it on the input shown, from the left. List the state that each symbol takes it to.",
        "Trace the input, left to right, and give the state reached after every symbol.",
        answer="a list of the states' numbers, one for each symbol (so without the start)",
        annotation="the middle of the last state",
        example=[[2, 0, 3], [1, 4, 4, 0, 2], [5, 1, 0, 3, 2, 6, 1]],
    ),
    sample=_with_input,
    shortcuts=[FROM_0],
    families=["state_update", "topology"],
)
def states_visited(machine: Machine) -> Found:
    """Trace a machine's states as it reads its input."""
    states = machine.run(machine.tape)
    steps = [Step(f"It starts in state {machine.start}.", node_role(machine.start))]
    for symbol, (state, onward) in zip(machine.tape, pairwise(states), strict=True):
        steps.append(Step(f"{symbol} takes {state} to {onward}.", tag_role(f"{state}-{onward}")))
    return Found(Answer("integer_list", states[1:]), middle_of(node_role(states[-1])), steps)


def _spelling(machine: Machine, route: Route[int]) -> str:
    return "".join(SYMBOLS[machine.moves[a].index(b)] for a, b in pairwise(route.stops))


@deciding
def _with_far_goal(rng: Draw, level: Level) -> Variants:
    machine = wired(rng, level.mesh)
    found = machine.nearest()
    if not (far := [r for r in found.values() if r.cost >= level.word and not r.tied]):
        return
    goal = rng.choice(far)
    further = [state for state, route in found.items() if route.cost > goal.cost]
    accepting = tuple(sorted([goal.stops[-1], *rng.shuffled(further)[:2]]))
    for _ in range(2):
        moves = tuple(tuple(rng.shuffled(targets)) for targets in machine.moves)
        figure = replace(machine, moves=moves, accepting=accepting)
        yield _spelling(figure, goal), figure


@state_machine.task(
    asking(
        "Double circles are accepting states. What is the shortest string that it accepts?",
        "Exactly one shortest input leaves it in an accepting (double-ringed) state. Which?",
        "Find the string with fewest symbols that takes it from its start to a double circle.",
        answer="that string of a's and b's, with no spaces",
        annotation="the middle of each state that it passes through, the first and last included",
        example=["ba", "abb", "baab", "aababa"],
    ),
    sample=_with_far_goal,
    families=["topology", "state_update"],
)
def shortest_accepted(machine: Machine) -> Found:
    """Find the shortest string that a machine accepts."""
    found = machine.nearest()
    goal = next(route for state, route in found.items() if state in machine.accepting)
    word, steps = _spelling(machine, goal), [Step(f"It starts in state {machine.start}.")]
    for length in range(1, goal.cost + 1):
        fresh = [state for state, route in found.items() if route.cost == length]
        text = f"Strings of length {length} are the first to reach {listed(fresh)}."
        steps.append(Step(text, *map(node_role, fresh)))
    way = "→".join(map(str, goal.stops))
    steps.append(Step(f"State {goal.stops[-1]} accepts, and the way there, {way}, spells {word}."))
    return Found(Answer("string", word), marked(goal.stops), steps)


def _even_share(facts: Mapping[str, Any]) -> list[int]:
    return [round(2 ** len(facts["tape"]) * len(facts["accepting"]) / len(facts["moves"]))]


@deciding
def _with_blanks(rng: Draw, level: Level) -> Variants:
    machine = wired(rng, level.mesh)
    states, ends = range(len(machine.moves)), machine.tallies(level.blanks)[-1]
    for _ in range(10):
        accepting = tuple(sorted(rng.sample(states, rng.integer(1, 2) + len(states) // 6)))
        figure = replace(machine, accepting=accepting, tape="?" * level.blanks)
        total = sum(ends[state] for state in accepting)
        if total and ([total] != _even_share(figure.notes().facts) or not rng.below(3)):
            yield total, figure


@state_machine.task(
    asking(
        "Each cell of the input may hold a or b. How many of these inputs end in an accepting "
        "(double-ringed) state?",
        "Double circles are accepting states. How many strings with exactly as many symbols as the "
        "input has cells does it accept?",
        "In how many ways can every ? be replaced by a or b so that, after the whole input, it is "
        "in a double circle?",
        answer="that count, as a whole number",
        annotation="the middle of each accepting state",
        example=[2, 5, 11, 30],
    ),
    sample=_with_blanks,
    shortcuts=[Shortcut("an even share for each state", _even_share, 0.12)],
    families=["counting", "state_update", "aggregation"],
)
def count_accepted(machine: Machine) -> Found:
    """Count the accepted strings of a given length."""
    tallies = machine.tallies(len(machine.tape))
    opening = f"Count the strings that end in each state, from the start in {machine.start}."
    steps = [Step(opening, node_role(machine.start))]
    for length, tally in enumerate(tallies[1:], 1):
        counts = listed(f"{words} in state {state}" for state, words in enumerate(tally) if words)
        steps.append(Step(f"Of length {length}: {counts}."))
    terms = [tallies[-1][state] for state in machine.accepting]
    shares = listed(f"{tallies[-1][state]} in state {state}" for state in machine.accepting)
    text = f"Those accepted are {shares}: {sum(terms)} in all."
    steps.append(Step(text, *map(node_role, machine.accepting)))
    return Found(Answer("integer", sum(terms)), marked(machine.accepting), steps)


def _leading_to_accept(machine: Machine, word: str) -> list[int]:
    """The states from which a word is accepted."""
    states = {*machine.accepting}
    for column in map(SYMBOLS.index, reversed(word)):
        states = {state for state, onward in enumerate(machine.moves) if onward[column] in states}
    return sorted(states)


def _read_backwards(facts: Mapping[str, Any]) -> list[list[int]]:
    machine = Machine(facts["moves"], facts["start"], facts["accepting"])
    return [_leading_to_accept(machine, facts["tape"][::-1])]


@deciding
def _with_any_start(rng: Draw, level: Level) -> Variants:
    machine = wired(rng, level.mesh)
    states = range(len(machine.moves))
    for _ in range(6):
        accepting = tuple(sorted(rng.sample(states, rng.integer(1, 2) + len(states) // 4)))
        word = "".join(rng.choice(SYMBOLS) for _ in range(level.word))
        figure = replace(machine, accepting=accepting, tape=word)
        found = _leading_to_accept(figure, word)
        decoys = [*accepting], _leading_to_accept(figure, word[::-1])
        if len(states) // 5 < len(found) < len(states) and found not in decoys:
            yield tuple(found), figure


@state_machine.task(
    asking(
        "Suppose that it could start in any state. From which would the input, read from the "
        "left, leave it in an accepting (double-ringed) state?",
        "Double circles are accepting states. If the start may be moved anywhere, which choices "
        "of start make it accept the input shown?",
        "It read the whole input from left to right, from an unknown state that need not be the "
        "marked one, and ended in a double circle. In which states can it have begun?",
        answer="a list of all those states' numbers, in increasing order",
        annotation="the middle of each of those states",
        example=[[0, 2], [1, 3, 4], [2, 5, 6, 11]],
    ),
    sample=_with_any_start,
    shortcuts=[
        Shortcut("the accepting states", lambda facts: [facts["accepting"]], 0.02),
        Shortcut("the input backwards", _read_backwards, 0.02),
    ],
    families=["state_update", "filtering", "topology"],
)
def accepting_starts(machine: Machine) -> Found:
    """Work back from the accepting states to all that the input could have begun in."""
    found = [*machine.accepting]
    steps = [
        Step(f"Work backwards from the end, in {listed(found, 'or')}.", *map(node_role, found))
    ]
    for place, symbol in reversed([*enumerate(machine.tape)]):
        found = _leading_to_accept(machine, machine.tape[place:])
        text = f"Symbol {place + 1} is {symbol}, which leads there from {listed(found)}."
        steps.append(Step(text, *map(node_role, found)))
    return Found(Answer("integer_list", found), marked(found), steps)
