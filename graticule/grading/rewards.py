"""Reward functions with each trainer's own signature. All take the same ground truth.

They reward only a marked final answer. A rollout that is cut off while thinking may have no tag to
show that, and its passing remarks must earn nothing. `marked=False` reads prose, as `score` does.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from graticule.grading.scoring import score
from graticule.grading.shapes import replies_in

_NEEDED = (
    "format_version",
    "answer_gt",
    "annotation_gt",
    "options",
    "image_size",
    "prompt_mode",
    "coordinate_frame",
    "reward_contract",
    "reply_format",
)
_FOR_ZOOM = ("zoom", "request", "task_version", "asset")
_PARTS = ("answer", "annotation", "format")


def ground_truth(record: Mapping[str, Any]) -> str:
    """All of a record that scoring needs, and that any zoom tool does, as one JSON string."""
    names = (*_NEEDED, *_FOR_ZOOM) if record.get("zoom") else _NEEDED
    return json.dumps({name: record[name] for name in names if name in record}, ensure_ascii=False)


def _scores(
    reply: Any, truth: str, strict: bool | None, marked: bool, format_weight: float
) -> dict[str, float]:
    """A trainer that hands over something unknown would otherwise learn from nothing but zeros."""
    if len(found := replies_in(reply)) != 1:
        raise ValueError(f"a completion must be one reply, and this holds {len(found)}")
    return score(found[0], truth, strict=strict, marked=marked, format_weight=format_weight)


def trl_reward(
    prompts: Any = None,
    completions: Sequence[Any] = (),
    *,
    strict: bool | None = None,
    marked: bool = True,
    format_weight: float = 0.0,
    **columns: Any,
) -> list[float]:
    """For TRL's `reward_funcs`. The dataset has the column `ground_truth`."""
    return [
        scores["reward"]
        for scores in trl_scores(completions, columns, strict, marked, format_weight)
    ]


def trl_scores(
    completions: Sequence[Any],
    columns: Mapping[str, Any],
    strict: bool | None = None,
    marked: bool = True,
    format_weight: float = 0.0,
) -> list[dict[str, float]]:
    if "ground_truth" not in columns:
        raise ValueError(f"the dataset needs a column ground_truth; it has {', '.join(columns)}")
    pairs = zip(completions, columns["ground_truth"], strict=True)
    return [_scores(reply, truth, strict, marked, format_weight) for reply, truth in pairs]


def verl_reward(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Any = None,
    *,
    strict: bool | None = None,
    marked: bool = True,
    format_weight: float = 0.0,
    **more: Any,
) -> dict[str, float]:
    """For verl's `custom_reward_function`. Every result has the same keys, as it requires."""
    scores = _scores(solution_str, ground_truth, strict, marked, format_weight)
    return {"score": scores["reward"], **{name: scores.get(name, 0.0) for name in _PARTS}}


def easyr1_reward(
    reward_inputs: Sequence[Mapping[str, Any]],
    *,
    strict: bool | None = None,
    marked: bool = True,
    format_weight: float = 0.0,
    **more: Any,
) -> list[dict[str, float]]:
    """For EasyR1's `reward_function`, of the batch type."""
    scored = (
        _scores(row["response"], row["ground_truth"], strict, marked, format_weight)
        for row in reward_inputs
    )
    return [
        {"overall": s["reward"], "accuracy": s["answer"], "format": s["format"]} for s in scored
    ]
