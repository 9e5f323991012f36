"""A static page that shows every task, and every design of a task that has several."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from graticule.authoring import registry
from graticule.instance import workers
from graticule.instance.item import Item
from graticule.instance.request import Request
from graticule.views import pages
from graticule.views.contact_sheet import answer_in_words
from graticule.views.overlay import marks
from graticule.views.text import in_order
from scenegraph import Scene
from scenes import Rng

PAGE, _PICTURES = "index.html", "pictures"
_SIGNATURE = b'<meta name="generator" content="graticule">'
_FILTERS = ("domain", "skill", "answer", "task", "instrument", "level", "look")


def requests(templates: Sequence[Request], count: int | None = None) -> Iterator[Request]:
    """For each template, every showcase that its pins allow; or else its levels in turn."""
    for template in templates:
        task, pinned = registry.find(template.task), template.params
        levels = [template.level] if template.level else [*range(1, len(task.levels) + 1)]
        shows = [s for s in task.showcase() if all(s[k] == pinned.get(k, s[k]) for k in s)]
        if shows and set(pinned) <= set(shows[0]):
            variants = [replace(template, params=pins) for pins in shows for _ in range(count or 1)]
        else:
            turns = range(count or max(len(levels), 4))
            variants = [
                replace(template, level=(levels or [None])[i % (len(levels) or 1)]) for i in turns
            ]
        for index, variant in enumerate(variants):
            seed = Rng(template.seed, task.id, "gallery", index).below(100_000)
            yield replace(variant, seed=seed, style_seed=seed)


def build(
    shown: Sequence[Request],
    folder: Path,
    *,
    jobs: int = 1,
    overwrite: bool = False,
    progress: Callable[[], object] = lambda: None,
) -> Path:
    """Write the page and its pictures, and give the page's path."""
    page, work = folder / PAGE, folder / ".partial"
    if folder.is_file():
        raise ValueError(f"{folder} is a file; give a folder")
    if folder.exists() and set(folder.iterdir()) - {work}:
        if not (page.is_file() and _SIGNATURE in page.read_bytes()):
            raise ValueError(f"{folder} is not empty and holds no gallery; give a new folder")
        if not overwrite:
            raise ValueError(f"{folder} holds a gallery; give a new folder, or --overwrite")
    Item(shown[0])  # bad arguments fail here, before anything is written
    (work / _PICTURES).mkdir(parents=True, exist_ok=True)
    try:
        entries = []
        for entry in workers.mapped(partial(_entry, work), shown, jobs if len(shown) > 16 else 1):
            entries.append(entry)
            progress()
        tags = {
            name: sorted(
                {tag for entry in entries for tag in entry["tags"][name]} - {""}, key=in_order
            )
            for name in _FILTERS
        }
        filters = {name: values for name, values in tags.items() if len(values) > 1}
        html = pages.page(
            "gallery.html", title="Graticule gallery", entries=entries, filters=filters
        )
        shutil.copytree(work, folder, dirs_exist_ok=True)
        page.write_bytes(html)
    finally:
        shutil.rmtree(work)
    return page


def _entry(folder: Path, request: Request) -> dict[str, Any]:
    item = Item(request)
    record, facts = item.record(), item.problem.facts
    picture, overlay = (f"{_PICTURES}/{item.instance_id}{end}" for end in (item.suffix, ".svg"))
    (folder / picture).write_bytes(item.scene.encoded(item.suffix))
    Scene(marks(item), item.scene.size, background=None).save(folder / overlay)
    name = f"{item.task.scene}: {item.task.objective}".replace("_", " ")
    kind = str(facts.get("instrument_type", "")).replace("_", " ")
    level = item.problem.level or ""
    about = (f"seed {request.seed}", level and f"level {level}", request.look)
    return {
        "tags": {
            "domain": [item.task.domain],
            "skill": [family.replace("_", " ") for family in item.task.families],
            "answer": [item.problem.answer.type.replace("_", " ")],
            "task": [name],
            "instrument": [kind],
            "level": [str(level)],
            "look": [request.look],
        },
        "title": f"{kind}: {facts['design']}" if kind and "design" in facts else name,
        "about": " · ".join(filter(None, about)),
        "picture": picture,
        "overlay": overlay,
        "answer": answer_in_words(item.problem),
        "system": record["system_prompt"],
        "prompt": record["prompt"],
        "solution": "\n".join(step.text for step in item.problem.solution),
        "command": item.command(),
    }
