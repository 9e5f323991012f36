"""The rows that each trainer reads. All carry the same `ground_truth`."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from graticule.grading.rewards import ground_truth

Row = dict[str, Any]
Record = Mapping[str, Any]

_TEXT_MESSAGES = [{"role": "string", "content": "string"}]
_MESSAGES = [{"role": "string", "content": [{"type": "string", "text": "string"}]}]
_ABOUT = {"instance_id": "string", "task": "string"}

_REWARD = '''"""Graticule's reward, for {trainer}: name this file and its function compute_score."""

from graticule import {function} as compute_score  # noqa: F401
'''


class Trainer(NamedTuple):
    columns: Mapping[str, Any]
    row: Callable[[Record, Row, str, int], Row]  # from a record, its image, its split and its index
    usage: str
    reward: str = ""  # the source of a file for the trainer to load


def _turns(record: Record, marker: str = "") -> list[Row]:
    turns = (("system", record["system_prompt"]), ("user", marker + record["prompt"]))
    return [{"role": role, "content": text} for role, text in turns if text]


def _about(record: Record) -> Row:
    return {name: record[name] for name in _ABOUT}


def _trl(record: Record, image: Row, split: str, index: int) -> Row:
    return {
        "prompt": _turns(record),
        "image": image,
        "ground_truth": ground_truth(record),
        **_about(record),
    }


def _verl(record: Record, image: Row, split: str, index: int) -> Row:
    return {
        "data_source": f"graticule/{record['task']}",
        "prompt": _turns(record, "<image>"),
        "images": [image],
        "ability": record["domain"],
        "reward_model": {"style": "rule", "ground_truth": ground_truth(record)},
        "extra_info": {"split": split, "index": index, **_about(record)},
    }


def _easyr1(record: Record, image: Row, split: str, index: int) -> Row:
    """It has no column for a system prompt, so that goes first in the problem."""
    problem = "\n\n".join(turn["content"] for turn in _turns(record, "<image>"))
    return {"problem": problem, "images": [image], "answer": ground_truth(record), **_about(record)}


def _sft(record: Record, image: Row, split: str, index: int) -> Row:
    if not record.get("solution"):
        raise ValueError(f"{record['instance_id']}, of {record['task']}, has no worked solution")
    messages = []
    for turn in (*_turns(record), {"role": "assistant", "content": record["solution"]}):
        parts = [{"type": "image", "text": None}] * (turn["role"] == "user")
        messages.append(turn | {"content": [*parts, {"type": "text", "text": turn["content"]}]})
    return {
        "messages": messages,
        "images": [image],
        "ground_truth": ground_truth(record),
        **_about(record),
    }


TRAINERS = {
    "trl": Trainer(
        {"prompt": _TEXT_MESSAGES, "image": "image", "ground_truth": "string", **_ABOUT},
        _trl,
        "Give it to TRL's `GRPOTrainer`, with `reward_funcs=graticule.trl_reward`.",
    ),
    "verl": Trainer(
        {
            "data_source": "string",
            "prompt": _TEXT_MESSAGES,
            "images": ["image"],
            "ability": "string",
            "reward_model": {"style": "string", "ground_truth": "string"},
            "extra_info": {"split": "string", "index": "int64", **_ABOUT},
        },
        _verl,
        "Set `data.train_files` to the files in `train/`, `data.image_key=images`, and the custom "
        "reward function's `path` to `reward.py`.",
        _REWARD.format(trainer="verl", function="verl_reward"),
    ),
    "easyr1": Trainer(
        {"problem": "string", "images": ["image"], "answer": "string", **_ABOUT},
        _easyr1,
        "Set `data.train_files` to `train/`, `data.format_prompt=null`, and "
        "`worker.reward.reward_function=reward.py:compute_score`.",
        _REWARD.format(trainer="EasyR1", function="easyr1_reward")
        + '\nREWARD_NAME, REWARD_TYPE = "graticule", "batch"\n',
    ),
    "sft": Trainer(
        {"messages": _MESSAGES, "images": ["image"], "ground_truth": "string", **_ABOUT},
        _sft,
        "Each row is a chat that ends in a worked solution, for TRL's `SFTTrainer` and the like.",
    ),
}
