import codecs
import multiprocessing
import pickle
import sys
from collections import Counter
from itertools import islice

import pytest

import graticule
from graticule.auditing import instance
from graticule.data import checking, config
from graticule.instance.item import Item
from scenegraph import Text
from scenegraph.text.math_font import MathFace
from tests.graticule.data.dealt import requests

CALIPER = "task_physics__vernier_caliper__length_readout_value"
TABLE = "task_symbolic__truth_table__expression_from_rows_label"
INSTRUMENT = "task_instruments__analog_instrument__read_instrument"
HALVES = {"train": 1, "test": 1}
FILE = """
seed = 3
look = { clean = 3, print = 1 }

[[tasks]]
task = "read_instrument"
weight = 0.6
params = { instrument_type = ["clock", "ruler"] }

[[tasks]]
task = "expression_from_rows"
weight = 0.2
level = [4, 5]
look = "photo"
"""


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda t: codecs.BOM_UTF8 + t.replace("\n", "\r\n").encode(),
        lambda t: t.encode("utf-16"),
    ],
)
def test_a_file_mixes_tasks_levels_looks_and_parameters(tmp_path, saved):
    (tmp_path / "mix.toml").write_bytes(saved(FILE))
    drawn = requests(config.recipe(config.read_config(tmp_path / "mix.toml")), "train", 800)
    assert Counter(r.task for r in drawn) == {INSTRUMENT: 600, TABLE: 200}
    assert {(r.level, r.look) for r in drawn if r.task == TABLE} == {(4, "photo"), (5, "photo")}
    counts = Counter((r.look, *r.params.values()) for r in drawn if r.task == INSTRUMENT)
    assert counts["clean", "clock"] == pytest.approx(225, abs=40) and len(counts) == 4
    assert counts["print", "ruler"] == pytest.approx(75, abs=30)


@pytest.mark.parametrize(
    ("wrong", "right", "message"),
    [
        ("sede", "seed", "unknown 'sede' in .*; did you mean seed"),
        ("wieght", "weight", "did you mean weight"),
        ("levels", "level", "did you mean level"),
        ("instrument_typ", "instrument_type", "did you mean instrument_type"),
        ("clok", "clock", "instrument_type must be one of"),
        ("[4, 11]", "[4, 5]", "level cannot be 11"),
        ("expression_from_rose", "expression_from_rows", "unknown task"),
        ("'three'", "3", "must be"),
        ("= =", "=", "is not valid TOML.*line 2"),
    ],
)
def test_a_mistake_in_the_file_is_named(tmp_path, wrong, right, message):
    (tmp_path / "mix.toml").write_text(FILE.replace(right, wrong))
    with pytest.raises(ValueError, match=message):
        config.recipe(config.read_config(tmp_path / "mix.toml"))


def test_flags_override_a_file_and_a_stream_is_what_generate_writes(run, tmp_path):
    (tmp_path / "mix.toml").write_text("count = 4\n" + FILE)
    run("generate", "--config", "mix.toml", "--seed", 9, "-o", "out")
    stream = graticule.stream(config=tmp_path / "mix.toml", seed=9)
    for row, example in zip(stream.take(4), graticule.load(tmp_path / "out"), strict=True):
        assert row["instance_id"] == example.record["instance_id"]
        assert row["image"].tobytes() == example.image().tobytes()


def test_with_no_task_named_domains_share_alike_even_in_a_short_run():
    recipe, ids = config.recipe({}), graticule.task_ids()
    domains = {task.split("__")[0] for task in ids}
    for share in (4, 100):
        drawn = [recipe.source(i).template.task for i in range(share * len(domains))]
        counts = Counter(task.split("__")[0] for task in drawn)
        assert counts.keys() == domains and all(abs(n - share) <= 3 for n in counts.values())
    assert set(drawn) == set(ids)


def test_a_short_run_shows_every_scene():
    scenes = {task.split("__")[1] for task in graticule.task_ids()}
    drawn = requests(config.recipe({"tasks": "*"}), "train", len(scenes))
    assert {request.task.split("__")[1] for request in drawn} == scenes


BUT_RANK = {"value", "difference", "count_above", "amount_to_level"}


@pytest.mark.parametrize(
    ("weights", "objectives"),
    [
        ({"*bar_chart*": None, "bar_chart__rank": 0}, BUT_RANK),
        ({"bar_chart__rank": 0, "*bar_chart*": 3}, BUT_RANK),
        ({"*bar_chart*": 0, "bar_chart__rank": 1}, {"rank"}),
    ],
)
def test_a_weight_of_zero_excludes_a_task_from_wider_names(weights, objectives):
    tasks = [{"task": t} | ({} if w is None else {"weight": w}) for t, w in weights.items()]
    drawn = requests(config.recipe({"tasks": tasks}), "train", 12)
    assert {request.task.rpartition("__")[2] for request in drawn} == objectives


@pytest.mark.parametrize(
    ("task", "keys", "message"),
    [
        (
            INSTRUMENT,
            {"params": {"instrument_type": ["ruler", "clock"], "unit": "cm"}},
            "cannot be drawn with instrument_type=clock and unit=cm: no clock has unit=cm",
        ),
        (TABLE, {"params": {"truth_pattern": "01101001"}, "level": [4, 1]}, "conflicts with level"),
        (TABLE, {"scale": 1000}, "over the limit of 32,767"),
    ],
)
def test_a_mixture_that_could_only_fail_later_is_refused_when_made(task, keys, message):
    with pytest.raises(ValueError, match=message):
        graticule.stream(task, **keys)


def test_one_trial_stands_for_our_tasks_that_share_their_settings(monkeypatch):
    drawn = []
    monkeypatch.setattr(checking, "_draw", lambda template, seed: drawn.append(template.task))
    pinned = {"task": INSTRUMENT, "params": {"instrument_type": "clock"}}
    graticule.stream([TABLE, CALIPER, pinned, {"task": "dice__total", "look": "print"}])
    assert drawn == [TABLE, INSTRUMENT, "task_math__dice__total"]


def test_pins_that_are_no_table_are_named(run, tmp_path):
    (tmp_path / "mix.toml").write_text("params = 3\n" + FILE)
    refusal = run("generate", "--config", "mix.toml", "-n", 1, "-o", "out", status=2).stderr
    assert "params must map names to values, not be 3" in refusal


def test_the_level_that_was_drawn_is_recorded():
    seen = set()
    for seed in range(60):
        record = graticule.generate("task_math__dice__total", seed).record()
        again = graticule.generate("task_math__dice__total", seed, level=record["level"]).record()
        assert again["problem_id"] == record["problem_id"]
        seen.add(record["level"])
    assert seen == set(range(1, 11))
    clock = graticule.generate(INSTRUMENT, 1, params={"instrument_type": "clock"})
    assert clock.record()["level"] == clock.trace()["execution_trace"]["level"]
    pinned = ({"truth_pattern": bits} for bits in ("00000011", "00001111", "00010111"))
    assert [graticule.generate(TABLE, 0, params=p).record()["level"] for p in pinned] == [1, 2, 4]
    assert graticule.generate(CALIPER, 0).record()["level"] in (3, 4, 5)


def test_held_out_designs_and_fonts_are_never_drawn_in_training():
    def used(split):
        keys = {"splits": HALVES, "hold_out": ["designs", "fonts"]}
        designs, fonts = set(), set()
        drawn = requests(config.recipe(keys | {"disjoint": "instances"}), split, 75)
        drawn += requests(
            config.recipe(keys | {"tasks": [INSTRUMENT, CALIPER], "level": 3}), split, 40
        )
        for item in map(Item, drawn):
            facts, style = item.problem.facts, item.trace()["render_spec"]
            if design := facts.get("design") or style.get("caliper.design"):
                designs.add((facts.get("instrument_type", item.task.scene), design))
            leaves = item.scene.placements[0].leaves()
            fonts |= {node._setting.face for _, node in leaves if isinstance(node, Text)}
        return designs, {face for face in fonts if not isinstance(face, MathFace)}

    for seen, unseen in zip(*map(used, HALVES), strict=True):
        assert seen and unseen and not seen & unseen


@pytest.mark.parametrize("look", ["clean", "photo"])
@pytest.mark.parametrize("multiple", [1, 28, 32])
def test_sizing_draws_again_within_a_budget(look, multiple):
    asked = {"look": look, "mode": "answer_and_annotation", "frame": "norm1000_yx"}
    whole = graticule.generate(TABLE, 1, **asked)
    width, height = whole.scene.size
    budget = int(0.8 * width * height)
    item = graticule.generate(TABLE, 1, max_pixels=budget, multiple=multiple, **asked)
    (w, h), record = item.image().size, item.record()
    assert 0.88 * budget < w * h <= budget and w % multiple == h % multiple == 0
    assert record["image_size"] == [w, h] and record["scale"] * width <= w
    x0, _, x1, _ = whole.record()["annotation_gt"]["value"]
    u0, _, u1, _ = record["annotation_gt"]["value"]
    assert u1 - u0 == pytest.approx(record["scale"] * (x1 - x0), abs=0.05)
    assert not list(instance.projected(whole if look == "photo" else item))
    assert graticule.score(item.solution()["reply"], record)["reward"] == 1
    roomy = graticule.generate(TABLE, 1, max_pixels=10**7, multiple=multiple, **asked)
    assert roomy.scale == 1 and all(side % multiple == 0 for side in roomy.scene.size)


def test_a_budget_that_is_too_small_names_one_that_works():
    with pytest.raises(graticule.IllegibleError, match="max_pixels 90000") as refusal:
        graticule.generate(CALIPER, 0, max_pixels=90_000, multiple=28)
    enough = int(str(refusal.value).partition("works is ")[2].partition(";")[0])
    assert graticule.generate(CALIPER, 0, max_pixels=enough, multiple=28).legible


def brief(item):
    return item.request.seed, item.request.level


def test_ranks_take_turns_and_a_stream_has_no_end(monkeypatch):
    whole = graticule.stream(TABLE, transform=brief)
    monkeypatch.setenv("WORLD_SIZE", "3")
    for rank in range(3):
        monkeypatch.setenv("RANK", str(rank))
        assert [*islice(whole, 3)] == [whole[rank + 3 * i] for i in range(3)]
    later = graticule.stream(TABLE, transform=brief, start=10**12, rank=1, world_size=2)
    assert next(iter(pickle.loads(pickle.dumps(later)))) == whole[10**12 + 1]
    with pytest.raises(ValueError, match="did you mean level"):
        graticule.stream(TABLE, levle=2)
    with pytest.raises(ValueError, match="from 1 to 10"):
        whole.level = 11


def serve(stream, pipe):
    for index in iter(pipe.recv, None):
        pipe.send(stream[index])


def test_a_running_worker_follows_the_level():
    stream, context = (
        graticule.stream(TABLE, level=1, transform=brief),
        multiprocessing.get_context("spawn"),
    )
    ours, theirs = context.Pipe()
    (worker := context.Process(target=serve, args=(stream, theirs))).start()
    theirs.close()
    levels = []
    for stream.level in (None, 4, None):
        ours.send(0)
        levels.append(ours.recv()[1])
    ours.send(None)
    worker.join()
    assert levels == [1, 4, 1]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("start", ["fork", "spawn"] if sys.platform == "linux" else ["spawn"])
def test_a_data_loader_with_workers_and_ranks_repeats_nothing(start):
    data = pytest.importorskip("torch.utils.data", reason="PyTorch is not a dependency")
    seen = []
    for rank in range(2):
        stream = graticule.stream(TABLE, transform=brief, level=1, rank=rank, world_size=2)
        loader = iter(data.DataLoader(stream, None, num_workers=2, multiprocessing_context=start))
        seen += [tuple(row) for row in islice(loader, 6)]
        stream.level = 5
        assert [level for _, level in islice(loader, 8)][-2:] == [5, 5]
    stream.level = None
    assert sorted(seen) == sorted(stream.take(12))
