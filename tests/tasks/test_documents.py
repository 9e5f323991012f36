"""The questions about documents, on small cases that were worked out by hand."""

from dataclasses import replace

import pytest

from graticule_catalogue.documents import (
    data_table,
    floor_plan,
    flowchart,
    gantt_chart,
    receipt,
    settings_screen,
    timetable,
    wall_calendar,
)
from scenegraph import Scene
from scenes import Theme
from scenes.documents.boxes import BOX, boxes, read_boxes
from scenes.documents.data_table import ASKED, BLOT, DataTable
from scenes.documents.floor_plan import FloorPlan
from scenes.documents.flowchart import Flowchart
from scenes.documents.gantt_chart import Gantt, Job
from scenes.documents.printing import Press
from scenes.documents.programs import Statement
from scenes.documents.receipt import Line, Receipt
from scenes.documents.settings_screen import Control, Settings
from scenes.documents.timetable import Line as Route
from scenes.documents.timetable import Timetable, Train
from scenes.documents.wall_calendar import Calendar
from scenes.reading.sight import Sight

TABLE = DataTable(
    (("North", "Holt"), ("North", "Keld"), ("South", "Wray")),
    (("2010", "Oak"), ("2010", "Ash"), ("2011", "Ash"), ("2011", "Oak")),
    ((10, 40, 35, 20), (50, 15, 25, 45), (30, 60, 70, 12)),
)
BLOTTED = TABLE.totalled().changed({(0, 0): ASKED, (0, 1): BLOT, (3, 0): BLOT, (3, 4): BLOT})
BILL = Receipt(
    (
        Line("Figs", 2, 150, 300, "A"),
        Line("Oats", 3, 105, 345, "B", "tick"),
        Line("Rice", 1, 200, 900, "A", "cross"),
        Line("Figs", 5, 150, 750, "A"),
    ),
    (("Tax A", "5%"), ("Tax B", "20%")),
    initials=("K", "M", "K", "M"),
    ties=(1, 0, 3, 2),
)
OFFERED = replace(BILL, footer=(("Offer: Figs", "3 for 2"),))
EVENTS = {3: ("Fair",), 6: ("Fair", "Drill"), 13: ("Fair",), 20: ("Drill",), 24: ("Fair",)}
# It began on a Monday.
FEBRUARY = Calendar(2021, 2, ("Fair", "Drill"), tuple(EVENTS.get(k, ()) for k in range(1, 29)))
TRAINS = Timetable(
    (
        Route(("Holt", "Keld"), (Train("MS", (600, 650)), Train("MS", (610, 640)))),
        Route(
            ("Keld", "Wray"),
            (
                Train("MS", (643, 670)),
                Train("SO", (646, 680)),
                Train("MF", (648, 690)),
                Train("MS", (655, 700)),
            ),
        ),
    )
)
WORKS = Gantt(
    12,
    {
        "A": Job((0, 3), 4),
        "B": Job((1, 5), 2),
        "C": Job((4, 8), 5, "A"),
        "D": Job((9, 11), 7, "BC"),
    },
)
SPLIT = Gantt(9, {"A": Job((0, 2, 3, 4, 6, 9), 4), "B": Job((1, 5, 8, 9), 2)})  # both: 1, 3 and 8
NOTES = "00000001000000", "10000000000000", "11111111111111"
FORTNIGHT = Timetable((Route(("Holt", "Keld"), tuple(Train(note, (600, 630)) for note in NOTES)),))
NESTED = tuple(
    Control(label, int(value), depth=int(depth))
    for label, value, depth in ("A00", "B01", "C12", "D12", "E10", "F01", "G12", "H10")
)
SCREEN = Settings({"Settings": NESTED}, 8, focus="A")
PAIR = Settings({"Old": NESTED[:3], "New": (NESTED[2], Control("B", 1, depth=1), NESTED[0])}, 3)
LOOP = (
    Statement("x", "+", "y", letter="A"),
    Statement("x", "<", "20", jump=0),
    Statement("x", "odd", jump=4),
    Statement("x", "*", "2", letter="B"),
    Statement("x", "−", "1", letter="C"),
)
CHART = Flowchart(2, 7, (LOOP,))  # x is 9, 16, 23 and then 22
# Room 11 is an L round room 12, and room 13 lies below both. A tile is half a metre.
PLAN = FloorPlan(
    ((11, 11, 11), (11, 12, 12), (13, 13, 13)), (((1, 0), (1, 1)), ((2, 1), (2, 2))), (4, 2)
)
# The numbers lie in the second row, and the doors in the fourth row and the first.
SUITE = FloorPlan(
    ((11, 11, 11, 12, 12, 12, 13, 13, 13),) * 4, (((3, 3), (2, 3)), ((5, 0), (6, 0))), (4, 4)
)
# The last train passes both of the others: the first on five days, and the second never.
EXPRESS = Timetable(
    (
        Route(
            ("Holt", "Keld"),
            (Train("MS", (600, 660)), Train("SO", (609, 660)), Train("MF", (614, 650))),
        ),
    )
)

CASES = [
    (data_table.walk_cells, (TABLE, "Holt", ("2010", "Oak"), 3, False), 50),  # by 20 and 45
    (data_table.walk_cells, (TABLE, "Holt", ("2010", "Oak"), 3, True), 30),  # by 35 and 70
    (data_table.scattered_total, (TABLE, ["North"], "Ash"), 115),
    (data_table.count_rises, (TABLE, "2010", "2011"), 3),
    (data_table.leading_row, (TABLE, "2011"), "Wray"),
    (data_table.blotted_entry, (BLOTTED,), 10),
    (data_table.ranked_after_filter, (TABLE, ("2010", "Oak"), 20, "Ash", 3), 25),
    (receipt.share_of_bill, (BILL, "K"), 10.95),
    (receipt.tax_due, (BILL,), 1.22),  # 0.525 + 0.69, and the half goes up
    (receipt.overcharge, (BILL,), 0.3),
    (receipt.total_after_offers, (OFFERED,), 10.65),
    (wall_calendar.working_day_deadline, (FEBRUARY, 0, 4, ["Fair"]), 8),
    (wall_calendar.count_marked_days, (FEBRUARY, [2, 5], "Fair", ["Drill"]), 3),
    (wall_calendar.longest_free_run, (FEBRUARY, ["Fair"]), 10),
    (timetable.earliest_arrival, (TRAINS, 4, "Holt", 600, "Wray", 5), "11:30"),
    (timetable.count_quick_trains, (TRAINS, 5, 34), 3),
    (timetable.count_quick_trains, (FORTNIGHT, 7, 30), 2),
    (gantt_chart.days_over_capacity, (WORKS, 6), 3),
    (gantt_chart.days_over_capacity, (SPLIT, 5), 3),
    (gantt_chart.delayed_finish, (WORKS, "A", "D", 4), 13),
    (settings_screen.changed_setting, (PAIR,), "B"),
    (settings_screen.best_switch, (SCREEN,), "F"),
    (settings_screen.focus_after_keys, (SCREEN, [("Space", 1), ("Tab", 4)]), "H"),
    (flowchart.printed_value, (CHART,), 22),
    (flowchart.unreached_boxes, (CHART,), ["B"]),
    (flowchart.starting_value, (Flowchart(None, 7, (LOOP,), 47),), 3),
    (floor_plan.adjoining_area, (PLAN, 12), 1.75),
    (floor_plan.skirting_length, (PLAN, [11, 13]), 8),
    (floor_plan.fewest_doors, (PLAN, 11, 13), 2),
    (floor_plan.shortest_walk, (SUITE, 11, 13), 12),  # 6 across, and 2 + 3 + 1 down and up
    (floor_plan.door_hands, (replace(SUITE, doors=(*SUITE.doors, ((2, 1), (3, 1)))),), [2, 1]),
    (gantt_chart.labour_to_date, (SPLIT, 7), 24),  # 4 days of 4, and 4 days of 2
    (gantt_chart.total_floats, (WORKS,), [0, 3, 0, 0]),
    (receipt.budget_left, (BILL, 320), 0.2),
    (receipt.budget_left, (replace(BILL, lines=BILL.lines[::-1]), 700), 0.55),
    (timetable.count_overtakings, (EXPRESS, 7), 5),
    (timetable.longest_waits, (TRAINS, 5), [10, 9]),
    (wall_calendar.missed_follow_ups, (FEBRUARY, "Fair", "Drill", 3), 3),  # all but the 3rd
]


@pytest.mark.parametrize(("task", "asked", "answer"), CASES, ids=[c[0].objective for c in CASES])
def test_the_answer_is_the_one_worked_out_by_hand(task, asked, answer):
    assert task.question(*asked).answer.value == answer


@pytest.mark.parametrize(
    "task", {case[0].id: case[0] for case in CASES}.values(), ids=lambda task: task.objective
)
def test_every_level_has_a_twin_with_the_same_prompt_and_another_answer(task):
    for level in range(1, 11):
        one, twin = (task.problem(level, level, counterfactual=flag) for flag in (False, True))
        assert one.answer != twin.answer
        assert one.prompt_fields == twin.prompt_fields


def test_keys_that_seldom_defeat_the_shortcuts_still_have_a_twin():
    task = settings_screen.focus_after_keys
    one, two = (task.problem(432715152, 10, counterfactual=twin) for twin in (False, True))
    assert one.answer != two.answer and one.prompt_fields == two.prompt_fields


def test_boxes_are_filled_row_by_row_in_the_pixels_and_in_the_reread():
    theme, digits = Theme(1), "100110010001"
    press = Press(theme)
    scene = Scene(boxes(press, digits).translate(40, 20), (80, 40), press.page.surface)
    image = scene.image().convert("RGB")
    middles = [(int(40 + BOX * (i - 2.5)), y) for y in (15, 25) for i in range(6)]
    inked = (image.getpixel(at) != image.getpixel((0, 0)) for at in middles)
    assert "".join(str(int(bit)) for bit in inked) == digits == read_boxes(Sight.of(scene))
