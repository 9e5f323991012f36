"""Invented rows in the layouts of published benchmarks, and the files that hold them."""

import csv
import io
import json
from pathlib import Path

import PIL.Image
import pyarrow
import pyarrow.parquet

GAUGE = {
    "id": 7,
    "image": "gauge-1.jpg",
    "question": "What does it read?",
    "options": ["A.12", "B.14"],
    "answer": "B",
}


def picture(colour="red", size=(40, 30), kind="PNG"):
    PIL.Image.new("RGB", size, colour).save(file := io.BytesIO(), kind)
    return file.getvalue()


def colour_of(data):
    return PIL.Image.open(io.BytesIO(data)).convert("RGB").getpixel((0, 0))


def embedded(colour="red", path=None):
    return {"bytes": picture(colour), "path": path}


def pictures(folder, *names):
    for name in names:
        Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
        Path(folder, name).write_bytes(picture(kind="JPEG"))


def write(name, rows, encoding="utf-8", delimiter=","):
    """In the format that its suffix names."""
    (file := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    if file.suffix == ".parquet":
        pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), file, row_group_size=2)
    elif file.suffix == ".csv":
        with file.open("w", encoding=encoding, newline="") as text:
            table = csv.DictWriter(text, [*rows[0]], delimiter=delimiter)
            table.writeheader()
            table.writerows(rows)
    elif file.suffix == ".jsonl":
        file.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding)
    else:
        file.write_text(json.dumps(rows, indent=2), encoding)
    return name


def mathvista(pid, answer, kind="text", choices=None, skills=("logical reasoning",), **fields):
    return {
        "question": f"What is shown in figure {pid}?",
        "image": f"images/{pid}.jpg",
        "choices": choices,
        "unit": None,
        "precision": None,
        "answer": answer,
        "question_type": "multi_choice" if choices else "free_form",
        "answer_type": kind,
        "pid": str(pid),
        "metadata": {
            "split": "testmini",
            "img_width": 40,
            "task": "geometry problem solving" if choices else "math word problem",
            "context": "bar chart",
            "skills": list(skills),
        },
        **fields,
    }


def mmmu(name, answer, options=(), question="Which is <image 1>?", colours=("red",), **fields):
    images = {f"image_{n}": None for n in range(1, 8)}
    return {
        "id": name,
        "question": question,
        "options": str(list(options)),
        "explanation": "",
        **images | {f"image_{n}": embedded(colour) for n, colour in enumerate(colours, 1)},
        "img_type": "['Diagrams', 'Tables']",
        "answer": answer,
        "topic_difficulty": "Easy",
        "question_type": "multiple-choice" if options else "open",
        "subfield": "Optics",
        **fields,
    }


def measurebench(name, design="dial", **accepted):
    return {
        "question_id": name,
        "question": "What is the reading of the instrument?",
        "image": embedded(),
        "image_type": name.rpartition("_")[0],
        "design": design,
        "evaluator": "multi_interval_matching" if "intervals" in accepted else "interval_matching",
        "evaluator_kwargs": json.dumps(accepted),
        "meta_info": {"source": f"photo of {name}"},
    }
