"""A task whose problems change needs a new version. `python -m tests.test_versions` notes them."""

from pathlib import Path

from graticule.authoring import prompts, registry
from graticule.instance.request import digest
from scenes import Rng

PINNED = Path(__file__).with_name("versions.txt")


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


if __name__ == "__main__":
    ours = (task for task in registry.all_tasks().values() if task.is_ours)
    PINNED.write_text("".join(f"{t.id} {t.version} {meaning(t)}\n" for t in ours), encoding="utf-8")
