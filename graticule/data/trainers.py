"""The rows that each trainer reads. All carry the same `ground_truth`."""

import json
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, NamedTuple

from graticule.data import usage
from graticule.grading.rewards import ground_truth
from graticule.instance.zoom_terms import NAME, SCHEMA

Row = dict[str, Any]
Record = Mapping[str, Any]

_TEXT_MESSAGES = [{"role": "string", "content": "string"}]
_MESSAGES = [{"role": "string", "content": [{"type": "string", "text": "string"}]}]
_ARGUMENTS = {"bbox_2d": ["int64"], "label": "string", "img_idx": "int64"}
_CALLS = [{"type": "string", "function": {"name": "string", "arguments": _ARGUMENTS}}]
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
_VERL_TOOLS = """tools:
  - class_name: graticule.frameworks.verl_tool.Zoom
    config: {type: native}
"""


class Trainer(NamedTuple):
    columns: Mapping[str, Any]
    row: Callable[[Record, Any, str, int], Row]  # from a record, its image, its split and its index
    usage: Callable[[usage.Contents], str]
    reward: str = ""  # the source of a file for the trainer to load
    shard: int | None = 1000  # rows in a file; None for all of a split's
    dataset_info: Callable[[Mapping[str, str]], Row] | None = None
    worked: bool = False  # a record must then have its "solution", and the zooms in it as "zoomed"
    tools: str = ""  # the text of a file that registers the zoom tool

    def files(self, splits: Mapping[str, str]) -> dict[str, str]:
        """The text of what goes beside the rows, from each split's pattern of files."""
        texts = {"reward.py": self.reward} if self.reward else {}
        if self.tools:
            texts["tools.yaml"] = self.tools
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


def _completion(record: Record, image: Any, split: str, index: int) -> Row:
    row = _sft(record, image, split, index)
    *asked, reply = row.pop("messages")
    return {"prompt": asked, "completion": [reply], **row}


def _llamafactory(record: Record, image: Any, split: str, index: int) -> Row:
    return _sft(record, image, split, index) | {"messages": _chat(record, "<image>")}


def _verl_with_zoom(record: Record, image: Any, split: str, index: int) -> Row:
    row, given = _verl(record, image, split, index), {"ground_truth": ground_truth(record)}
    row["extra_info"]["tools_kwargs"] = {NAME: {"create_kwargs": given}}
    return row


def _zooms(record: Record) -> Iterator[tuple[Row, str, Any]]:
    """Each call of a worked solution, and the text and the picture that the tool gave."""
    calls = (record.get("zoom") or {}).get("needed", ())
    for arguments, (text, picture) in zip(calls, record["zoomed"], strict=True):
        yield {"name": NAME, "arguments": arguments}, text, picture


def _sft_with_zoom(record: Record, image: Any, split: str, index: int) -> Row:
    row = _sft(record, image, split, index)
    for call, text, picture in _zooms(record):
        calls = [{"type": "function", "function": call}]
        row["messages"][-1:-1] = [
            {"role": "assistant", "content": [{"type": "text", "text": ""}], "tool_calls": calls},
            {"role": "tool", "content": [{"type": "text", "text": text}]},
            # TRL fills in no picture of a tool's turn.
            {"role": "user", "content": [{"type": "image", "text": None}]},
        ]
        row["images"].append(picture)
    return row | {"tools": json.dumps([SCHEMA] if record.get("zoom") else [])}


def _llamafactory_with_zoom(record: Record, image: Any, split: str, index: int) -> Row:
    row = _llamafactory(record, image, split, index)
    for call, text, picture in _zooms(record):
        row["messages"][-1:-1] = [
            {"role": "function_call", "content": json.dumps(call)},
            {"role": "observation", "content": f"<image>{text}"},
        ]
        row["images"].append(picture)
    return row | {"tools": json.dumps([SCHEMA["function"]]) if record.get("zoom") else ""}


def _dataset_info(files: Mapping[str, str], **columns: str) -> Row:
    roles = {f"{role}_tag": role for role in ("system", "user", "assistant")}
    form = {
        "formatting": "sharegpt",
        "columns": {"messages": "messages", "images": "images", **columns},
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
        worked=True,
    ),
    "completion": Trainer(
        {
            "prompt": _MESSAGES,
            "completion": _MESSAGES,
            "images": ["image"],
            "ground_truth": "string",
            **_ABOUT,
        },
        _completion,
        usage.sft,
        worked=True,
    ),
    "llamafactory": Trainer(
        {"messages": _TEXT_MESSAGES, "images": ["image"], "ground_truth": "string", **_ABOUT},
        _llamafactory,
        usage.llamafactory,
        shard=None,  # it takes one file, or else all that a folder holds
        dataset_info=_dataset_info,
        worked=True,
    ),
}


def _changed(name: str, columns: Mapping[str, Any], **fields: Any) -> Trainer:
    return TRAINERS[name]._replace(columns={**TRAINERS[name].columns, **columns}, **fields)


_TOOL_KEYWORDS = {"tools_kwargs": {NAME: {"create_kwargs": {"ground_truth": "string"}}}}
_WITH_ZOOM = {
    "trl": TRAINERS["trl"],
    "verl": _changed(
        "verl",
        {"extra_info": TRAINERS["verl"].columns["extra_info"] | _TOOL_KEYWORDS},
        row=_verl_with_zoom,
        tools=_VERL_TOOLS,
    ),
    "sft": _changed(
        "sft",
        {"messages": [_MESSAGES[0] | {"tool_calls": _CALLS}], "tools": "string"},
        row=_sft_with_zoom,
    ),
    "llamafactory": _changed(
        "llamafactory",
        {"tools": "string"},
        row=_llamafactory_with_zoom,
        dataset_info=partial(_dataset_info, tools="tools"),
    ),
}


def trainer_for(to: str, *, zooms: bool) -> Trainer:
    """Rows have other columns where any of them offers the zoom tool."""
    if zooms and to not in _WITH_ZOOM:
        known = ", ".join(_WITH_ZOOM)
        raise ValueError(f"{to} rows cannot call the zoom tool; choose {known}, or zooms of 0")
    return (_WITH_ZOOM if zooms else TRAINERS)[to]
