"""Writes catalogue.md from the registry: `./run python docs/catalogue.py`."""

from itertools import groupby
from pathlib import Path

from graticule.authoring import registry

PAGE = Path(__file__).with_name("catalogue.md")
OPENING = """# The catalogue

<!-- Written by catalogue.py from the tasks themselves. Change those, and run it again. -->

There are {count} tasks in {scenes} scenes. Each has levels, twins, a reread, a worked solution,
both prompt modes and all three looks. `graticule gallery` shows them, and [Tasks](tasks.md) says
how to make an instance. An id is `task_<domain>__<scene>__<objective>`.
"""


def cell(text):
    return text.replace("|", "\\|")


def grouped(tasks, values):
    """Each distinct value, with the words for the tasks that have it."""
    owners = {}
    for task in tasks:
        for value in values(task):
            owners.setdefault(value, []).append(f"`{task.objective}`")
    for value, names in owners.items():
        yield value, "all" if len(names) == len(tasks) else ", ".join(names)


def section(tasks):
    first = tasks[0]
    yield f"\n## {first.scene.replace('_', ' ').capitalize()}\n"
    yield f"| `task_{first.domain}__{first.scene}__` | Asks | Answer | Annotation |"
    yield "|---|---|---|---|"
    for task in tasks:
        problem = task.problem(0)
        kinds = f"`{problem.answer.type}` | `{problem.annotation.type}`"
        yield f"| `{task.objective}` | {cell(task.summary)} | {kinds} |"
    yield "\n<details><summary>Levels and parameters</summary>"
    for levels, names in grouped(tasks, lambda task: [tuple(map(str, task.levels))]):
        yield f"\nLevels of {names}:\n"
        yield from (f"{number}. {words}" for number, words in enumerate(levels, 1))
    if pins := [*grouped(tasks, lambda task: task.params.items())]:
        yield "\n| Parameter | Of | Meaning |\n|---|---|---|"
        yield from (f"| `{k}` | {of} | {cell(f'{p.help} Takes {p}.')} |" for (k, p), of in pins)
    yield "\n</details>"


def text():
    ours = [t for t in registry.all_tasks().values() if t.is_ours]
    scenes = [[*tasks] for _, tasks in groupby(ours, lambda task: (task.domain, task.scene))]
    lines = (line for tasks in scenes for line in section(tasks))
    return OPENING.format(count=len(ours), scenes=len(scenes)) + "\n".join(lines) + "\n"


if __name__ == "__main__":
    PAGE.write_text(text(), encoding="utf-8")
