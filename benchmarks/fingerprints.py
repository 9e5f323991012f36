"""Shows which tasks' output a change has moved, and in what.

    python benchmarks/fingerprints.py before.json           # writes the file, if there is none
    python benchmarks/fingerprints.py before.json dice pie  # compares, for ids with those words

It exits with 1 if a task's record or pixels moved and its version did not.
"""

import hashlib
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import graticule

CASES: list[dict[str, Any]] = [
    *({"level": level} for level in (None, 1, 2, 3, 4, 5) for _ in range(3)),
    *({"look": look} for look in ("print", "photo")),
    {"layout": "compact"},
    *[{"twin": "counterfactual"}] * 2,
]
# These describe a problem, and may improve within a version.
UNVERSIONED = ("solution", "trace.", "problem_id")


def parts(task: str, seed: int, arguments: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    item = graticule.generate(task, seed, mode="answer_and_annotation", **arguments)
    yield from item.record().items()
    yield from ((f"trace.{name}", part) for name, part in item.trace().items())
    yield "solution", item.solution()
    yield "pixels", hashlib.sha256(item.image().tobytes()).hexdigest()


def fingerprint(task: str) -> dict[str, Any]:
    found: dict[str, list[str]] = {}
    for seed, arguments in enumerate(CASES):
        for name, part in parts(task, seed, arguments):
            text = json.dumps(part, sort_keys=True).encode()
            found.setdefault(name, []).append(hashlib.sha256(text).hexdigest()[:8])
    return found


def main(file: Path, words: list[str]) -> bool:
    tasks = [task for task in graticule.task_ids() if any(word in task for word in words or [""])]
    if not file.exists():
        file.write_text(json.dumps({task: fingerprint(task) for task in tasks}))
        return True
    before, honest = json.loads(file.read_text()), True
    for task in (task for task in tasks if task in before):
        now = fingerprint(task)
        moved = [name for name, prints in before[task].items() if now.get(name) != prints]
        if "task_version" in moved:
            print(f"{task}: a new version")
            continue
        print(f"{task}: {', '.join(moved) or 'the same'}")
        honest &= all(name.startswith(UNVERSIONED) for name in moved)
    return honest


if __name__ == "__main__":
    sys.exit(not main(Path(sys.argv[1]), sys.argv[2:]))
