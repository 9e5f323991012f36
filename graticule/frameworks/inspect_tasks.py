"""Tasks and a scorer for Inspect AI. Every run of Inspect imports this, so it draws nothing."""

import json
import logging
import math
from typing import Any

from graticule.extras import extra
from graticule.frameworks import selection
from graticule.grading import explain
from graticule.grading.rewards import ground_truth
from graticule.instance import zoom_terms
from graticule.instance.zoom_tool import ZoomTool, as_png, data_url, from_url

extra("inspect_ai", "inspect", "Inspect AI")

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import Generate, Solver, TaskState, solver
from inspect_ai.tool import ToolDef, ToolParams

# Inspect wants the same keys in every score, and leaves a NaN out of its metrics.
SCORES = (
    "reward",
    "answer",
    "annotation",
    "format",
    "type",
    "unit",
    "reading",
    "strict",
    "loose",
    "confidence_correct",
    "confidence_wrong",
)
_ABOUT = ("task", "domain", "level", "look", "group_id", "file_name", "request")


@scorer(metrics={name: [mean(), stderr()] for name in SCORES})
def grade(
    strict: bool | None = None, annotation_weight: float = 0.5, format_weight: float = 0.0
) -> Scorer:
    """`graticule.score`, for samples whose target is a record or its `ground_truth`, as JSON."""
    rubric: dict[str, Any] = {
        "strict": strict,
        "annotation_weight": annotation_weight,
        "format_weight": format_weight,
    }

    async def score(state: TaskState, target: Target) -> Score:
        output = state.output
        ending = output.stop_reason if output.choices else None
        graded = explain(output.completion, target.text, finish_reason=ending, **rubric)
        scores = selection.applicable(graded.scores, json.loads(target.text))
        value = dict.fromkeys(SCORES, math.nan) | scores
        return Score(value=value, answer=graded.answer, explanation=graded.reason)

    return score


@solver
def ask() -> Solver:
    """Asks the model, with the zoom tool where a sample's target offers it."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        if not json.loads(state.target.text).get("zoom"):
            return await generate(state)
        picture = next(part for part in state.user_prompt.content if part.type == "image")
        tool = ZoomTool(state.target.text, from_url(picture.image))
        state.tools = [_zoom(tool)]
        for _ in range(tool.limit + 2):  # a call that Inspect itself refuses never reaches the tool
            state.tool_choice = "auto" if tool.calls < tool.limit else "none"
            state = await generate(state, tool_calls="single")
            if not state.output.message.tool_calls:
                break
        state.metadata["zooms"] = tool.calls
        return state

    return solve


def _zoom(tool: ZoomTool) -> Any:
    async def zoom(bbox_2d: list[float], label: str = "", img_idx: int = 0) -> list[Any]:
        text, image = tool({"bbox_2d": bbox_2d, "img_idx": img_idx})
        shown = [ContentImage(image=data_url(as_png(image)))] if image else []
        return [ContentText(text=text), *shown]

    parameters = ToolParams.model_validate(zoom_terms.SCHEMA["function"]["parameters"])
    return ToolDef(zoom, zoom_terms.NAME, zoom_terms.DESCRIPTION, parameters).as_tool()


@task
def tasks(
    tasks: str | list[str] | None = None,
    dataset: str | None = None,
    count: int | None = None,
    **options: Any,
) -> Task:
    """Any of our tasks, a dataset or a photo set. `options` are a mixture's and the scorer's."""
    rubric = _rubric(options)
    return _task(selection.select(tasks=tasks, dataset=dataset, count=count, **options), rubric)


@task
def analog_instrument(photos: str | None = None, count: int | None = None, **options: Any) -> Task:
    """Read the instruments of a photo set, or without one generated ones in the photo look."""
    rubric = {"strict": False} | _rubric(options)  # its specification's
    chosen = selection.instruments(photos=photos, count=count, **options)
    if photos is None:
        logging.getLogger(__name__).warning("Graticule serves %s.", chosen.description)
    return _task(chosen, rubric)


def _rubric(options: dict[str, Any]) -> dict[str, Any]:
    """Takes the scorer's arguments out of a task's."""
    names = ("strict", "annotation_weight", "format_weight")
    return {name: options.pop(name) for name in names if name in options}


def _task(chosen: selection.Selection, rubric: dict[str, Any]) -> Task:
    samples, metrics = [], {}
    for record, url in chosen:
        for name in selection.score_names(record, rubric):
            metrics[name] = [mean(), stderr()]
        samples.append(_sample(record, url))
    if len({sample.metadata["task"] for sample in samples}) > 1:
        metrics["reward"].append(grouped(mean(), "task", all=False))
    dataset = MemoryDataset(samples, name=chosen.description)
    return Task(dataset=dataset, solver=ask(), scorer=grade(**rubric), metrics=metrics)


def _sample(record: dict[str, Any], url: str) -> Sample:
    content = [ContentImage(image=url), ContentText(text=record["prompt"])]
    system = [ChatMessageSystem(content=record["system_prompt"])] if record["system_prompt"] else []
    return Sample(
        id=record["instance_id"],
        input=[*system, ChatMessageUser(content=content)],
        target=ground_truth(record),
        metadata={name: record[name] for name in _ABOUT if name in record},
    )
