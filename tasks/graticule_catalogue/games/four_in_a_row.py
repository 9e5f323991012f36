"""Questions about a game of four in a row."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, repeat

from graticule import Answer, Draw, Found, NoAnswer, Posed, SceneKind, Shortcut, Step, Told, asking
from scenes.games.four_in_a_row import PLAYERS, FourInARow, Level, quiet_positions
from scenes.games.stones import DARK, LIGHT, each, place_of
from scenes.meaning.search import redrawn
from scenes.meaning.words import listed, ordinal
from scenes.reading.projection import CenterOf, SetOf

SCENE = [
    "The picture shows a game of four in a row. A disc falls to the lowest empty place in its "
    "column, and four of one colour in a line (across, upright or diagonal) win. On the board, "
    "Red's discs bear a ring and Yellow's a dot.",
    "Red (ringed on the board) and Yellow (dotted) are playing four in a row. Discs drop as far "
    "down their column as they can. The first to line up four, horizontally, vertically or "
    "diagonally, wins.",
    "In this upright game, discs stack up from the bottom of each column, and a player wins with "
    "four adjacent discs in a row, column or diagonal. The ringed discs on the board are Red's, "
    "and the dotted ones Yellow's.",
]
QUEUES = [
    *(Level(7, 6, 12, 6), Level(7, 6, 14, 8), Level(7, 6, 16, 10), Level(8, 7, 20, 12)),
    *(Level(9, 7, 24, 15), Level(12, 9, 34, 26, wins=2), Level(16, 10, 50, 42, 6, wins=4)),
    *(Level(20, 11, 70, 62, 9, wins=8), Level(23, 12, 90, 84, 12, wins=13)),
    Level(26, 13, 110, 108, 14, wins=20),
]
POSITIONS = [
    *(Level(7, 6, 14), Level(7, 6, 20), Level(8, 7, 26), Level(9, 7, 32), Level(10, 8, 40)),
    *(Level(13, 9, 56), Level(16, 10, 76, tilt=6), Level(20, 11, 106, tilt=9)),
    *(Level(23, 12, 140, tilt=12), Level(26, 14, 180, tilt=15)),
]
four = SceneKind(
    "games",
    "four_in_a_row",
    reread=FourInARow.read,
    prompts={"scene": SCENE},
    things={"**/stone[*]": "disc on the board/discs"},
)


def _queued(rng: Draw, start: FourInARow, level: Level, winning: int) -> FourInARow | None:
    """With drops of which the one numbered `winning` makes the last of the level's wins."""
    board, queue, due = start, [], level.wins
    for turn in range(level.drops):
        free, wins = board.landings, board.wins(turn % 2)
        if turn + 1 == winning:
            free &= wins if due == 1 else 0
        elif turn < winning:
            scoring = free & wins and rng.below(winning - turn) < 2 * (due - 1)
            free, due = (free & wins, due - 1) if scoring else (free & ~wins, due)
        if not free:
            return None
        cell = rng.choice(each(free))
        board = board.given(turn % 2, cell)
        queue.append(place_of(cell)[0])
    return replace(start, queue=tuple(queue))


def _with_queue(rng: Draw, level: Level) -> Posed:
    earliest = max(2, level.drops // 3) if level.wins == 1 else 2 * level.drops // 3
    winning, place = rng.decide(range(earliest, level.drops + 1)), ordinal(level.wins)
    keys = {"onward": "used"} if level.wins > 1 else {}
    while True:
        for start in quiet_positions(rng, level):
            for _ in range(4):
                if board := _queued(rng, start, level, winning):
                    return Posed(board, {"win": Told(level.wins, place)}, prompt_keys=keys)


@four.task(
    asking(
        "The discs on the tray are dropped in numbered order, each into the column whose letter it "
        "bears. Which is the $win to complete a line of four?",
        "The tray lists the next moves in order, Red's first, with the column of each. On which "
        "move does the $win win come?",
        "Play the numbered discs below the board one by one, in the columns that they name, and "
        "stop at the $win that makes four in a line. Which disc is the last one played?",
        onward="Here play goes on after a win. Each disc of either colour that lands as part of "
        "four or more in a line counts as one win.",
        answer="its number on the tray",
        annotation="the middle of that disc on the tray",
        example=[3, 6, 11, 20],
    ),
    sample=_with_queue,
    levels=QUEUES,
    shortcuts=[Shortcut("the last disc", lambda facts: [len(facts["queue"])], 0.12)],
    families=["state_update", "spatial_relations"],
)
def winning_drop(start: FourInARow, win: int) -> Found:
    """Drop a queue of discs and find the first that makes four, or a later one."""
    board, steps, wins = start, list[Step](), 0
    for turn, column in enumerate(start.queue):
        player, cell, role = turn % 2, board.landing(column), f"**/drop[{turn + 1}]/disc"
        text, line = f"Disc {turn + 1} ({PLAYERS[player]}) lands on {board.name(cell)}", 0
        if cell & board.wins(player):
            line, wins = board.line(player, cell), wins + 1
            text += f" and makes the {ordinal(wins)} four: {board.names(line)}"
        steps.append(Step(f"{text}.", role, *start.roles(line)))
        if wins == win:
            return Found(Answer("integer", turn + 1), CenterOf(role), steps)
        board = board.given(player, cell)
    raise NoAnswer("too few discs make four")


def _shortest(board: FourInARow) -> int:
    """The landings of the shortest columns, which careful players have often had reason to shun."""
    rows = {cell: place_of(cell)[1] for cell in each(board.landings)}
    lowest = min(rows.values())
    return sum(cell for cell, row in rows.items() if row == lowest)


def _with_traps(rng: Draw, level: Level) -> FourInARow:
    least = rng.integer(1, 1 + level.columns // 8) + level.columns // 14
    may_be_shortest = not rng.below(4)

    def position() -> FourInARow:
        while True:
            for board in quiet_positions(rng, level):
                traps = board.traps(DARK)
                if traps.bit_count() >= least and (may_be_shortest or traps & ~_shortest(board)):
                    return board

    return redrawn(rng, position, lambda board: [place_of(c)[0] for c in each(board.traps(DARK))])


@four.task(
    asking(
        "It is Red's turn. In which columns would a red disc let Yellow win on the next move?",
        "Red moves next, and Yellow replies. Find every column that Red must avoid because Yellow "
        "could then complete four at once.",
        "Red is about to drop a disc. Which columns lose immediately, by giving Yellow a winning "
        "reply?",
        answer="a list of the letters of all those columns",
        annotation="the middle of the top letter of each of those columns",
        example=[["C"], ["B", "F"], ["A", "D", "G"]],
    ),
    sample=_with_traps,
    levels=POSITIONS,
    shortcuts=[Shortcut("the shortest columns", lambda facts: [facts["shortest"]], 0.05)],
    families=["state_update", "spatial_relations", "filtering"],
)
def losing_columns(board: FourInARow) -> Found:
    """Find the columns in which a move hands the other player a win."""
    steps = [Step("Neither side can win yet, so Yellow could only win on top of Red's new disc.")]
    letters = []
    for cell in each(board.traps(DARK)):
        line = board.line(LIGHT, cell << 1)
        letters.append(board.LETTERS[place_of(cell)[0]])
        text = f"After Red's {board.name(cell)}, Yellow's {board.name(cell << 1)} completes"
        steps.append(Step(f"{text} {board.names(line)}.", *board.roles(line)))
    steps.append(Step(f"No other column gives Yellow four, which leaves {listed(letters)}."))
    headings = SetOf(CenterOf, (f"**/heading[{letter}-1]" for letter in letters))
    shortest = _letters(board, each(_shortest(board)))
    return Found(Answer("label_set", letters), headings, steps, facts={"shortest": shortest})


def _letters(board: FourInARow, cells: Iterable[int]) -> list[str]:
    return [board.LETTERS[place_of(cell)[0]] for cell in cells]


def _with_forks(rng: Draw, level: Level) -> FourInARow:
    boards = chain.from_iterable(map(quiet_positions, repeat(rng), repeat(level)))

    def answer(board: FourInARow) -> list[str] | None:
        tempting = board.threatening()
        fair = level.columns // 22 < sum(map(board.forces_win, tempting)) < len(tempting)
        return _letters(board, filter(board.forces_win, each(board.landings))) if fair else None

    return redrawn(rng, lambda: next(boards), answer)


@four.task(
    asking(
        "It is Red's turn. In which columns can Red play so as to be sure of winning with the "
        "following red disc, whatever Yellow does between?",
        "Red is to play and win in two moves. Find every first move after which Yellow can neither "
        "win nor stop Red from completing four on the next turn.",
        "Red drops a disc, Yellow makes the best possible reply, and Red's second disc wins. Which "
        "columns will do for Red's first disc?",
        answer="a list of the letters of all those columns",
        annotation="the middle of the top letter of each of those columns",
        example=[["C"], ["B", "F"], ["A", "D", "G"]],
    ),
    sample=_with_forks,
    levels=[*POSITIONS[:5], Level(11, 9, 48), *POSITIONS[5:9]],
    shortcuts=[Shortcut("every move that threatens four", lambda f: [f["threatening"]], 0.02)],
    families=["state_update", "spatial_relations", "logical_composition"],
)
def win_in_two(board: FourInARow) -> Found:
    """Find the columns in which a move leaves the other player no defence."""
    forcing, tempting = [*filter(board.forces_win, each(board.landings))], board.threatening()
    steps = [Step("Neither side can win yet, so look for moves that threaten four.")]
    for cell in sorted({*forcing, *tempting}):
        after = board.given(DARK, cell)
        threats = after.threats(DARK)
        if after.threats(LIGHT):
            verdict = "but Yellow wins first, on top of Red's disc"
        elif cell not in forcing:
            verdict = "which Yellow can block"
        elif threats.bit_count() > 1:
            verdict = "and Yellow can block only one"
        else:
            verdict = "and Red wins on top of a block" if threats else "but any reply lets Red win"
        lines = (after.line(DARK, threat) for threat in each(threats))
        text = f"Red's {board.name(cell)} threatens {board.names(threats)}, {verdict}."
        steps.append(Step(text, *(role for line in lines for role in board.roles(line))))
    letters = _letters(board, forcing)
    steps.append(Step(f"So Red wins by playing in {listed(letters, 'or')}."))
    headings = SetOf(CenterOf, (f"**/heading[{letter}-1]" for letter in letters))
    facts = {"threatening": _letters(board, tempting)}
    return Found(Answer("label_set", letters), headings, steps, facts=facts)
