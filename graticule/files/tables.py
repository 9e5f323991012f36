"""Reads text files and CSV as people and spreadsheets save them."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

Columns = Mapping[str, Sequence[str]]  # each column's name, and its headings with the best first

_FENCED = re.compile(r"```\w*(\r?\n.*\n)```", re.S)
_GARBLED = re.compile("[ÂÃÎ][\xa0-¿]|â[€ˆ]")  # UTF-8 signs, read as Windows-1252
_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 50  # rows


class Row(NamedTuple):
    line: int
    cells: dict[str, Any]  # by column name; a column that the file lacks is absent


def opening(file: Path) -> bytes:
    with file.open("rb") as data:
        return data.read(64)


def opens_as_json(file: Path) -> bool:
    """For a file whose suffix does not tell."""
    return opening(file).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")[:1] in b"{["


def read_unicode(file: Path) -> str:
    """JSON or TOML, whose standards know no code pages. A byte-order mark is honoured."""
    data = file.read_bytes()
    try:
        return _unfenced(data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ValueError(f"{file}, line {line}, is not UTF-8; save the file as UTF-8") from None


def read_text(file: Path) -> str:
    """CSV in UTF-8, UTF-16 or Windows-1252, with or without a byte-order mark."""
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(file.read_bytes(), user_encodings=["utf-8", "windows-1252"])
    text = decoded.unicode_markup or ""
    if "\0" in text[:200]:
        raise ValueError(f"{file} is not a text file; save it as CSV or JSON Lines in UTF-8")
    if decoded.original_encoding == "windows-1252" and (garbled := _GARBLED.search(text)):
        line = text.count("\n", 0, garbled.start()) + 1
        raise ValueError(f"{file} has UTF-8 in line {line}, and another encoding elsewhere")
    return _unfenced(text)


def _unfenced(text: str) -> str:
    """As copied out of a chat."""
    return fenced[1] if (fenced := _FENCED.fullmatch(text.rstrip())) else text


def heading(text: str) -> str:
    """A heading without its case, punctuation or any remark in brackets."""
    return "_".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", "", text).casefold()))


def find_columns(headings: Sequence[str], columns: Columns) -> dict[str, int]:
    """The position of each column that the headings hold."""
    names, found = [heading(text) for text in headings], {}
    for column, spellings in columns.items():
        for spelling in spellings:
            if spelling in names:
                if names.count(spelling) > 1:
                    raise ValueError(f"two columns are headed {spelling!r}; remove one")
                found[column] = names.index(spelling)
                break
    return found


def read_csv(text: str, columns: Columns, required: Sequence[str]) -> tuple[list[Row], str]:
    """The rows under the first line that holds the required headings, and the delimiter."""
    nearest: dict[str, int] = {}
    for delimiter in _DELIMITERS:
        records = _records(text, delimiter)
        for _, header in islice(records, _HEADER_WITHIN):
            positions = find_columns(header, columns)
            if positions.keys() >= set(required):
                return list(_rows(records, header, positions, delimiter)), delimiter
            nearest = max(nearest, positions, key=len)
    missing = (f"{c} ({', '.join(columns[c])})" for c in required if c not in nearest)
    raise ValueError(f"no header row has a column for {' or for '.join(missing)}")


def read_every_column(text: str, is_known: Callable[[str], bool]) -> list[Row]:
    """Cells by their own headings. The header is the first line with the most known ones."""
    candidates = [
        (sum(map(is_known, dict.fromkeys(cells))), len(cells) > 1, -line, len(cells), delimiter)
        for delimiter in _DELIMITERS
        for line, cells in islice(_records(text, delimiter), _HEADER_WITHIN)
    ]
    *_, negated, _, delimiter = max(candidates, default=(0, False, 0, 0, ","))
    records = _records(text, delimiter)
    header = next((cells for line, cells in records if line == -negated), [])
    names = [name.strip() for name in header]
    if twice := [name for name in names if name and names.count(name) > 1]:
        raise ValueError(f"two columns are headed {twice[0]!r}; remove one")
    positions = {name: at for at, name in enumerate(names) if name}
    return list(_rows(records, header, positions, delimiter)) if positions else []


def _records(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    csv.field_size_limit(max(csv.field_size_limit(), min(len(text), 2**31 - 1)))
    # The extra line shows whether the last quote was closed.
    file = io.StringIO(text + "\n\0", newline="")
    reader, line = csv.reader(file, delimiter=delimiter, skipinitialspace=True), 1
    for cells in reader:
        if cells and cells[-1].endswith("\n\0"):
            yield line, ["\0"]
        elif any(cell.strip() for cell in cells) and cells != ["\0"]:
            yield line, cells
        line = reader.line_num + 1


def _rows(
    records: Iterator[tuple[int, list[str]]],
    header: list[str],
    positions: dict[str, int],
    delimiter: str,
) -> Iterator[Row]:
    width = max(i for i, text in enumerate(header) if text.strip()) + 1
    for line, cells in records:
        if cells == ["\0"]:
            raise ValueError(f"line {line} opens a quote that is never closed")
        if any(cell.strip() for cell in cells[width:]):
            raise ValueError(
                f"line {line} has more cells than the header; "
                f"put quotes round a value that holds {delimiter!r}"
            )
        if cells != header:
            yield Row(
                line, {c: cells[i].strip() if i < len(cells) else "" for c, i in positions.items()}
            )


def members(text: str) -> list[tuple[str, Any]]:
    """The keys and values of a JSON object, with any key that it repeats."""
    outermost: list[tuple[str, Any]] = []

    def keep(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        outermost[:] = pairs  # it is the last to close
        return dict(pairs)

    json.JSONDecoder(object_pairs_hook=keep, strict=False).raw_decode(text, text.index("{"))
    return outermost


def read_json_lines(text: str) -> Iterator[tuple[int, dict[str, Any]]]:
    """The objects of JSON Lines, or of one JSON list, each with the line on which it starts."""
    decoder, between = json.JSONDecoder(strict=False), re.compile(r"[\s,\[\]\ufeff]*")
    at = counted = 0
    line = 1
    while (gap := between.match(text, at)) and (at := gap.end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, at = decoder.raw_decode(text, at)
        except (ValueError, RecursionError) as error:
            found = getattr(error, "lineno", line)
            raise ValueError(
                f"line {line} is not valid JSON: {getattr(error, 'msg', error)}"
                + (f", in line {found}" if found != line else "")
            ) from None
        if not isinstance(value, dict):
            raise ValueError(f"line {line} is not a JSON object")
        yield line, value
