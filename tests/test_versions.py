"""A task whose problems change needs a new version. `python -m tests.test_versions` notes them."""

import sys
from pathlib import Path

import pytest

import graticule_catalogue
from graticule.authoring import prompts, registry
from graticule.data.fitting import SIZES, measured
from graticule.data.surveying import PLENTIFUL, Cell, Survey
from graticule.instance.request import digest
from scenes import Rng
from tests.effort import LONG

PINNED = Path(__file__).with_name("versions.txt")
BESIDE_TASKS = Path(graticule_catalogue.__file__).parent


def meaning(task):
    """Answers, options and prompts, which are the same on every platform."""
    found = []
    for seed, level in enumerate([None, *range(1, len(task.levels) + 1)]):
        problem = task.problem(seed, level)
        asked = prompts.compose(task, problem, Rng(seed, task.id, "prompt"), "norm1000", (0, 0))
        found.append([problem.answer.as_json(), problem.options, asked.variants])
    return digest(found)


def test_no_task_changes_within_a_version():
    rows = [line.split() for line in PINNED.read_text(encoding="utf-8").splitlines()]
    tasks = [(registry.find(name), int(version), pinned) for name, version, pinned in rows]
    same = [(task, pinned) for task, version, pinned in tasks if task.version == version]
    assert same and [task.id for task, pinned in same if meaning(task) != pinned] == []


def plentiful(task):
    levels = [None] if task.own_mix else []
    levels += range(1, len(task.levels) + 1)
    return [str(level) for level in levels if not Survey(Cell(task.id, level)).repeats]


def sizes(task):
    found = {level: measured(Cell(task.id, level)) for level in range(1, len(task.levels) + 1)}
    return [":".join(map(str, (level, *needs))) for level, needs in found.items() if needs]


TABLES = {PLENTIFUL: plentiful, SIZES: sizes}


@pytest.mark.parametrize("table", TABLES)
def test_a_table_beside_the_tasks_is_what_they_show(table):
    rows = [line.split() for line in (BESIDE_TASKS / table).read_text("utf-8").splitlines()]
    for name, version, *entries in rows if LONG else rows[::100]:
        task = registry.find(name)
        assert task.version != int(version) or TABLES[table](task) == entries, name


def test_no_level_passes_for_legible_in_a_thumbnail():
    rows = (line.split() for line in (BESIDE_TASKS / SIZES).read_text("utf-8").splitlines())
    least = {(name, at): int(at.split(":")[1]) for name, _, *levels in rows for at in levels}
    assert least and [cell for cell, thousands in least.items() if thousands < 5] == []


if __name__ == "__main__":  # tasks that are named are studied again, though their meaning stands
    ours = [task for task in registry.all_tasks().values() if task.is_ours]
    named = {task.id for name in sys.argv[1:] for task in registry.matching(name)}
    lines = {task.id: f"{task.id} {task.version} {meaning(task)}" for task in ours}
    before, files = PINNED.read_text("utf-8").splitlines(), {PINNED: lines}
    for table, study in TABLES.items():
        old = (BESIDE_TASKS / table).read_text("utf-8").splitlines()
        files[BESIDE_TASKS / table] = rows = {line.split()[0]: line for line in old}
        for task in ours:
            if lines[task.id] not in before or task.id not in rows or task.id in named:
                rows[task.id] = " ".join([task.id, str(task.version), *study(task)])
    for file, rows in files.items():
        file.write_text("".join(f"{rows[task.id]}\n" for task in ours), encoding="utf-8")
