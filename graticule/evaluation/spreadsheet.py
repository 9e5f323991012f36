"""A row for each request, as CSV that a spreadsheet opens without running any of it."""

import csv
import io
import re
from collections.abc import Sequence

from graticule.evaluation.marking import Marked, facets_of

_SCORES = ("answer", "strict", "loose", "annotation", "format", "reward")
_FORMULA = re.compile(r"[\t\r\n]|[\s\ufeff]*[-+=@－＋＝＠]")
_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f]")
_LONGEST = 32_000  # characters; Excel spills a longer cell into a new row, past its guard


def spreadsheet(items: Sequence[Marked]) -> bytes:
    # With every text in quotes, no other delimiter inside one can start a cell.
    writer = csv.writer(file := io.StringIO(), quoting=csv.QUOTE_NONNUMERIC)
    facets = facets_of(items)
    heads = ("id", "sample", *facets, "twin", "outcome", "truth", "understood")
    writer.writerow([*heads, *(f"{name}_score" for name in _SCORES), "why", "reply"])
    for item in items:
        parts = ["; ".join(item.parts.get(facet, ())) or None for facet in facets]
        for sample in item.samples:
            cells = (
                *(item.id, sample.number, *parts, item.record.get("twin")),
                *(sample.outcome, item.truth, sample.answer, *map(sample.scores.get, _SCORES)),
                *(sample.why, sample.row.get("reply") or sample.row.get("refusal")),
            )
            writer.writerow([_inert(cell) if isinstance(cell, str) else cell for cell in cells])
    return file.getvalue().encode("utf-8-sig", errors="replace")


def _inert(text: str) -> str:
    text = _CONTROL.sub("\ufffd", text[-_LONGEST:])
    return f"'{text}" if _FORMULA.match(text) else text
