import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

import graticule
from graticule.auditing import instance, population
from graticule.auditing.runner import CHECKS
from graticule.authoring import Legible, registry
from graticule.instance.request import Request
from graticule.testing import TaskProperties, mutants
from scenegraph import Text
from scenegraph.text import node as text_node
from scenegraph.text import typeset
from tests.effort import LONG, some_tasks
from tests.graticule import flawed_tasks

EXAMPLE = Path(graticule.__file__).parent.parent / "examples/dial_task.py"
AUDITED = ("length_readout_value", "expression_from_rows_label")  # and instruments, as photos

# The check that must catch each flaw, words of its message, and what else the flaw also breaks.
FLAWS = {
    "options_around_the_answer": ("Blind", "from the options", ()),
    "cards_around_the_answer": ("Blind", "guessed from the cards' pictures", ("Read back",)),
    "answer_in_the_prompt": ("Blind", "from the prompt", ()),
    "shortcut_over_its_ceiling": ("Blind", "odd or even succeeds", ()),
    "favourite_label": ("Balanced", "labels from", ("Blind",)),
    "covered_tick": ("Visible", "tick[5] is covered", ()),
    "faint_text": ("Visible", "'ACME' in the figure has a contrast", ()),
    "colliding_text": ("Visible", "collides", ()),
    "overflowing_text": ("Visible", "'far too wide'", ()),
    "numeral_misprinted": ("Reread", "are not even", ()),
    "needle_one_step_off": ("Read back", "the pixels read", ()),
    "colour_tied_to_the_answer": ("Style-free", "style predicts", ()),
    "redraws_tied_to_the_answer": ("Style-free", "style predicts", ()),
    "two_right_options": ("Unique", "the figure allows", ()),
    "near_tie": ("Unique", "leads", ()),
    "box_computed_by_hand": ("Projected", "at 2.5×", ()),
    "hash_in_the_drawing": ("Repeatable", "another PNG", ()),
    "answer_from_outside_the_seed": ("Style-free", "changes answer_gt", ("Repeatable", "Twins")),
    "twin_never_varied": ("Twins", "no counterfactual twin", ()),
    "step_about_nothing": ("Solution", "no node at 'pointer'", ()),
}


class TestEveryTask(TaskProperties):
    examples = 22 if LONG else 2
    test_the_audit_passes = None

    def levels(self, task):
        """One task of each scene is tried at both ends, and the others share out the levels."""
        if task.id in some_tasks():
            return super().levels(task)
        return [1 + graticule.task_ids().index(task.id) % len(task.levels)]


class TestEveryScene(TaskProperties):
    tasks = tuple(dict.fromkeys([*some_tasks(), *(registry.matching(n)[0].id for n in AUDITED)]))
    test_every_instance_is_sound = None

    def test_the_audit_passes(self, task):
        """Unless the tests are long, most tasks get only the checks that need no picture."""
        if LONG or task.objective in AUDITED:
            super().test_the_audit_passes(task)
            return
        requests = [Request(task.id, seed) for seed in range(150)]
        cases = [population.Case(request, task.problem(request.seed)) for request in requests]
        for result in (
            population.blind(task, cases),
            population.balanced(task, cases, [], pinned=False),
        ):
            assert result.status == "pass", result.detail


def test_every_task_of_ours_has_a_reread():
    for task in registry.all_tasks().values():
        assert not task.is_ours or (task.question and task.problem(0).reread), task.id


def test_the_audit_catches_nearly_every_spoilt_picture():
    ours = [task for task in map(registry.find, some_tasks()) if task.is_ours]
    tried = [
        (mutant.item.task.id, mutant.kind, mutant.change, mutant.caught_by)
        for task in ours
        for mutant in mutants(task, 5 if LONG else 1)
    ]
    survivors = [mutant for mutant in tried if mutant[-1] is None]
    assert len(survivors) <= 0.05 * len(tried), survivors
    assert {task for task, *_, check in tried if check == "Reread"} == {task.id for task in ours}


@pytest.mark.parametrize("task", some_tasks())
def test_an_engine_that_paints_wrong_digits_is_caught(task, monkeypatch):
    """Each text still says the right thing, and only its glyphs are wrong."""
    item = graticule.generate(task, 1, level=2)
    shape, wrong = typeset.shape, str.maketrans("0123456789", "7358902164")
    monkeypatch.setattr(
        typeset, "shape", lambda face, text, *more: shape(face, text.translate(wrong), *more)
    )

    def reset(text):
        setting = replace(text._setting, line_height=text._setting.line_height + 1e-9)
        return text._with(_setting=setting)

    monkeypatch.setattr(text_node, "set_lines", typeset.set_lines.__wrapped__)
    texts = [leaf for leaf, node in item._page.placements[0].leaves() if isinstance(node, Text)]
    page = item._page.replacing({leaf: reset(leaf.node) for leaf in texts})
    needed = (need.roles for need in item.problem.all_evidence if isinstance(need, Legible))
    read = (node for roles in needed for role in roles for node in page.select(role))
    if any(re.search(r"\d", getattr(n, "text", "")) for part in read for _, n in part.leaves()):
        assert any(instance.reread(item, page))


@pytest.mark.parametrize("reread", [lambda sight: sight.all("none")[0], lambda sight: 1 / 0])
def test_a_reread_that_trips_over_a_picture_fails_it(reread):
    item = graticule.generate("task_math__dice__total", 0)
    item.problem = replace(item.problem, reread=reread)
    assert "not what the reread expects" in next(instance.reread(item))


class TestSoundTasksOfAUser(TaskProperties):
    tasks = (flawed_tasks.sound_reading, flawed_tasks.sound_choice)
    examples = 4


def test_every_check_has_a_flaw_to_catch():
    assert {check for check, _, _ in FLAWS.values()} == set(CHECKS)


@pytest.mark.parametrize("name", FLAWS)
def test_a_flaw_is_caught_by_its_check(name):
    check, words, also = FLAWS[name]
    subtle = check == "Style-free" and not also
    report = graticule.audit(getattr(flawed_tasks, name), count=30 if subtle else 6)
    assert {failure.check for failure in report.failures} - set(also) == {check}
    assert words in report[check].detail
    assert report[check].request.task == report.task and report[check].scene.png()


def test_the_kit_fails_a_flawed_task():
    with pytest.raises(AssertionError, match="Read back"):
        TaskProperties().test_every_instance_is_sound(flawed_tasks.needle_one_step_off)
    with pytest.raises(AssertionError, match="Blind"):
        TaskProperties().test_the_audit_passes(flawed_tasks.options_around_the_answer)


def test_a_caliper_drawn_one_tenth_off_is_caught():
    task = "task_physics__vernier_caliper__length_readout_value"
    for tenths in (230, 234, 239):
        item, other = (
            graticule.generate(task, tenths, params={"target_readout_mm": n / 10})
            for n in (tenths, tenths + 1)
        )
        assert not list(instance.read_back(item))
        item.scene = other.scene
        assert f"read {(tenths + 1) / 10:g} mm" in next(instance.read_back(item))


def test_pins_are_exempt_and_open_answers_report_a_constant_guess():
    pins = {"correct_option_letter": "W"}
    report = graticule.audit(
        "task_symbolic__truth_table__expression_from_rows_label", count=6, params=pins
    )
    assert (report["Blind"].status, report["Balanced"].status, report.failures) == (
        "exempt",
        "exempt",
        [],
    )
    best = graticule.audit(flawed_tasks.sound_reading, count=6)["Blind"].figures["best_constant"]
    assert best["answer"] in range(20) and best["accuracy"] == pytest.approx(1 / 20, abs=0.04)


def test_the_command_on_a_users_file(run, tmp_path):
    assert "Checks failed: 0. Unproved" in run("audit", EXAMPLE, "-n", 6).stdout
    run("generate", EXAMPLE, "-n", 20, "-j", 2, "-o", "out")
    assert len(list(graticule.load(tmp_path / "out"))) == 20
    (tmp_path / "dial_task.toml").write_bytes(EXAMPLE.with_suffix(".toml").read_bytes())
    (tmp_path / "mine.py").write_text(
        EXAMPLE.read_text().replace("Dial(value)", "Dial(20 - value)")
    )
    found = json.loads(run("audit", "mine.py", "-n", 6, "--json", status=1).stdout)
    (failure,) = (
        row for rows in found["tasks"].values() for row in rows if row["status"] == "fail"
    )
    assert failure["check"] == "Read back" and not found["passed"]
    run("render", "mine.py", "--seed", failure["seed"], "-o", "again.png")
    with (
        Image.open(tmp_path / failure["picture"]) as one,
        Image.open(tmp_path / "again.png") as two,
    ):
        assert one.tobytes() == two.tobytes()
    (tmp_path / "broken.py").write_text("1 / 0")
    assert "ZeroDivisionError" in run("audit", "broken.py", status=2).stderr


def test_a_missing_extra_is_named(run):
    script = "import sys; sys.modules['sklearn'] = None; from graticule.cli import main; main()"
    assert (
        "graticule[audit]" in run("-c", script, "audit", program=[sys.executable], status=2).stderr
    )
