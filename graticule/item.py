"""One instance of a task: its meaning, its settled style, and what is made from them."""

import json
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

import PIL.Image

from graticule.request import FORMAT_VERSION, Request, digest
from scenegraph import Scene
from scenes import Rng, Theme, page
from tasks import registry
from tasks.core import Problem, Task, evidence, prompts
from tasks.core.params import read_params
from tasks.core.projection import project_map

MAX_STYLES = 12  # how many styles an instance may try before its evidence counts as unshowable


class IllegibleError(ValueError):
    """The evidence cannot be read. `least_scale` is the smallest scale that works, if any does."""

    def __init__(self, message: str, least_scale: float | None = None) -> None:
        super().__init__(message)
        self.least_scale = least_scale


class Item:
    """A problem, drawn in a style that passed the evidence check. Make one with `generate`."""

    def __init__(self, request: Request, task: Task | None = None) -> None:
        self.task = task or registry.find(request.task)
        self.request = replace(request, params=read_params(request.params, self.task.params))
        meaning = Rng(request.seed, self.task.id, "meaning")
        self.problem: Problem = self.task.sample(meaning, self.request.params)
        self._settle_style()
        faults = self._verdict.faults(request.scale)
        self.legible = not faults
        if faults and not request.allow_illegible:
            raise IllegibleError(
                f"scale {request.scale:g} is too small to read: {faults[0]}. The smallest that "
                f"works is {self._verdict.least_scale:g}; allow_illegible (--allow-illegible) "
                "draws it anyway.",
                self._verdict.least_scale,
            )

    def _settle_style(self) -> None:
        """Redraw the style, never the meaning, so that the check cannot skew the answers."""
        assert self.request.style_seed is not None
        for attempt in range(MAX_STYLES):
            self._theme = Theme(Rng(self.request.style_seed, self.task.id, "style", attempt))
            self._page = page(self.problem.figure, self._theme)
            self._verdict = evidence.check(self.problem.all_evidence, self._page)
            self._redraws = attempt
            if not self._verdict.faults():
                return
        raise IllegibleError(
            f"{self.task.id}, seed {self.request.seed}: the evidence cannot be read in any of "
            f"{MAX_STYLES} styles. In the last, {self._verdict.faults()[0]}."
        )

    def __repr__(self) -> str:
        return f"<Item {self.task.id} seed={self.request.seed}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Item, (self.request,)

    @cached_property
    def scene(self) -> Scene:
        """The placed graph, in pixels of the final image."""
        return self._page if self.request.scale == 1 else self._page.scaled(self.request.scale)

    @cached_property
    def _prompts(self) -> prompts.Prompts:
        rng = Rng(self.request.seed, self.task.id, "prompt")
        return prompts.compose(self.task, self.problem, rng, self.request.frame)

    def _grading(self) -> dict[str, Any]:
        """The fields that scoring needs."""
        annotation, answer = self.problem.annotation, self.problem.answer
        measure = "iou" if annotation.type.startswith("bbox") else "distance"
        return {
            "image_size": list(self.scene.pixel_size()),
            "prompt_mode": self.request.mode,
            "coordinate_frame": self.request.frame,
            "options": self.problem.options,
            "answer_gt": answer.as_json(),
            "annotation_gt": {"type": annotation.type, "value": annotation.project(self.scene)},
            "reward_contract": {
                "reward_contract_version": "v0",
                "answer": {"id": "answer_exact_match_v0", "type": answer.type},
                "annotation": {
                    "id": f"{annotation.type}_soft_{measure}_v0",
                    "type": annotation.type,
                },
            },
        }

    @cached_property
    def instance_id(self) -> str:
        return digest(self.request.as_json(), self.task.version)

    def record(self) -> dict[str, Any]:
        """What a trainer needs, ready for JSON: enough to score a reply and to make it again."""
        task, request = self.task, self.request
        return {
            "format_version": FORMAT_VERSION,
            "instance_id": self.instance_id,
            "problem_id": digest(task.id, self.problem.facts),
            "group_id": digest(task.id, task.version, request.seed, request.level, request.params),
            "task": task.id,
            "task_version": task.version,
            "domain": task.domain,
            "scene_id": task.scene,
            "query_id": "single",
            "instance_seed": request.seed,
            "style_seed": request.style_seed,
            "level": request.level,
            "look": request.look,
            "scale": request.scale,
            "legible": self.legible,
            "params": dict(request.params),
            "request": request.as_json(),
            "system_prompt": None,
            "prompt": self._prompts.variants[request.mode],
            "prompt_variants": dict(self._prompts.variants),
            **self._grading(),
        }

    def trace(self) -> dict[str, Any]:
        """How the instance was made and where its parts lie, ready for JSON."""
        grading = self._grading()
        # Through JSON, so that the caller gets plain values of their own.
        query_spec, style, facts = json.loads(
            json.dumps((self._prompts.spec, self._theme.spec, self.problem.facts))
        )
        return {
            "format_version": FORMAT_VERSION,
            "instance_id": self.instance_id,
            "query_spec": {"query_id": "single", **query_spec},
            "render_spec": {
                "style_seed": self.request.style_seed,
                "style_redraws": self._redraws,
                "least_scale": self._verdict.least_scale,
                **style,
            },
            "execution_trace": facts,
            "render_map": project_map(self.problem.full_render_map, self.scene),
            "projected_annotation": dict(grading["annotation_gt"]),
            "verifier_payload": grading,
        }

    def image(self) -> PIL.Image.Image:
        return self.scene.image()

    def png(self) -> bytes:
        return self.scene.png()

    def svg(self) -> str:
        return self.scene.svg()

    def pdf(self) -> bytes:
        return self.scene.pdf()

    def _repr_png_(self) -> bytes:
        return self.png()


def task_ids() -> list[str]:
    """The id of every task."""
    return list(registry.all_tasks())


def generate(
    task: str | Task,
    seed: int,
    *,
    style_seed: int | None = None,
    level: int | None = None,
    look: str = "clean",
    scale: float = 1.0,
    mode: str = "answer_only",
    params: Mapping[str, Any] | None = None,
    frame: str = "pixels",
    allow_illegible: bool = False,
) -> Item:
    """One instance of a task. `seed` fixes its meaning and prompt, and `style_seed` its appearance.

    `params` pins parts of the meaning. `frame` is the coordinate frame that the prompt asks for.
    A `scale` too small to read raises `IllegibleError`, unless `allow_illegible` is set.
    """
    found = task if isinstance(task, Task) else registry.find(task)
    pins = {} if params is None else params
    request = Request(
        found.id, seed, style_seed, level, look, scale, mode, pins, frame, allow_illegible
    )
    return Item(request, found)


def replay(record: Mapping[str, Any]) -> Item:
    """The instance that a record, or a row of a dataset, describes."""
    if record.get("format_version", 0) > FORMAT_VERSION:
        raise ValueError(f"the record has format {record['format_version']}; upgrade Graticule")
    if "request" not in record:
        raise ValueError("the record has no 'request', so Graticule did not generate it")
    stored = record["request"]
    item = Item(Request(**(json.loads(stored) if isinstance(stored, str) else stored)))
    if record.get("task_version") != item.task.version:
        raise ValueError(
            f"the record is from version {record.get('task_version')} of {item.task.id}, "
            f"and this Graticule has version {item.task.version}"
        )
    return item
