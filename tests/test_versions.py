"""A task whose problems change needs a new version. `python -m tests.test_versions` notes them."""

from pathlib import Path

import graticule_catalogue
from graticule.authoring import prompts, registry
from graticule.data.surveying import PLENTIFUL, Cell, Survey
from graticule.instance.request import digest
from scenes import Rng
from tests.effort import LONG

PINNED = Path(__file__).with_name("versions.txt")
TABLE = Path(graticule_catalogue.__file__).with_name(PLENTIFUL)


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


def test_the_table_of_plentiful_levels_is_what_surveys_show():
    rows = [line.split() for line in TABLE.read_text(encoding="utf-8").splitlines()]
    for name, version, *levels in rows if LONG else rows[::100]:
        task = registry.find(name)
        assert task.version != int(version) or plentiful(task) == levels, name


if __name__ == "__main__":
    ours = [task for task in registry.all_tasks().values() if task.is_ours]
    lines = {task.id: f"{task.id} {task.version} {meaning(task)}" for task in ours}
    before = PINNED.read_text(encoding="utf-8").splitlines()
    table = {line.split()[0]: line for line in TABLE.read_text(encoding="utf-8").splitlines()}
    for task in ours:
        if lines[task.id] not in before or task.id not in table:
            table[task.id] = " ".join([task.id, str(task.version), *plentiful(task)])
    for file, rows in ((PINNED, lines), (TABLE, table)):
        file.write_text("".join(f"{rows[task.id]}\n" for task in ours), encoding="utf-8")
