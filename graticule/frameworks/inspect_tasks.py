"""Tasks and a scorer for Inspect AI. Every run of Inspect imports this, so it draws nothing."""

import json
import logging
import math
from typing import Any

from graticule.extras import extra
from graticule.frameworks import selection
from graticule.grading import explain
from graticule.grading.rewards import ground_truth

extra("inspect_ai", "inspect", "Inspect AI")

from inspect_ai import Task, task
from inspect_ai.dataset import MemoryDataset, Sample
from inspect_ai.model import ChatMessageSystem, ChatMessageUser, ContentImage, ContentText
from inspect_ai.scorer import Score, Scorer, Target, grouped, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate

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
    return Task(dataset=dataset, solver=generate(), scorer=grade(**rubric), metrics=metrics)


def _sample(record: dict[str, Any], url: str) -> Sample:
    content = [ContentImage(image=url), ContentText(text=record["prompt"])]
    system = [ChatMessageSystem(content=record["system_prompt"])] if record["system_prompt"] else []
    return Sample(
        id=record["instance_id"],
        input=[*system, ChatMessageUser(content=content)],
        target=ground_truth(record),
        metadata={name: record[name] for name in _ABOUT if name in record},
    )
