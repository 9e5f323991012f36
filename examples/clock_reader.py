"""Does the photo look help? Trains one small clock reader on each look, and scores both.

    pip install torch
    python examples/clock_reader.py [PHOTO_SET]... [--train 6000] [--epochs 20]

Both readers see the same number of clocks from the stream, of the same designs. They are scored on
new clocks of those designs, on the designs that were left out, and on the clocks of any photo sets.
Every picture is cut to the dial, as a detector would cut it; a photo set's are used whole.
"""

import argparse
import math
from pathlib import Path

import numpy as np
import torch
from PIL import Image, ImageOps
from torch import nn

import graticule
from graticule.evaluation.scoresheet import wilson
from scenes import Rng
from scenes.instruments import designs

SIDE = 64
UNSEEN = ["station", "mantel", "wrist"]
SEEN = [name for name in designs("clock") if name not in UNSEEN]
Data = tuple[torch.Tensor, torch.Tensor]  # pictures, and minutes past twelve


def pixels(image: Image.Image) -> torch.Tensor:
    small = ImageOps.autocontrast(image.convert("L").resize((SIDE, SIDE), Image.Resampling.LANCZOS))
    return torch.from_numpy(np.array(small))[None]


def minutes(time: str) -> int:
    hours, past = map(int, time.split(":")[:2])
    return hours % 12 * 60 + past


def example(item: graticule.Item) -> tuple[torch.Tensor, int]:
    hand = item.scene["**/minute_hand"]
    (x, y), tip = hand.anchor("pivot"), hand.anchor("tip")
    loose = Rng(item.request.seed, "crop").uniform  # a detector's box is never exact
    half = math.dist((x, y), tip) * loose(1.1, 1.35)
    x, y = x + half * loose(-0.04, 0.04), y + half * loose(-0.04, 0.04)
    box = (x - half, y - half, x + half, y + half)
    return pixels(item.image().crop(box)), minutes(item.problem.answer.value["reading"])


def drawn(look: str, names: list[str], split: str, count: int, jobs: int) -> Data:
    stream = graticule.stream(
        "read_instrument",
        params={"instrument_type": "clock", "design": names},
        look=look,
        scale=0.25,
        allow_illegible=True,  # small print may blur; the hands are all that a reader needs
        split=split,
        transform=example,
    )
    batches = torch.utils.data.DataLoader(stream.take(count), batch_size=250, num_workers=jobs)
    pictures, times = zip(*batches, strict=True)
    return torch.cat(pictures), torch.cat(times)


def photographed(folder: Path) -> Data:
    found = [(e, e.record["answer_gt"]["value"]) for e in graticule.load(folder)]
    clocks = [(e, truth) for e, truth in found if truth["instrument_type"] == "clock"]
    if not clocks:
        raise SystemExit(f"{folder} holds no clocks")
    pictures = torch.stack([pixels(e.image()) for e, _ in clocks])
    return pictures, torch.tensor([minutes(truth["reading"]) for _, truth in clocks])


def reader() -> nn.Module:
    """It gives odds for each of 72 directions of the hour hand, and 60 of the minute hand."""
    layers: list[nn.Module] = []
    for before, after, stride in ((1, 16, 2), (16, 32, 2), (32, 32, 1), (32, 64, 2), (64, 64, 2)):
        layers += [nn.Conv2d(before, after, 3, stride, 1), nn.BatchNorm2d(after), nn.ReLU()]
    return nn.Sequential(*layers, nn.Flatten(), nn.Dropout(0.2), nn.Linear(64 * 16, 132))


def near(times: torch.Tensor, period: int, bins: int) -> torch.Tensor:
    """Targets that also give some credit to the neighbouring directions."""
    gaps = (times[:, None] % period * bins / period - torch.arange(bins) + bins / 2) % bins
    return torch.softmax(-((gaps - bins / 2) ** 2) / 2, dim=1)


def trained(data: Data, epochs: int, seed: int) -> nn.Module:
    torch.manual_seed(seed)
    (pictures, times), model = data, reader()
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    steps = epochs * -(-len(times) // 64)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=steps)
    for _ in range(epochs):
        for batch in torch.randperm(len(times)).split(64):
            shift = torch.randint(-2, 3, (2,)).tolist()
            hour, minute = model(pictures[batch].roll(shift, (2, 3)) / 255).split((72, 60), dim=1)
            loss = nn.functional.cross_entropy(hour, near(times[batch], 720, 72))
            loss += nn.functional.cross_entropy(minute, near(times[batch], 60, 60))
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return model.eval()


@torch.no_grad()
def right(model: nn.Module, data: Data) -> int:
    """How many it reads to within a minute, which is the rubric's tolerance."""
    hour, minute = (part.log_softmax(1) for part in model(data[0] / 255).split((72, 60), dim=1))
    every = torch.arange(720)
    guesses = (hour[:, (every + 5) // 10 % 72] + minute[:, every % 60]).argmax(dim=1)
    return int((((guesses - data[1] + 360) % 720 - 360).abs() <= 1).sum())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo_sets", nargs="*", type=Path)
    for flag, default in {"train": 6000, "test": 300, "epochs": 20, "jobs": 2, "seeds": 2}.items():
        parser.add_argument(f"--{flag}", type=int, default=default)
    given = parser.parse_args()
    torch.set_num_threads(given.jobs)
    tests = {str(folder): photographed(folder) for folder in given.photo_sets}
    for kind, names in (("seen", SEEN), ("unseen", UNSEEN)):
        for look in ("clean", "photo"):
            tests[f"{kind} designs, {look}"] = drawn(look, names, "test", given.test, given.jobs)
    for look in ("clean", "photo"):
        data = drawn(look, SEEN, "train", given.train, given.jobs)
        for seed in range(given.seeds):
            model = trained(data, given.epochs, seed)
            print(f"Trained on {given.train:,} {look} clocks, from seed {seed}:")
            for name, test in tests.items():
                hits, count = right(model, test), len(test[1])
                interval = "{:.0%} to {:.0%}".format(*wilson(hits / count, count))
                print(f"  {name}: {hits} of {count}, {hits / count:.1%} ({interval})", flush=True)
