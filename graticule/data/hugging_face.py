"""Items of a stream as a Hugging Face dataset, which is the only kind that TRL's trainers take."""

import copy
import importlib
from collections.abc import Mapping, Sequence
from typing import Any

from graticule.data.trainers import trainer_for
from graticule.instance.zoom_tool import needed_zooms


def as_dataset(stream: Any, indices: Sequence[int], to: str) -> Any:
    """A `datasets.Dataset` with the rows of an export, each drawn when it is read."""
    if to not in ("trl", "sft", "completion"):
        raise ValueError(f"to must be trl, sft or completion, not {to!r}")
    try:
        datasets = importlib.import_module("datasets")
    except ImportError:
        raise ImportError("a Hugging Face dataset needs: pip install datasets") from None
    # A trainer drops the columns that it does not know, so the indices pass for the pictures.
    rows = _Rows(stream, to)
    return datasets.Dataset.from_dict({rows.column: list(indices)}).with_transform(rows)


class _Rows:
    """Makes a batch of rows from their indices."""

    def __init__(self, stream: Any, to: str) -> None:
        self.stream, self.to = stream, to
        self.column = "index" if to == "trl" else "images"
        zooms = any(source.template.zooms for source in stream.recipe.sources)
        self._trainer = trainer_for(to, zooms=zooms)
        self._last: dict[tuple[int, str], dict[str, Any]] = {}

    def __call__(self, batch: Mapping[str, Sequence[int]]) -> dict[str, list[Any]]:
        """GRPO asks for an index once for each rollout, and for a batch once for each step."""
        level, last = repr(self.stream._dealing), self._last
        keys = [(index, level) for index in batch[self.column]]
        drawn = {key: last.get(key) or self._row(key[0]) for key in dict.fromkeys(keys)}
        self._last = drawn
        # A trainer may change the messages that it is given.
        chats = {"messages", "prompt", "completion"} & self._trainer.columns.keys()
        rows = [drawn[key] | {c: copy.deepcopy(drawn[key][c]) for c in chats} for key in keys]
        return {name: [row[name] for row in rows] for name in ("index", *self._trainer.columns)}

    def _row(self, index: int) -> dict[str, Any]:
        item = self.stream.item(index)
        record = item.record()
        if self._trainer.worked:
            record["solution"] = item.solution()["reply"]
            record["zoomed"] = needed_zooms(record)
        return {"index": index, **self._trainer.row(record, item.image(), self.stream.split, index)}

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Rows":
        """`datasets` copies a transform freely, and a copied stream would not follow `level`."""
        return _Rows(self.stream, self.to)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Rows, (self.stream, self.to)
