"""Prompts, assembled from the bundles in tasks/prompts: one phrasing of each layer, by seed."""

import json
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from scenes import Rng
from tasks.core.problem import Problem, Task

MODES = ("answer_only", "answer_and_annotation")
REPLY_BUNDLE, _INLINE = "replies_v1", "inline"
_FOLDER = Path(__file__).parent.parent / "prompts"


class Prompts(NamedTuple):
    variants: dict[str, str]  # by mode
    spec: dict[str, Any]  # what was chosen
    system: str | None


@cache
def _read(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ValueError(f"the prompt bundle {file} cannot be read: {error}") from None


def _bundle(name: str, task: Task) -> Mapping[str, Any]:
    if name == _INLINE and not isinstance(task.prompts, str):
        return task.prompts
    return _read(task.file.parent / name if name.endswith(".toml") else _FOLDER / f"{name}.toml")


def _entries(task: Task, source: str, layer: str, key: str) -> list[Any]:
    """A layer is a list, or a table of lists by key with perhaps a `default`."""
    entries = _bundle(source, task).get(layer, {})
    if isinstance(entries, Mapping):
        entries = entries.get(key, entries.get("default"))
    if not isinstance(entries, list) or not entries:
        raise ValueError(f"the prompt bundle {source} needs a list for `{key}` in its {layer!r}")
    return entries


def compose(task: Task, problem: Problem, rng: Rng, frame: str, size: tuple[int, int]) -> Prompts:
    """Each mode's prompt, for a picture of `size`. `rng` is its own stream, and knows no answer."""
    layers: dict[str, Any] = {}

    def phrase(source: str, layer: str, key: str) -> str:
        phrasings: list[str] = _entries(task, source, layer, key)
        index = rng.fork(layer, key).below(len(phrasings))
        name = key if layer == "reply" else layer
        layers[name] = {"bundle": source, "key": key, "variant": index}
        return phrasings[index]

    source = task.prompts if isinstance(task.prompts, str) else _INLINE
    own = _bundle(source, task)
    keys = {"scene": task.scene, **problem.prompt_keys, "task": task.objective}
    marked = keys.pop("annotation", task.objective)
    # A system prompt sets the scene and the form of the reply, in place of those layers.
    system = phrase(source, "system", task.objective) if "system" in own else None
    asked = (
        phrase(source, *pair)
        for pair in keys.items()
        if pair[0] != "scene" or ("scene" in own and not system)
    )
    question = " ".join(asked)
    labels = [*(problem.options or [""])]
    blanks = {"labels": f"{labels[0]} to {labels[-1]}", **problem.prompt_fields}

    def filled(layer: str, key: str) -> str:
        """A choice needs no words of its own for its answer, or for its card."""
        given = own.get(layer, {})
        usual = problem.cards and isinstance(given, Mapping) and not {key, "default"} & set(given)
        words = phrase(REPLY_BUNDLE, layer, "card") if usual else phrase(source, layer, key)
        return Template(words).safe_substitute(blanks)

    question = Template(question).safe_substitute(blanks)
    fields = {
        "answer": "" if system else filled("answer", task.objective),
        "annotation": filled("annotation", marked),
        "shape": phrase(
            REPLY_BUNDLE, "shape", problem.annotation.type + "_yx" * frame.endswith("_yx")
        ),
        "frame": Template(phrase(REPLY_BUNDLE, "frame", frame)).substitute(
            width=size[0], height=size[1]
        ),
    }
    # Any example may be right by chance: one that is never right would be a hint.
    answers = (
        [None] if system else problem.options or _entries(task, source, "example", task.objective)
    )
    example = {
        "answer": rng.fork("example").choice(list(answers)),
        "annotation": _example_annotation(problem.annotation.type, rng.fork("example place")),
    }
    variants = {}
    for mode, shown in zip(MODES, ({"answer": example["answer"]}, example), strict=True):
        reply = Template(phrase(source if system else REPLY_BUNDLE, "reply", mode))
        sample = json.dumps(example["annotation"] if system else shown)
        variants[mode] = f"{question}\n{reply.substitute(fields, example=sample)}".strip()
    spec = {
        "prompt_bundle": source,
        "scene_key": task.scene,
        "task_key": task.objective,
        "layers": layers,
        "example": example,
    }
    return Prompts(variants, spec, system)


def _example_annotation(kind: str, rng: Rng) -> list[Any]:
    if kind.endswith("_set"):
        return [_example_annotation(kind.removesuffix("_set"), rng) for _ in range(2)]
    x, y = rng.integer(20, 160), rng.integer(20, 160)
    far = [x + rng.integer(60, 160), y + rng.integer(30, 80)]
    shapes: dict[str, list[Any]] = {"bbox": [x, y, *far], "point": [x, y], "segment": [[x, y], far]}
    return shapes[kind]
