"""Prompts, assembled from the bundles in tasks/prompts: one phrasing of each layer, by seed."""

import json
import tomllib
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from scenes import Rng
from tasks.core.problem import Problem, Task

MODES = ("answer_only", "answer_and_annotation")
REPLY_BUNDLE = "replies_v1"


class Prompts(NamedTuple):
    variants: dict[str, str]  # by mode
    spec: dict[str, Any]  # what was chosen
    system: str | None


@cache
def _bundle(name: str, task_file: Path | None) -> dict[str, Any]:
    if task_file and name.endswith(".toml"):
        file = task_file.parent / name
    else:
        file = Path(__file__).parent.parent / "prompts" / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8-sig"))


def _entries(task: Task, source: str, layer: str, key: str) -> list[Any]:
    """A layer's list for a key, or its `default` list."""
    table = _bundle(source, task.file if source.endswith(".toml") else None).get(layer, {})
    entries = table.get(key, table.get("default"))
    if not isinstance(entries, list) or not entries:
        raise ValueError(f"the prompt bundle {source} needs a list `{key}` under [{layer}]")
    return entries


def compose(task: Task, problem: Problem, rng: Rng, frame: str) -> Prompts:
    """The prompt for each mode. `rng` is the prompt's own stream, so it knows no answer."""
    layers: dict[str, Any] = {}

    def phrase(source: str, layer: str, key: str) -> str:
        phrasings: list[str] = _entries(task, source, layer, key)
        index = rng.fork(layer, key).below(len(phrasings))
        name = key if layer == "reply" else layer
        layers[name] = {"bundle": source, "key": key, "variant": index}
        return phrasings[index]

    own = _bundle(task.prompts, task.file if task.prompts.endswith(".toml") else None)
    keys = {"scene": task.scene, **problem.prompt_keys, "task": task.objective}
    marked = keys.pop("annotation", task.objective)
    # A system prompt sets the scene and the form of the reply, in place of those layers.
    system = phrase(task.prompts, "system", task.objective) if "system" in own else None
    asked = (
        phrase(task.prompts, *pair) for pair in keys.items() if pair[0] != "scene" or not system
    )
    question = " ".join(asked)
    labels = [*(problem.options or [""])]
    blanks = {"labels": f"{labels[0]} to {labels[-1]}", **problem.prompt_fields}

    def filled(layer: str, key: str) -> str:
        """A choice needs no words of its own for its answer, or for its card."""
        usual = problem.cards and not {key, "default"} & set(own.get(layer, ()))
        words = phrase(REPLY_BUNDLE, layer, "card") if usual else phrase(task.prompts, layer, key)
        return Template(words).safe_substitute(blanks)

    question = Template(question).safe_substitute(blanks)
    fields = {
        "answer": "" if system else filled("answer", task.objective),
        "annotation": filled("annotation", marked),
        "shape": phrase(
            REPLY_BUNDLE, "shape", problem.annotation.type + "_yx" * frame.endswith("_yx")
        ),
        "frame": phrase(REPLY_BUNDLE, "frame", frame),
    }
    example = {
        "answer": None if system else rng.fork("example").choice(_example_answers(task, problem)),
        "annotation": _example_annotation(problem.annotation.type, rng.fork("example place")),
    }
    variants = {}
    for mode, shown in zip(MODES, ({"answer": example["answer"]}, example), strict=True):
        reply = Template(phrase(task.prompts if system else REPLY_BUNDLE, "reply", mode))
        sample = json.dumps(example["annotation"] if system else shown)
        variants[mode] = f"{question}\n{reply.substitute(fields, example=sample)}".strip()
    spec = {
        "prompt_bundle": task.prompts,
        "scene_key": task.scene,
        "task_key": task.objective,
        "layers": layers,
        "example": example,
    }
    return Prompts(variants, spec, system)


def _example_answers(task: Task, problem: Problem) -> list[Any]:
    """Any of them may be right by chance: an example that is never right would be a hint."""
    return list(problem.options or _entries(task, task.prompts, "example", task.objective))


def _example_annotation(kind: str, rng: Rng) -> list[Any]:
    if kind.endswith("_set"):
        return [_example_annotation(kind.removesuffix("_set"), rng) for _ in range(2)]
    x, y = rng.integer(20, 160), rng.integer(20, 160)
    far = [x + rng.integer(60, 160), y + rng.integer(30, 80)]
    shapes: dict[str, list[Any]] = {"bbox": [x, y, *far], "point": [x, y], "segment": [[x, y], far]}
    return shapes[kind]
