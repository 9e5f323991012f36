"""Runs that are written without a server."""

import json
from pathlib import Path

VERSION_1 = Path(__file__).with_name("version_1")
HOSTILE = '</script><!--<img src=x onerror="document.title=1"> {{ 7*7 }} \u2028 &amp;'


def item(value, kind="instrument_reading", **fields):
    answer = {"type": kind, "value": value}
    return {"task": "t", "look": "real", "prompt": "?", "answer_gt": answer, **fields}


def choice(label, **fields):
    return item(label, "option_letter", options=dict(zip("ABCD", "wxyz", strict=True)), **fields)


def write_run(tmp_path, *pairs, name="run"):
    """From pairs of a record and its replies. None stands for a failed request."""
    (folder := tmp_path / name).mkdir()
    header = json.loads((VERSION_1 / "run.json").read_text())
    header["samples"] = max(len(replies) for _, *replies in pairs)
    header["items"]["count"], header["settings"]["model"] = len(pairs), name
    logs = {"items": [], "replies": [], "failures": []}
    for i, (record, *replies) in enumerate(pairs):
        usual = {"instance_id": f"i{i}", "file_name": "a.png", "image_size": [200, 100]}
        logs["items"].append({"number": i, "record": usual | record})
        for sample, reply in enumerate(replies):
            log, row = ("replies", {"reply": reply}) if reply else ("failures", {"error": HOSTILE})
            logs[log].append({"id": f"i{i}", "sample": sample, **row})
    (folder / "run.json").write_text(json.dumps(header))
    for log, rows in logs.items():
        (folder / f"{log}.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    return folder
