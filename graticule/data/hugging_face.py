"""Items of a stream as a Hugging Face dataset, which is the only kind that TRL's trainers take."""

import importlib
from collections.abc import Mapping, Sequence
from typing import Any

from graticule.data.trainers import TRAINERS


def as_dataset(stream: Any, indices: Sequence[int]) -> Any:
    """A `datasets.Dataset` with the rows of a TRL export, each drawn when it is read."""
    try:
        datasets = importlib.import_module("datasets")
    except ImportError:
        raise ImportError("a Hugging Face dataset needs: pip install datasets") from None
    return datasets.Dataset.from_dict({"index": list(indices)}).with_transform(_Rows(stream))


class _Rows:
    """Makes a batch of rows from their indices."""

    def __init__(self, stream: Any) -> None:
        self.stream = stream
        self._last: dict[tuple[int, int | None], dict[str, Any]] = {}

    def __call__(self, batch: Mapping[str, Sequence[int]]) -> dict[str, list[Any]]:
        """GRPO asks for an index once for each rollout, and for a batch once for each step."""
        level, last = self.stream.level, self._last
        keys = [(index, level) for index in batch["index"]]
        drawn = {key: last.get(key) or self._row(key[0]) for key in dict.fromkeys(keys)}
        self._last = drawn
        # A trainer may change the messages that it is given.
        rows = [drawn[key] | {"prompt": [*map(dict, drawn[key]["prompt"])]} for key in keys]
        return {name: [row[name] for row in rows] for name in ("index", *TRAINERS["trl"].columns)}

    def _row(self, index: int) -> dict[str, Any]:
        item = self.stream.item(index)
        row = TRAINERS["trl"].row(item.record(), item.image(), self.stream.split, index)
        return {"index": index, **row}

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Rows":
        """`datasets` copies a transform freely, and a copied stream would not follow `level`."""
        return _Rows(self.stream)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Rows, (self.stream,)
