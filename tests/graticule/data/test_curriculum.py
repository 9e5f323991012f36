"""A stream that takes rewards back."""

import json
import multiprocessing
import pickle
from statistics import fmean
from types import SimpleNamespace

import pytest

import graticule
from scenes import Rng

BARS, DICE = "task_charts__bar_chart__value", "task_math__dice__total"
TABLE = "task_symbolic__truth_table__expression_from_rows_label"


def level_of(item):
    return item.problem.level


def play(curriculum, limits, steps, lag=0, **row):
    """A model that is right below a task's limit, wrong above it, and half the time there."""
    rng, dealt = Rng(0), []
    for _ in range(steps):
        aims = curriculum.levels
        rows = [
            {"task": t, "level": round(aims[t] + rng.uniform(-0.5, 0.5)), **row} for t in limits
        ]
        dealt.append(rows * 8)
        if len(dealt) > lag:
            chances = (
                min(1, max(0, 0.5 + limits[r["task"]] - r["level"])) for r in dealt[-1 - lag]
            )
            curriculum.update(dealt[-1 - lag], [rng.uniform() < chance for chance in chances])
        yield curriculum.levels


@pytest.mark.parametrize("lag", [0, 12])
def test_each_task_settles_where_the_model_is_sometimes_right(lag):
    curriculum = graticule.Curriculum({BARS: range(1, 11), DICE: range(1, 11)})
    history = [*play(curriculum, {BARS: 3, DICE: 7}, 300, lag)][150:]
    assert fmean(aims[BARS] for aims in history) == pytest.approx(3, abs=0.5)
    assert fmean(aims[DICE] for aims in history) == pytest.approx(7, abs=0.5)


def test_a_higher_target_keeps_to_easier_levels_and_guesses_do_not_climb():
    easy = graticule.Curriculum({BARS: range(1, 11)}, target=0.9)
    assert fmean(aims[BARS] for aims in [*play(easy, {BARS: 5}, 400)][200:]) < 4.6
    curriculum = graticule.Curriculum({TABLE: range(1, 11)})
    curriculum.load_state_dict({"format_version": 1, "levels": {TABLE: 5}})
    row = {"task": TABLE, "level": 5, "options": {"A": "yes", "B": "no"}}
    curriculum.update([row] * 8, [0, 1] * 4)
    assert curriculum.levels[TABLE] < 5


def test_a_stream_deals_the_aims_within_the_mixtures_levels(tmp_path):
    rows = graticule.stream([BARS, DICE], level=[2, 3, 4], curriculum=True)
    assert {rows[index]["level"] for index in range(4)} == {2}
    for index in range(0, 24, 2):
        rows.curriculum.update([rows[index]] * 8, [1] * 8)
    assert [(rows[i]["task"], rows[i]["level"]) for i in (0, 1)] == [(BARS, 4), (DICE, 2)]
    rows.curriculum.save(file := tmp_path / "new folder/curriculum.json")
    resumed = graticule.stream([DICE, BARS, TABLE], curriculum=True)
    resumed.curriculum.load(file)
    assert resumed.curriculum.levels == {DICE: 2, BARS: 4, TABLE: 1}
    assert pickle.loads(pickle.dumps(rows))[0]["instance_id"] == rows[0]["instance_id"]
    rows.level = 7
    assert rows[0]["level"] == 7


def test_a_task_stays_in_the_stream_when_its_aim_does_not_fit():
    task = "task_documents__data_table__walk_cells"
    rows = graticule.stream([task, DICE], level=[1, 10], max_pixels=200_000, curriculum=True)
    rows.curriculum.load_state_dict({"format_version": 1, "levels": {task: 10}})
    assert (rows[0]["task"], rows[0]["level"]) == (task, 1)


def follow(rows, pipe):
    while pipe.recv():
        pipe.send(rows[0])


@pytest.mark.parametrize("method", ["spawn", "forkserver"])
def test_a_running_worker_follows(method):
    rows, context = (
        graticule.stream(DICE, curriculum=True, transform=level_of),
        multiprocessing.get_context(method),
    )
    ours, theirs = context.Pipe()
    (worker := context.Process(target=follow, args=(rows, theirs), daemon=True)).start()
    theirs.close()
    for level in (1, 6):
        rows.curriculum.load_state_dict({"format_version": 1, "levels": {DICE: level}})
        ours.send(True)
        assert ours.recv() == level
    ours.send(False)
    worker.join()


def test_the_callback_learns_from_training_alone_and_resumes_from_a_checkpoint():
    def started(state):
        stream = graticule.stream(DICE, curriculum=True)
        (callback := graticule.CurriculumCallback(stream)).on_train_begin(None, state, None)
        return stream, stream.take(9).to_hugging_face(), callback

    stream, rows, callback = started(state := SimpleNamespace(stateful_callbacks={}))

    def answer_well():
        batch = rows[[0] * 16]
        answer = json.loads(batch["ground_truth"][0])["answer_gt"]["value"]
        assert callback.reward(completions=[f"\\boxed{{{answer}}}"] * 16, **batch) == [1] * 16

    answer_well()  # as in an evaluation
    callback.on_step_begin(None, state, None)
    callback.on_step_end(None, state, None)
    assert stream.curriculum.levels == {DICE: 1} and callback.on_log(None, state, None) is None
    for _ in range(2):
        callback.on_step_begin(None, state, None)
        answer_well()
        callback.on_step_end(None, state, None)
    assert rows[0]["level"] > 1
    saved = SimpleNamespace(stateful_callbacks=json.loads(json.dumps(state.stateful_callbacks)))
    assert started(saved)[0].curriculum.levels == stream.curriculum.levels


def test_mistakes_are_named(tmp_path):
    curriculum, row = graticule.Curriculum({DICE: [1, 10]}), {"task": DICE, "level": 1}
    (file := tmp_path / "state.json").write_text('{"format_version": 1, "levels": {"other": 2}}')
    faults = {
        "from 0 to 1": lambda: curriculum.update([row], [float("nan")]),
        "one reward for each row": lambda: curriculum.update([row], [1, 1]),
        "needs its 'level'": lambda: curriculum.update([{"task": DICE}], [1]),
        "not one of this stream's": lambda: curriculum.update([row, row | {"task": BARS}], [1, 1]),
        "state.json cannot be resumed: it has none": lambda: curriculum.load(file),
        "a share between 0 and 1": lambda: graticule.stream(DICE, curriculum=50),
        "has no curriculum": lambda: graticule.CurriculumCallback(graticule.stream(DICE)),
    }
    for words, mistake in faults.items():
        with pytest.raises(ValueError, match=words):
            mistake()
    assert curriculum.levels == {DICE: 1}
