"""Times the grader on typical replies, and on hostile ones as they grow.

./run python benchmarks/grading.py
"""

import json
import time
from collections.abc import Callable

import graticule

WORKING = (
    "The vernier's zero lies just past the {n} mm mark on the main scale. Going along the vernier, "
    "tick 4 is the one that lines up, which adds 0.4 mm. The length is therefore {n}.4 mm.\n\n"
)
TYPICAL = {
    "JSON alone": '{{"answer": "B", "annotation": [100, {n}, 300, 560]}}',
    "working, then JSON": WORKING * 3 + '{{"answer": "B", "annotation": [100, {n}, 300, 560]}}',
    "thinking, then JSON": "<think>" + WORKING * 20 + '</think>{{"answer": "B"}}',
    "working, then a sentence": WORKING * 3 + "Past {n}, the answer is **B**.",
    "working, then a box": WORKING * 3 + "Past {n}, so $\\boxed{{\\text{{B}}}}$.",
    "working, then a conclusion": WORKING * 3 + "So at {n} degrees, the length is {card}.",
}
HOSTILE = [
    "{",
    "[",
    '"',
    "<answer>",
    "<think>",
    "</think>",
    "\\boxed{",
    '{"answer":',
    '{"a":"',
    "{a:[",
    "**",
    "9",
    " ",
    "answer is ",
    "<answer>so so</answer>",
    "B is correct ",
    "So it is 5. ",
    "(",
    "\\sqrt{",
    "\\boxed{9^9^9}",
    "\\boxed{2^\\pi}",
    "1+",
    "x = ",
    "Answer: 5\n",
    "A\n",
    ". ",
]


def seconds(work: Callable[[int], object], count: int) -> float:
    start = time.process_time()
    for n in range(count):
        work(n)
    return (time.process_time() - start) / count


def main() -> None:
    record = graticule.generate(
        "task_physics__vernier_caliper__length_readout_value", 0, mode="answer_and_annotation"
    ).record()
    graticule.score("B", record)
    text = json.dumps(record)
    unit = seconds(lambda _: json.loads(text), 2000)
    print(f"json.loads of the record: {unit * 1000:.3f} ms")
    for name, reply in TYPICAL.items():
        texts = [reply.format(n=n, card=record["options"]["B"]) for n in range(2000)]
        each = seconds(lambda n, texts=texts: graticule.score(texts[n], record), len(texts))
        print(f"{name:<26} {each * 1000:.3f} ms, {each / unit:.0f} times that")
    truths = record, {"answer_gt": {"type": "expression", "value": "3√2"}}
    print("\nrepeated to 10 kB, 1 MB and 10 MB, against a choice and an expression (ms):")
    for piece in HOSTILE:
        replies = (piece * (size // len(piece)) + "}" for size in (10**4, 10**6, 10**7))
        times = (
            seconds(lambda _, r=r: [graticule.score(r, t) for t in truths], 1) for r in replies
        )
        print(f"{piece!r:<26}", *(f"{each * 1000:7.1f}" for each in times))


if __name__ == "__main__":
    main()
