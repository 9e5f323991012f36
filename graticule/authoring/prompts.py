"""Prompts, assembled from a task's bundle: one phrasing of each layer, by seed."""

import json
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Template
from typing import Any, NamedTuple

from graticule.authoring.params import suggestion
from graticule.authoring.problem import Problem, Task
from graticule.authoring.replies import written
from scenes import Rng

MODES = ("answer_only", "answer_and_annotation")
REPLY_BUNDLE = "replies_v1"
_REPLY_FILE = Path(__file__).with_name(f"{REPLY_BUNDLE}.toml")


class Prompts(NamedTuple):
    variants: dict[str, str]  # by mode
    spec: dict[str, Any]  # what was chosen
    system: str | None

    def under(self, system: str | None, first: Sequence[str] = ()) -> "Prompts":
        """With some lines ahead of each, and a user's system prompt unless that is None.

        A task's own says how to reply, so it is then kept in the prompt.
        """
        if system is not None and self.system:
            first = [self.system, *first]
        variants = {mode: "\n".join([*first, text]) for mode, text in self.variants.items()}
        return Prompts(variants, self.spec, self.system if system is None else system or None)


@cache
def _read(file: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ValueError(f"the prompt bundle {file} cannot be read: {error}") from None


def asking(*questions: str, **layers: Any) -> dict[str, Any]:
    """A task's wording: phrasings of its question, and any other layers by name.

    `answer` says what to reply with, `annotation` what to mark, and `example` lists answers for the
    prompt's example. A shared kind of question has its own words for all three.
    """
    lists = {name: [words] if isinstance(words, str) else words for name, words in layers.items()}
    return {"task": [*questions], **lists}


def _own_name(task: Task) -> str:
    if isinstance(task.prompts, str):
        return Path(task.prompts).stem
    return f"{task.domain}_{task.scene}_v{task.version}"


def _bundle(name: str, task: Task) -> Mapping[str, Any]:
    if name == REPLY_BUNDLE:
        return _read(_REPLY_FILE)
    return _read(task.file.parent / task.prompts) if isinstance(task.prompts, str) else task.prompts


def _entries(task: Task, source: str, layer: str, key: str) -> list[Any]:
    """A layer is a list, or a table of lists by key with perhaps a `default`."""
    entries = _bundle(source, task).get(layer, {})
    if isinstance(entries, Mapping):
        entries = entries.get(key, entries.get("default"))
    if isinstance(entries, str) or not isinstance(entries, Sequence) or not entries:
        raise ValueError(f"the prompt bundle {source} needs a list for `{key}` in its {layer!r}")
    return [*entries]


def shared(layer: str, key: str) -> list[str]:
    """The phrasings of something that every task says alike."""
    return [*_read(Path(__file__).with_name(f"{REPLY_BUNDLE}.toml"))[layer][key]]


def compose(
    task: Task,
    problem: Problem,
    rng: Rng,
    frame: str,
    size: tuple[int, int],
    reply_format: str = "json",
) -> Prompts:
    """Each mode's prompt, for a picture of `size`. `rng` is its own stream, and knows no answer."""
    layers: dict[str, Any] = {}

    def phrase(source: str, layer: str, key: str) -> str:
        phrasings: list[str] = _entries(task, source, layer, key)
        index = rng.fork(layer, key).below(len(phrasings))
        name = key if key in MODES else layer
        layers[name] = {"bundle": source, "key": key, "variant": index}
        return phrasings[index]

    source = _own_name(task)
    bundle = _bundle(source, task)
    keys = {"scene": task.scene, **problem.prompt_keys, "task": task.objective}
    marked = keys.pop("annotation", task.objective)
    # A system prompt sets the scene and the form of a JSON reply, in place of those layers.
    has_system = "system" in bundle and reply_format == "json"
    system = phrase(source, "system", task.objective) if has_system else None
    asked = (
        phrase(source, *pair)
        for pair in keys.items()
        if pair[0] != "scene" or ("scene" in bundle and not system)
    )
    question = " ".join(asked)
    stated = {*Template(question).get_identifiers(), *keys}
    if unstated := [name for name in problem.given if name not in stated]:
        raise ValueError(f"the question is given {unstated[0]}, so its prompt needs ${unstated[0]}")
    labels = [*(problem.options or [""])]
    blanks = {"labels": f"{labels[0]} to {labels[-1]}", **problem.prompt_fields}

    def origin(layer: str, key: str) -> tuple[str, str, str]:
        """A choice or a shared kind needs no words of its own for its answer and its annotation."""
        entries, kind = bundle.get(layer, {}), "card" if problem.cards else problem.kind
        lacking = isinstance(entries, Mapping) and not {key, "default"} & set(entries)
        return (REPLY_BUNDLE, layer, kind) if kind and lacking else (source, layer, key)

    def filled(layer: str, key: str) -> str:
        return _filled(phrase(*origin(layer, key)), blanks)

    question = _filled(question, blanks)
    if problem.answer.is_object and not system:  # a box or a tag holds only its reading
        question += " " + filled("besides", task.objective)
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
    examples = origin("example", task.objective)
    answers = [None] if system else problem.options or _entries(task, *examples)
    example = {
        "answer": rng.fork("example").choice(list(answers)),
        "annotation": example_annotation(problem.annotation.type, rng.fork("example place")),
    }
    variants, form = {}, "reply" if reply_format == "json" else reply_format
    for mode, place in zip(MODES, (None, example["annotation"]), strict=True):
        reply = Template(phrase(source if system else REPLY_BUNDLE, form, mode))
        sample = json.dumps(place) if system else written(reply_format, example["answer"], place)
        variants[mode] = f"{question}\n{reply.substitute(fields, example=sample)}".strip()
    spec = {
        "prompt_bundle": source,
        "scene_key": task.scene,
        "task_key": task.objective,
        "layers": layers,
        "example": example,
    }
    return Prompts(variants, spec, system)


def _filled(phrasing: str, blanks: Mapping[str, Any]) -> str:
    """One or two letters after a dollar sign are taken for mathematics, and left."""
    template = Template(phrasing)
    for name in template.get_identifiers():
        if len(name) > 2 and name not in blanks:
            raise ValueError(f"nothing fills ${name} in the prompt; {suggestion(name, blanks)}")
    return template.safe_substitute(blanks)


def example_annotation(kind: str, rng: Rng) -> list[Any]:
    if kind.endswith("_set"):
        return [example_annotation(kind.removesuffix("_set"), rng) for _ in range(2)]
    x, y = rng.integer(20, 160), rng.integer(20, 160)
    far = [x + rng.integer(60, 160), y + rng.integer(30, 80)]
    shapes: dict[str, list[Any]] = {"bbox": [x, y, *far], "point": [x, y], "segment": [[x, y], far]}
    return shapes[kind]
