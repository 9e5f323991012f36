"""Makes instances again in a fresh process, to see that they have the same bytes."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from graticule.auditing.results import Result
from graticule.authoring import registry
from graticule.instance.item import Item
from graticule.instance.request import Request

_CHILD = "from graticule.auditing import repeat; repeat.answer()"


def fingerprint(item: Item) -> dict[str, str]:
    parts = {
        "PNG": item.png(),
        "SVG": item.svg().encode(),
        "record": json.dumps(item.record()).encode(),
        "trace": json.dumps(item.trace()).encode(),
    }
    return {name: hashlib.sha256(data).hexdigest() for name, data in parts.items()}


def repeatable(items: Sequence[Item]) -> Result:
    task = items[0].task
    if "<locals>" in task.defined.__qualname__ or not task.file.is_file():
        return Result(
            "Repeatable", "n/a", "another process can load only a task at the top level of a file"
        )
    # In the opposite order and with other string hashes, so that a dependence on either shows.
    job = {
        "file": str(task.file),
        "path": sys.path,
        "requests": [item.request.as_json() for item in reversed(items)],
    }
    hashing = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    child = subprocess.run(
        [sys.executable, "-P", "-c", _CHILD],
        input=json.dumps(job),
        env=os.environ | {"PYTHONHASHSEED": hashing},
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if child.returncode:
        last = child.stderr.strip().rpartition("\n")[2]
        return Result("Repeatable", "fail", f"another process failed: {last}", {}, items[0].request)
    theirs = json.loads(child.stdout.splitlines()[-1])
    for item, other in zip(items, reversed(theirs), strict=True):
        if differing := [
            name for name, hashed in fingerprint(item).items() if other[name] != hashed
        ]:
            detail = f"another process gives another {', '.join(differing)}"
            return Result("Repeatable", "fail", detail, {}, item.request, item.scene)
    return Result(
        "Repeatable", "pass", f"{len(items)} instances have the same bytes in another process"
    )


def answer() -> None:
    """The other process's side."""
    job = json.load(sys.stdin)
    sys.path += job["path"]
    requests = [Request(**fields) for fields in job["requests"]]
    try:
        registry.find(requests[0].task)
    except ValueError:
        registry.load_file(Path(job["file"]))
    print("\n" + json.dumps([fingerprint(Item(request)) for request in requests]))
