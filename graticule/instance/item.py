"""One instance of a task: its meaning, its settled style, and what is made from them."""

import json
import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cached_property, partial, wraps
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from graticule.authoring import Problem, Task, plural, prompts, registry
from graticule.authoring.params import read_params
from graticule.collecting import uncollected
from graticule.instance import backgrounds
from graticule.instance.contracts import reward_contract
from graticule.instance.panels import budgeted, staged, which_panel
from graticule.instance.request import FORMAT_VERSION, Request, digest
from graticule.instance.solutions import worked
from graticule.instance.style import MAX_STYLES, settle, sizing
from graticule.instance.zoom_terms import offer, within, zoom_pixels
from scenegraph import Box, Scene
from scenes import Rng
from scenes.reading.projection import project_map

if TYPE_CHECKING:
    import PIL.Image

    from graticule.instance.grounding import Grounding

T = TypeVar("T")


class IllegibleError(ValueError):
    """The evidence cannot be read.

    `least_scale` is the smallest scale that works, if any does, and `least_pixels` the smallest
    `max_pixels`, if that is what is too small.
    """

    def __init__(
        self, message: str, least_scale: float | None = None, least_pixels: int | None = None
    ) -> None:
        super().__init__(message)
        self.least_scale, self.least_pixels = least_scale, least_pixels


class Twins(NamedTuple):
    """An instance, the same problem in another style, and another answer in the same style."""

    original: "Item"
    style: "Item"
    counterfactual: "Item | None"  # None when the task says that none makes sense


def _blaming(method: Callable[["Item"], T]) -> Callable[["Item"], T]:
    """For a method that follows a task's roles or wording, which may be mistaken."""

    @wraps(method)
    def blaming(self: "Item") -> T:
        with self.task.blamed():
            return method(self)

    return blaming


class Item:
    """A problem, drawn in a style that passed the evidence check. Make one with `generate`."""

    @uncollected
    def __init__(
        self, request: Request, task: Task | None = None, _sampled: Problem | None = None
    ) -> None:
        self.task = task or registry.find(request.task)
        self.request = replace(request, params=read_params(request.params, self.task.params))
        self.problem, *partners = self._problems(_sampled)
        if request.backgrounds:
            backgrounds.in_folder(request.backgrounds)  # whose faults are not the task's
        self._staged = [staged(one, self.request, self.task) for one in (self.problem, *partners)]
        if request.zooms:  # the tool stands in for a compact layout
            self._settle(replace(request, max_pixels=None))
        if not request.zooms or not (self.legible or request.twin or request.panels > 1):
            self._settle(request)
        if not (self.legible or request.allow_illegible):
            raise self._too_small()

    def _settle(self, styling: Request) -> None:
        """Choose a style, size the picture, and see whether it can be read, with zooms or none."""
        with self.task.blamed():
            self._look, self._verdict, self._redraws, *_ = settle(styling, *self._staged)
        if faults := self._verdict.faults():
            name = self.task.id if self.task.is_ours else f"{self.task.place}: {self.task.id}"
            raise IllegibleError(
                f"{name}, seed {styling.seed}: the evidence cannot be read in any of "
                f"{MAX_STYLES} styles. In the last, {faults[0]}."
            )
        request = budgeted(self.request)
        self.scale, self._size = sizing(request, self._look.scene)  # less, under a pixel budget
        vars(self).pop("scene", None)
        self.legible, self._zoom_boxes = not self._verdict.faults(self.scale), list[Box]()
        if request.zooms and not self.legible:
            from graticule.instance.zooming import plan

            needed = self._verdict.least_scale / self.scale
            self._zoom_boxes = plan(self.scene, self.problem.all_evidence, needed, request)
            self.legible = bool(self._zoom_boxes)

    def _too_small(self) -> IllegibleError:
        request, least = budgeted(self.request), self._verdict.least_scale
        asked, enough, pixels = f"scale {request.scale:g}", f"{least:g}", None
        if self.scale < request.scale:
            unlimited = replace(request, scale=least + 0.005, max_pixels=None)
            pixels = math.prod(sizing(unlimited, self._look.scene)[1])
            asked, enough = f"max_pixels {request.max_pixels}", f"{pixels}"
        asked += f" with {plural(request.zooms, 'zoom')}" if request.zooms else ""
        return IllegibleError(
            f"{asked} is too small to read {self.task.id}, seed {request.seed}: "
            f"{self._verdict.faults(self.scale)[0]}. The smallest that works "
            f"{'with no zoom ' if request.zooms else ''}is {enough}; "
            "allow_illegible (--allow-illegible) draws it anyway.",
            least,
            pixels,
        )

    def _problems(self, sampled: Problem | None) -> list[Problem]:
        """This instance's problem, then that of any twin which must share its style."""
        task, request = self.task, self.request
        problem = partial(
            task.problem, request.seed, request.level, request.params, designs=request.designs
        )
        original = sampled or problem()
        if request.twin != "counterfactual" and (request.twin != "original" or task.no_twin):
            return [original]
        changed = problem(counterfactual=True)
        if changed.answer == original.answer:
            raise ValueError(
                f"{task.place}: {task.id} has no counterfactual twin: its answer does not change. "
                "Pass the value that decides it through rng.vary, or give no_twin='the reason'."
            )
        return [changed, original] if request.twin == "counterfactual" else [original, changed]

    def twins(self) -> Twins:
        """This instance's group. The original keeps its style, unless that fails the twin."""

        member = self._asked_again
        changed = None if self.task.no_twin else member(twin="counterfactual")
        return Twins(member(twin="original"), member(twin="style"), changed)

    def _asked_again(self, **changes: Any) -> "Item":
        """Under changes that leave the original problem alone, which is not sampled again."""
        sampled = None if self.request.twin == "counterfactual" else self.problem
        return Item(replace(self.request, **changes), self.task, sampled)

    @property
    def has_solution(self) -> bool:
        return bool(self.problem.solution or self.request.grounding)

    @_blaming
    def solution(self) -> dict[str, Any]:
        """Worked steps, each with its nodes' addresses and boxes, and a reply that scores 1.

        Where the picture cannot be read without them, "zooms" has the tool's arguments for each
        call that goes before the reply.
        """
        if self.request.grounding:
            return {"steps": [], "reply": self._grounding.reply()}
        if not self.problem.solution:
            raise ValueError(f"{self.task.id} gives no worked solution")
        calls = {"zooms": self._zoom_calls} if self._zoom_boxes else {}
        return worked(self.problem, self.scene, self.request) | calls

    @property
    def _zoom_calls(self) -> list[dict[str, Any]]:
        from graticule.instance.zooming import calls

        return calls(self._zoom_boxes, self.request, self.scene.pixel_size())

    def zoom(self, box: Sequence[float], pixels: int | None = None) -> "PIL.Image.Image":
        """A box of `image()`, drawn again from the graph in the same look, at about `pixels`.

        By default that is the picture's own area or 262,144 if more, but at most `max_pixels`.
        What lies outside the picture is cut off the box.
        """
        from graticule.instance.zooming import drawn

        size = self.scene.pixel_size()
        pixels = zoom_pixels(size, self.request.max_pixels) if pixels is None else pixels
        return drawn(self.scene, Box(*within(box, size)), pixels)

    @property
    def suffix(self) -> str:
        """Of the kind of file that suits its look."""
        return ".jpg" if self.request.look == "photo" else ".png"

    def command(self) -> str:
        """The shell command that draws it again."""
        return self.request.command(registry.name_of(self.task), f"figure{self.suffix}")

    def __repr__(self) -> str:
        return f"<Item {self.task.id} seed={self.request.seed}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Item, (self.request,)

    @cached_property
    def scene(self) -> Scene:
        """The placed graph, in pixels of the final image."""
        scene = self._look.scene
        same = self.scale == 1 and self._size == scene.size
        return scene if same else scene.scaled(self.scale, self._size)

    @property
    def _page(self) -> Scene:
        """The placed graph before any camera or scale."""
        return self._look.page

    @cached_property
    def _prompts(self) -> prompts.Prompts:
        rng = Rng(self.request.seed, self.task.id, "prompt")
        request, size = self.request, self._size
        if request.grounding:
            composed = self._grounding.prompts(rng)
        else:
            composed = prompts.compose(
                self.task, self.problem, rng, request.frame, size, request.reply_format
            )
        first = [offer(request.zooms, request.frame, size)] if request.zooms else []
        first += [which_panel(request)] if request.panels > 1 else []
        return composed.under(request.system_prompt, first)

    @cached_property
    def _grounding(self) -> "Grounding":
        from graticule.instance.grounding import Grounding

        return Grounding.of(self.scene, self.task, self.request)

    @property
    def _program(self) -> dict[str, Any]:
        return {
            "query_id": self.request.grounding or "single",
            "program_signature": self.task.program_signature,
            "reasoning_families": list(self.task.families),
        }

    def _grading(self) -> dict[str, Any]:
        """The fields that scoring needs."""
        annotation, answer = self.problem.annotation, self.problem.answer
        asking = {
            "image_size": list(self.scene.pixel_size()),
            "prompt_mode": self.request.mode,
            "coordinate_frame": self.request.frame,
            "reply_format": self.request.reply_format,
        }
        if self.request.grounding:
            return asking | self._grounding.truth()
        return asking | {
            "options": self.problem.options,
            "answer_gt": answer.as_json(),
            "annotation_gt": {"type": annotation.type, "value": annotation.project(self.scene)},
            "reward_contract": reward_contract(answer, annotation.type, self.request.frame),
        }

    @cached_property
    def instance_id(self) -> str:
        # A user's pictures count by their content, and not by where they are kept.
        fields = self.request.as_json() | {"backgrounds": self.asset, "layout": "compact"}
        if not self._look.compact:  # the layout counts as drawn, however it was asked for
            del fields["layout"]
        return digest(fields, self.task.version)

    @property
    def asset(self) -> str | None:
        """The name and the hash of the user's picture that it uses, if any."""
        used = self._look.background
        return (
            f"{used.name} sha256:{used.sha256}"
            if isinstance(used, backgrounds.Background)
            else None
        )

    @_blaming
    def record(self) -> dict[str, Any]:
        """What a trainer needs, ready for JSON: enough to score a reply and to make it again."""
        task, request = self.task, self.request
        return {
            "format_version": FORMAT_VERSION,
            "instance_id": self.instance_id,
            "problem_id": digest(task.id, task.identity(self.problem)),
            "group_id": digest(task.id, task.version, *request.meaning),
            "task": task.id,
            "task_version": task.version,
            "domain": task.domain,
            "scene_id": task.scene,
            **self._program,
            "instance_seed": request.seed,
            "style_seed": request.style_seed,
            "level": self.problem.level,
            "look": request.look,
            "scale": self.scale,
            "asset": self.asset,
            "twin": request.twin,
            "legible": self.legible,
            "params": dict(request.params),
            "request": request.as_json(),
            "system_prompt": self._prompts.system,
            "prompt": self._prompts.variants[request.mode],
            "prompt_variants": dict(self._prompts.variants),
            "zoom": {"calls": request.zooms, "needed": self._zoom_calls} if request.zooms else None,
            **self._grading(),
        }

    @_blaming
    def trace(self) -> dict[str, Any]:
        """How the instance was made and where its parts lie, ready for JSON."""
        grading = self._grading()
        # Through JSON, so that the caller gets plain values of their own.
        query_spec, style, facts = json.loads(
            json.dumps(
                (self._prompts.spec, self._look.theme.spec | self._look.spec, self.problem.facts)
            )
        )
        return {
            "format_version": FORMAT_VERSION,
            "instance_id": self.instance_id,
            "query_spec": {**self._program, **query_spec},
            "render_spec": {
                "style_seed": self.request.style_seed,
                "style_redraws": self._redraws,
                "layout": "compact" if self._look.compact else "roomy",
                "least_scale": self._verdict.least_scale,
                **style,
            },
            "execution_trace": facts,
            "render_map": project_map(self.problem.full_render_map, self.scene),
            "projected_annotation": dict(grading["annotation_gt"]),
            "verifier_payload": grading,
        }

    def image(self) -> "PIL.Image.Image":
        return self.scene.image()

    def png(self) -> bytes:
        return self.scene.png()

    def jpeg(self) -> bytes:
        """For the photo look, this is the picture itself, and `image` is what it decodes to."""
        return self.scene.jpeg()

    def svg(self) -> str:
        return self.scene.svg()

    def pdf(self) -> bytes:
        return self.scene.pdf()

    def _repr_png_(self) -> bytes:
        return self.png()
