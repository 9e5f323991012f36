"""An endless supply of problems, with no files."""

import multiprocessing
import operator
import os
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from multiprocessing.context import get_spawning_popen
from typing import Any, TypeVar

from graticule.authoring import registry
from graticule.data import checking, hugging_face
from graticule.data import config as configs
from graticule.data.curriculum import Curriculum
from graticule.data.dealing import Dealer, Level, Replacement
from graticule.data.recipe import Recipe
from graticule.grading.rewards import ground_truth
from graticule.instance.item import Item

T = TypeVar("T")


def as_row(item: Item) -> dict[str, Any]:
    """Its record, with a Pillow `image` and the `ground_truth` that the reward functions take."""
    record = item.record()
    return {**record, "image": item.image(), "ground_truth": ground_truth(record)}


def _recorded(item: Item) -> Item:
    """An instance whose record cannot be made is replaced, like one that cannot be drawn."""
    item.record()
    return item


class Stream:
    """`stream[i]` is always the same for the same `level` and curriculum. Make one with `stream`.

    Iterating starts at `start` and never ends. In a PyTorch `DataLoader`, each worker of each rank
    takes its own indices.
    """

    def __init__(
        self,
        recipe: Recipe,
        split: str = "train",
        transform: Callable[[Item], Any] = as_row,
        start: int = 0,
        place: tuple[int, int] | None = None,
        curriculum: Curriculum | None = None,
    ) -> None:
        self.recipe, self.split, self.transform, self.start = recipe, split, transform, start
        self.curriculum = curriculum
        self._dealer = Dealer(recipe, split, warn=True)
        self._place, self._files = place, list(registry.files)
        self._level: Any = multiprocessing.RawValue("i", 0)  # workers share it
        _tell_torch()

    @property
    def level(self) -> int | None:
        """Set it to override all other levels. Running workers follow at their next item."""
        return self._level.value or None

    @level.setter
    def level(self, level: int | None) -> None:
        most = max(len(registry.find(s.template.task).levels) for s in self.recipe.sources)
        if level is not None and level not in range(1, most + 1):
            raise ValueError(f"level must be from 1 to {most}, or None, not {level!r}")
        self._dealer.check(level)
        self._level.value = int(level or 0)

    @property
    def _dealing(self) -> Level:
        return self.level or (self.curriculum.levels if self.curriculum else None)

    @property
    def replacements(self) -> Counter[Replacement]:
        """How many instances this process has replaced, by task, level and reason."""
        return self._dealer.replacements

    def item(self, index: int) -> Item:
        return self._dealt(index, _recorded)

    def _dealt(self, index: int, use: Callable[[Item], T]) -> T:
        if (index := operator.index(index)) < 0:
            raise IndexError("a stream has no end to count back from")
        return self._dealer.deal(index, use, self._dealing)[0]

    def __getitem__(self, index: int) -> Any:
        if self.transform is as_row:  # a fault in a user's own transform is for them to see
            return self._dealt(index, as_row)
        return self.transform(self.item(index))

    def __iter__(self) -> Iterator[Any]:
        rank, ranks = self._rank()
        data = sys.modules.get("torch.utils.data")
        info = data.get_worker_info() if data else None
        worker, workers = (info.id, info.num_workers) if info else (0, 1)
        return map(self.__getitem__, count(self.start + worker * ranks + rank, workers * ranks))

    def take(self, length: int) -> "Window":
        """The first so many from `start`, for whatever needs a dataset with a length."""
        return Window(self, range(self.start, self.start + length))

    def _rank(self) -> tuple[int, int]:
        distributed = sys.modules.get("torch.distributed")
        if self._place:
            return self._place
        if distributed and distributed.is_available() and distributed.is_initialized():
            return distributed.get_rank(), distributed.get_world_size()
        return int(os.environ.get("RANK", 0)), int(os.environ.get("WORLD_SIZE", 1))

    def __getstate__(self) -> dict[str, Any]:
        """A process that is being started shares the level, and is told its rank."""
        if get_spawning_popen():
            return vars(self) | {"_place": self._rank()}
        return vars(self) | {"_level": self._level.value}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if isinstance(self._level, int):
            self._level = multiprocessing.RawValue("i", self._level)
        for file in self._files:
            registry.load_file(file)
        _tell_torch()


class Window:
    """A part of a stream, as a map-style dataset."""

    def __init__(self, stream: Stream, indices: range) -> None:
        self.stream, self.indices = stream, indices

    def __len__(self) -> int:
        return len(self.indices)

    def __getitem__(self, index: int) -> Any:
        return self.stream[self.indices[index]]

    def to_hugging_face(self, to: str = "trl") -> Any:
        """A `datasets.Dataset` whose rows are drawn when they are read.

        They are those of an export `to` "trl", for GRPO, or "completion" or "sft", for SFT.
        """
        return hugging_face.as_dataset(self.stream, self.indices, to)


def _tell_torch() -> None:
    """PyTorch is no dependency, so a stream is its `IterableDataset` only once it is imported."""
    if data := sys.modules.get("torch.utils.data"):
        data.IterableDataset.register(Stream)


def stream(
    tasks: Any = None,
    *,
    config: str | os.PathLike[str] | None = None,
    split: str = "train",
    transform: Callable[[Item], Any] = as_row,
    start: int = 0,
    rank: int | None = None,
    world_size: int | None = None,
    curriculum: bool | float = False,
    **mixture: Any,
) -> Stream:
    """An endless mixture of tasks. Its items are those that `generate` would write, and more.

    `tasks` and the further keywords are the keys of a mixture's file, and override `config`.
    `transform` makes what the stream yields from each `Item`. `rank` and `world_size` are by
    default PyTorch's, or else from the variables RANK and WORLD_SIZE.
    With `curriculum`, rewards move each task's level until that share is right, or half.
    """
    keys = (configs.read_config(config) if config else {}) | mixture
    recipe = configs.recipe(keys | ({"tasks": tasks} if tasks else {}))
    if recipe.twins:
        raise ValueError("a stream has no twins; ask an item for its own with twins()")
    checking.check(recipe, [split])
    if (rank, world_size) != (None, None) and (rank is None or not 0 <= rank < (world_size or 0)):
        raise ValueError(f"give a rank from 0 to under world_size, not {rank} of {world_size}")
    place = None if rank is None else (rank, world_size or 1)
    return Stream(recipe, split, transform, start, place, _curriculum(recipe, curriculum))


def _curriculum(recipe: Recipe, target: bool | float) -> Curriculum | None:
    if target is False:
        return None
    levels = defaultdict[str, list[int]](list)
    for source in recipe.sources:
        levels[source.template.task] += source.levels
    return Curriculum(levels) if target is True else Curriculum(levels, target)
