"""Sets problems for a reader who sees only pictures and prompts, and marks the replies.

python benchmarks/trial.py set FOLDER LEVEL COUNT SEED TASK ...
python benchmarks/trial.py mark FOLDER

A reader is given FOLDER/paper-N.md, and writes FOLDER/replies-N.txt: on each line a problem's
number, a space and the reply. The key is beside the folder, in FOLDER.json.
"""

import json
import random
import sys
from itertools import cycle, islice
from pathlib import Path

import graticule
from graticule.authoring import registry

ON_A_PAPER = 10


def set_papers(folder: Path, level: int, count: int, seed: int, names: list[str]) -> None:
    """One problem of each of `count` tasks, which are drawn at random from those named."""
    tasks = [task for name in names for task in registry.matching(name)]
    rng = random.Random(seed)
    rng.shuffle(tasks)
    folder.mkdir(parents=True)
    key = {}
    for number, task in enumerate(islice(cycle(tasks), count), 1):
        item = graticule.generate(task, rng.randrange(10**6), level=level, mode="answer_only")
        (folder / f"{number}.png").write_bytes(item.png())
        key[number] = {"command": item.command(), "record": item.record()}
        with (folder / f"paper-{(number - 1) // ON_A_PAPER + 1}.md").open("a") as paper:
            print(f"## Problem {number}: {number}.png\n\n{item.record()['prompt']}\n", file=paper)
    folder.with_suffix(".json").write_text(json.dumps(key))


def mark(folder: Path) -> None:
    key = json.loads(folder.with_suffix(".json").read_text())
    lines = (line for file in folder.glob("replies-*") for line in file.read_text().splitlines())
    replies = dict(line.split(" ", 1) for line in lines if line.strip())
    right = 0
    for number, problem in key.items():
        reply, record = replies.get(number, ""), problem["record"]
        if graticule.score(reply, record)["answer"] == 1:
            right += 1
        else:
            print(f"{number}: {reply or 'no reply'}, for {record['answer_gt']['value']}")
            print("   ", problem["command"])
    print(f"{right} of {len(key)} right")


if __name__ == "__main__":
    command, folder, *rest = sys.argv[1:]
    if command == "set":
        set_papers(Path(folder), *map(int, rest[:3]), rest[3:])
    else:
        mark(Path(folder))
