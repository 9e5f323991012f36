"""Reward functions with each trainer's own signature. All take the same ground truth."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from graticule.grading.scoring import score

_NEEDED = (
    "format_version",
    "answer_gt",
    "annotation_gt",
    "options",
    "image_size",
    "prompt_mode",
    "coordinate_frame",
    "reward_contract",
)
_PARTS = ("answer", "annotation", "format")


def ground_truth(record: Mapping[str, Any]) -> str:
    """All of a record that scoring needs, as one JSON string."""
    return json.dumps(
        {name: record[name] for name in _NEEDED if name in record}, ensure_ascii=False
    )


def trl_reward(
    prompts: Any = None,
    completions: Sequence[Any] = (),
    *,
    strict: bool | None = None,
    **columns: Any,
) -> list[float]:
    """For TRL's `reward_funcs`. The dataset has the column `ground_truth`."""
    if "ground_truth" not in columns:
        raise ValueError(f"the dataset needs a column ground_truth; it has {', '.join(columns)}")
    pairs = zip(completions, columns["ground_truth"], strict=True)
    return [score(reply, truth, strict=strict)["reward"] for reply, truth in pairs]


def verl_reward(
    data_source: str,
    solution_str: str,
    ground_truth: str,
    extra_info: Any = None,
    *,
    strict: bool | None = None,
    **more: Any,
) -> dict[str, float]:
    """For verl's `custom_reward_function`. Every result has the same keys, as it requires."""
    scores = score(solution_str, ground_truth, strict=strict)
    return {"score": scores["reward"], **{name: scores.get(name, 0.0) for name in _PARTS}}


def easyr1_reward(
    reward_inputs: Sequence[Mapping[str, Any]], *, strict: bool | None = None, **more: Any
) -> list[dict[str, float]]:
    """For EasyR1's `reward_function`, of the batch type."""
    scored = (
        score(each["response"], each["ground_truth"], strict=strict) for each in reward_inputs
    )
    return [
        {"overall": s["reward"], "accuracy": s["answer"], "format": s["format"]} for s in scored
    ]
