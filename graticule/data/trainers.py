"""The rows that each trainer reads. All carry the same `ground_truth`."""

import json
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from graticule.data import usage
from graticule.grading.rewards import ground_truth

Row = dict[str, Any]
Record = Mapping[str, Any]

_TEXT_MESSAGES = [{"role": "string", "content": "string"}]
_MESSAGES = [{"role": "string", "content": [{"type": "string", "text": "string"}]}]
_ABOUT = {
    "instance_id": "string",
    "task": "string",
    "domain": "string",
    "level": "int64",
    "look": "string",
    "legible": "bool",
}

_REWARD = '''"""Graticule's reward, for {trainer}: name this file and its function compute_score."""

from graticule import {function} as compute_score  # noqa: F401
'''


class Trainer(NamedTuple):
    columns: Mapping[str, Any]
    row: Callable[[Record, Any, str, int], Row]  # from a record, its image, its split and its index
    usage: Callable[[usage.Contents], str]
    reward: str = ""  # the source of a file for the trainer to load
    shard: int | None = 1000  # rows in a file; None for all of a split's
    dataset_info: Callable[[Mapping[str, str]], Row] | None = None

    def files(self, splits: Mapping[str, str]) -> dict[str, str]:
        """The text of what goes beside the rows, from each split's pattern of files."""
        texts = {"reward.py": self.reward} if self.reward else {}
        if self.dataset_info:
            texts["dataset_info.json"] = json.dumps(self.dataset_info(splits), indent=2) + "\n"
        return texts


def _turns(record: Record, marker: str = "") -> list[Row]:
    turns = (("system", record["system_prompt"]), ("user", marker + record["prompt"]))
    return [{"role": role, "content": text} for role, text in turns if text]


def about(record: Record) -> Row:
    """What to break results down by. A photo has no level, and is taken to be legible."""
    return {name: record.get(name) for name in _ABOUT} | {"legible": record.get("legible", True)}


def _trl(record: Record, image: Any, split: str, index: int) -> Row:
    return {
        "prompt": _turns(record),
        "image": image,
        "ground_truth": ground_truth(record),
        **about(record),
    }


def _verl(record: Record, image: Any, split: str, index: int) -> Row:
    return {
        "data_source": f"graticule/{record['task']}",
        "prompt": _turns(record, "<image>"),
        "images": [image],
        "ability": record["domain"],
        "reward_model": {"style": "rule", "ground_truth": ground_truth(record)},
        "extra_info": {"split": split, "index": index, **about(record)},
    }


def _easyr1(record: Record, image: Any, split: str, index: int) -> Row:
    """It has no column for a system prompt, so that goes first in the problem."""
    problem = "\n\n".join(turn["content"] for turn in _turns(record, "<image>"))
    return {"problem": problem, "images": [image], "answer": ground_truth(record), **about(record)}


def _chat(record: Record, marker: str = "") -> list[Row]:
    if not record.get("solution"):
        raise ValueError(f"{record['instance_id']}, of {record['task']}, has no worked solution")
    return [*_turns(record, marker), {"role": "assistant", "content": record["solution"]}]


def _sft(record: Record, image: Any, split: str, index: int) -> Row:
    messages = []
    for turn in _chat(record):
        picture = [{"type": "image", "text": None}] if turn["role"] == "user" else []
        messages.append(turn | {"content": [*picture, {"type": "text", "text": turn["content"]}]})
    return {
        "messages": messages,
        "images": [image],
        "ground_truth": ground_truth(record),
        **about(record),
    }


def _llamafactory(record: Record, image: Any, split: str, index: int) -> Row:
    return _sft(record, image, split, index) | {"messages": _chat(record, "<image>")}


def _dataset_info(files: Mapping[str, str]) -> Row:
    roles = {f"{role}_tag": role for role in ("system", "user", "assistant")}
    form = {
        "formatting": "sharegpt",
        "columns": {"messages": "messages", "images": "images"},
        "tags": {"role_tag": "role", "content_tag": "content", **roles},
    }
    return {f"graticule_{split}": {"file_name": name, **form} for split, name in files.items()}


TRAINERS = {
    "trl": Trainer(
        {"prompt": _TEXT_MESSAGES, "image": "image", "ground_truth": "string", **_ABOUT},
        _trl,
        usage.trl,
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
        usage.verl,
        _REWARD.format(trainer="verl", function="verl_reward"),
    ),
    "easyr1": Trainer(
        {"problem": "string", "images": ["image"], "answer": "string", **_ABOUT},
        _easyr1,
        usage.easyr1,
        _REWARD.format(trainer="EasyR1", function="easyr1_reward")
        + '\nREWARD_NAME, REWARD_TYPE = "graticule", "batch"\n',
    ),
    "sft": Trainer(
        {"messages": _MESSAGES, "images": ["image"], "ground_truth": "string", **_ABOUT},
        _sft,
        usage.sft,
    ),
    "llamafactory": Trainer(
        {"messages": _TEXT_MESSAGES, "images": ["image"], "ground_truth": "string", **_ABOUT},
        _llamafactory,
        usage.llamafactory,
        shard=None,  # it takes one file, or else all that a folder holds
        dataset_info=_dataset_info,
    ),
}
