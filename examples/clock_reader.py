"""Do generated photos teach a model to read real clocks? Trains on ours alone, and scores on yours.

    pip install torch
    python examples/clock_reader.py PHOTO_SET... [--span 1.4] [--look photo]

Each clock of a photo set must be cut so that its dial is in the middle. `--span` says how many
dials, with their rims, would fit across such a picture: 1 if it is cut close. No real photograph is
trained on. The defaults are those of the measurement in docs/looks.md.
"""

import argparse
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from PIL import Image
from torch import nn

import graticule
from graticule.evaluation.estimates import wilson

KEPT, KEPT_SPAN = 112, 1.4  # a training picture's side in pixels, and in dials
RIM = 1.14  # a detector's box round a dial, over the box of its hour marks
SIDE, BATCH = 72, 64
HOURS, MINUTES = 72, 60  # the directions that the reader tells apart, for each hand
DAY = torch.arange(720)  # every time, in minutes past twelve


class Clocks(NamedTuple):
    pictures: torch.Tensor
    times: torch.Tensor
    span: float  # dials across a picture


def labelled(image: Image.Image, reading: str) -> tuple[torch.Tensor, int]:
    square = image.convert("RGB").resize((KEPT, KEPT), Image.Resampling.LANCZOS)
    hours, minutes = map(int, reading.split(":")[:2])
    return torch.from_numpy(np.array(square)).permute(2, 0, 1), hours % 12 * 60 + minutes


def detected(item: graticule.Item) -> tuple[torch.Tensor, int]:
    dial = item.scene["**/hours"].bbox
    assert dial
    spare = (RIM * KEPT_SPAN - 1) / 2
    part = item.image().crop(dial.grown(spare * dial.width, spare * dial.height))
    return labelled(part, item.problem.answer.value["reading"])


def generated(look: str, count: int, jobs: int) -> Clocks:
    pins = {"instrument_type": "clock"}
    stream = graticule.stream("read_instrument", params=pins, look=look, transform=detected)
    batches = torch.utils.data.DataLoader(stream.take(count), batch_size=100, num_workers=jobs)
    pictures, times = map(torch.cat, zip(*batches, strict=True))
    return Clocks(pictures, times, KEPT_SPAN)


def photographed(folder: Path, span: float) -> Clocks:
    truths = ((photo, photo.record["answer_gt"]["value"]) for photo in graticule.load(folder))
    clocks = [
        labelled(photo.image(), truth["reading"])
        for photo, truth in truths
        if truth["instrument_type"] == "clock"
    ]
    if not clocks:
        raise SystemExit(f"{folder} holds no clocks")
    pictures, times = zip(*clocks, strict=True)
    return Clocks(torch.stack(pictures), torch.tensor(times), span)


def glimpses(pictures: torch.Tensor, shares: torch.Tensor, offsets: torch.Tensor) -> torch.Tensor:
    """A share of each picture's side, off its middle by an offset, in a standard contrast."""
    maps = torch.zeros(len(pictures), 2, 3)
    maps[:, 0, 0], maps[:, 1, 1], maps[:, :, 2] = shares, shares, offsets
    grid = nn.functional.affine_grid(maps, [len(pictures), 3, SIDE, SIDE], align_corners=False)
    seen = nn.functional.grid_sample(pictures.float(), grid, "bilinear", "border", False)
    deviation, mean = torch.std_mean(seen, (1, 2, 3), keepdim=True)
    return ((seen - mean) / (deviation + 5)).contiguous(memory_format=torch.channels_last)


def reader() -> nn.Module:
    """It gives odds for each direction of the hour hand, and then of the minute hand."""
    model, before = nn.Sequential(), 3
    for width, stride in zip((24, 48, 48, 96, 96, 128), (2, 2, 1, 2, 1, 2), strict=True):
        convolution = nn.Conv2d(before, width, 3, stride, 1, bias=False)
        model.extend([convolution, nn.BatchNorm2d(width), nn.ReLU()])
        before = width
    model.extend([nn.Flatten(), nn.Dropout(0.2), nn.Linear(before * 5 * 5, HOURS + MINUTES)])
    return model.to(memory_format=torch.channels_last)


def directions(turns: torch.Tensor, count: int) -> torch.Tensor:
    """For each share of a turn, a target that gives some credit to the neighbouring directions."""
    misses = (turns[:, None] * count - torch.arange(count)) % count
    return (-torch.minimum(misses, count - misses).square() / 2).softmax(dim=1)


def trained(clocks: Clocks, steps: int, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    model, targets = reader(), (directions(DAY / 720, HOURS), directions(DAY / 60, MINUTES))
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, steps, pct_start=0.15)
    for _ in range(steps):
        chosen = torch.randint(len(clocks.times), (BATCH,))
        # A detector's box is never exact.
        shares = torch.empty(BATCH).uniform_(0.75, 1.25) / clocks.span
        offsets = torch.empty(BATCH, 2).uniform_(-0.07, 0.07)
        odds = model(glimpses(clocks.pictures[chosen], shares, offsets)).split((HOURS, MINUTES), 1)
        hour, minute = (
            nn.functional.cross_entropy(hand, target[clocks.times[chosen]])
            for hand, target in zip(odds, targets, strict=True)
        )
        optimiser.zero_grad()
        (hour + minute).backward()
        optimiser.step()
        schedule.step()
    return model.eval()


@torch.no_grad()
def right(model: nn.Module, clocks: Clocks) -> int:
    """How many it reads to within a minute, which is the rubric's tolerance."""
    seen = glimpses(clocks.pictures, torch.tensor(0.9 / clocks.span), torch.tensor(0.0))
    hour, minute = (hand.log_softmax(1) for hand in model(seen).split((HOURS, MINUTES), 1))
    guesses = (hour[:, (DAY + 5) // 10 % HOURS] + minute[:, DAY % MINUTES]).argmax(dim=1)
    return int(((guesses - clocks.times + 1) % 720 <= 2).sum())


if __name__ == "__main__":
    layout = argparse.RawDescriptionHelpFormatter
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=layout)
    parser.add_argument("photo_sets", nargs="+", type=Path)
    parser.add_argument("--span", type=float, default=KEPT_SPAN)
    parser.add_argument("--look", choices=("clean", "print", "photo"), default="photo")
    for flag, default in {"train": 12000, "steps": 2500, "seeds": 2, "jobs": 2}.items():
        parser.add_argument(f"--{flag}", type=int, default=default)
    given = parser.parse_args()
    if given.span < 1 or min(given.train, given.steps, given.seeds, given.jobs) < 1:
        parser.error("--span, --train, --steps, --seeds and --jobs are each at least 1")
    torch.set_num_threads(given.jobs)
    tests = {folder: photographed(folder, given.span) for folder in given.photo_sets}
    lessons = generated(given.look, given.train, given.jobs if given.jobs > 1 else 0)
    for seed in range(given.seeds):
        model = trained(lessons, given.steps, seed)
        for folder, test in tests.items():
            hits, count = right(model, test), len(test.times)
            interval = "{:.0%} to {:.0%}".format(*wilson(hits / count, count))
            print(f"Seed {seed}, {folder}: {hits} of {count}, {hits / count:.1%} ({interval})")
