"""Turns a row's answer into an `answer_gt`, by its publisher's meaning of a right one."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from graticule.benchmarks.cells import Unsettled, flag, is_empty, text, unpacked
from graticule.benchmarks.columns import Columns, key
from graticule.benchmarks.options import NAMINGS, Options, labels_of, naming
from graticule.benchmarks.rows import Row
from graticule.grading.aliases import known_unit
from graticule.grading.markup import plain
from graticule.grading.published import as_number
from graticule.grading.quantities import take_number

LISTS = ("any-of", "all-of")
_PUBLISHERS_NAMING = {"MathVista": "text", "MMMU": "letter"}
_MMMU_PLACES = 2
_DECIMAL = re.compile(r"-?[0-9,]*\.?[0-9]+")
_DECIMAL_COMMA = re.compile(r"-?[0-9]+,(?:[0-9]{1,2}|[0-9]{4,})")
_NO_VALUE = re.compile(r"#?n/a|nan|null|-?inf|#[\w/]+[!?]", re.I)  # as programs write it
_EITHER_WAY = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")

Truth = dict[str, Any]


def is_hidden(cell: Any) -> bool:
    return is_empty(cell) or str(cell).strip().casefold() in ("?", "hidden")


@dataclass(frozen=True)
class Key:
    """How a file's answers are to be read."""

    columns: Columns
    hidden: bool
    naming: str | None
    lists: str | None  # one of LISTS, where it is known what a list means
    decimal_commas: bool

    @staticmethod
    def of(
        answers: Sequence[tuple[Any, Options]], columns: Columns, said: Collection[str]
    ) -> "Key":
        """`said` is what the user has said that an answer is."""
        if unknown := [word for word in said if word not in (*NAMINGS, *LISTS)]:
            raise ValueError(f"answer_is takes {', '.join([*NAMINGS, *LISTS])}, not {unknown[0]!r}")
        ways, lists = ([word for word in kind if word in said] for kind in (NAMINGS, LISTS))
        if clash := next((words for words in (ways, lists) if len(words) > 1), None):
            raise ValueError(f"an answer cannot be both {' and '.join(clash)}")
        single = [
            (text(cell, "the answer"), options)
            for cell, options in answers
            if options and not is_hidden(cell) and not isinstance(unpacked(cell), list | dict)
        ]
        way = _PUBLISHERS_NAMING.get(columns.publisher or "") or naming(single)
        plural = [*map(key, columns.roles["answer"])] == ["answers"]
        usual = "any-of" if plural or columns.publisher == "MMMU" else None
        return Key(
            columns,
            hidden=all(is_hidden(cell) for cell, _ in answers),
            naming=ways[0] if ways else way,
            lists=lists[0] if lists else usual,
            decimal_commas=not columns.publisher
            and any(
                _DECIMAL_COMMA.fullmatch(str(cell)) for cell, options in answers if not options
            ),
        )

    def truth(self, row: Row, cell: Any, options: Options) -> Truth:
        if self.hidden:
            return {"type": "hidden", "value": None}
        if is_hidden(cell):
            raise ValueError("the answer is missing, though other rows have theirs")
        if options:
            return self._option(cell, options)
        if isinstance(value := unpacked(cell), dict):
            return _intervals(value)
        if isinstance(value, list) and value:
            return self._listed(row, value, typed=isinstance(cell, str))
        if isinstance(cell, bool):
            return {"type": "any_of", "value": ["yes", "true"] if cell else ["no", "false"]}
        return self._open(row, text(cell, "the answer"))

    def asks(self, row: Row, options: Options) -> tuple[str, str]:
        """What a prompt says of the answer, and its placeholder. Neither depends on the answer."""
        declared, places = row.cells.get("answer_type"), self._places(row)
        if options and self.lists == "all-of":
            return "Choose every option that is right.", '["<letter>", ...]'
        if options:
            return "Choose one option.", '"<letter>"'
        if [*map(key, self.columns.roles["answer"])] == ["evaluatorkwargs"]:
            return "Give the reading with its unit, or a time as H:MM or H:MM:SS.", '"<reading>"'
        if declared == "list":
            return "The answer is a list of numbers.", "[<number>, ...]"
        if declared == "integer" or places == 0:
            return "The answer is a whole number.", "<number>"
        if places:
            noun = "place" if places == 1 else "places"
            return f"Round the answer to {places} decimal {noun}.", "<number>"
        return "Keep the answer to a number, a word or a short phrase.", '"<answer>"'

    def _option(self, cell: Any, options: Options) -> Truth:
        if not isinstance(parts := unpacked(cell), list) or cell in options.values():
            parts = [cell]
        answers = [text(part, "the answer") for part in parts]
        if self.lists == "all-of" and re.fullmatch(r"(?:[A-Z][ ,;]*)+", joined := "".join(answers)):
            answers = re.findall("[A-Z]", joined)
        labels = sorted(
            {label for one in answers for label in labels_of(one, options, self.naming)}
        )
        if self.lists == "all-of":
            return {"type": "label_set", "value": labels}
        if len(labels) == 1:
            return {"type": "option_letter", "value": labels[0]}
        if len(answers) > 1 and not self.lists:
            raise _unsettled_list(parts)
        return {"type": "any_of", "value": labels}

    def _listed(self, row: Row, parts: list[Any], *, typed: bool) -> Truth:
        texts = [text(part, "a part of the answer") for part in parts]
        numbers = all(type(part) in (int, float) for part in parts)
        in_order = self.lists == "all-of" or row.cells.get("answer_type") == "list"
        if in_order or (numbers and typed and not self.lists):
            if any(as_number(part) is None for part in texts):
                raise ValueError(f"a list that is one answer must hold numbers, not {parts!r:.80}")
            return {"type": "number_list", "value": parts}
        if len(texts := list(dict.fromkeys(texts))) == 1:
            return self._open(row, texts[0])
        if numbers and not self.lists:
            raise _unsettled_list(parts)
        decimals = [part for part in texts if _DECIMAL.fullmatch(part)]
        return {"type": "any_of", "value": texts, **self._margins(row, decimals)}

    def _open(self, row: Row, answer: str) -> Truth:
        if _NO_VALUE.fullmatch(answer):
            raise ValueError(f"the answer is missing: {answer} stands in its place")
        if self.decimal_commas and _EITHER_WAY.fullmatch(answer):
            raise ValueError(
                f"the answer {answer} can be read two ways, as others have decimal commas; "
                "write it without a thousands mark, or with another number of decimals"
            )
        if taken := take_number(written := plain(answer)):
            figures, rest = written[: len(written) - len(taken[1])], taken[1]
            unit = None if re.fullmatch("[A-Za-z]", rest) else known_unit(rest)  # 2s is no time
            if unit or not rest:
                margins = self._margins(row, [figures] if _DECIMAL.fullmatch(figures) else [])
                return {"type": "decimal", "value": figures, **margins} | (
                    {"unit": unit} if unit else {}
                )
        if row.cells.get("answer_type") in ("integer", "float", "list"):
            raise ValueError(f"the answer {answer!r:.60} is no {row.cells['answer_type']}")
        if re.fullmatch(r"(?:0?[1-9]|1[0-2])(?::[0-5][0-9]){1,2}", answer):
            return {"type": "time", "value": answer}
        if letter := re.fullmatch(r"\(?([A-Z])\)?", answer):  # a label in the picture or question
            return {"type": "option_letter", "value": letter[1]}
        return {"type": "string", "value": answer}

    def _margins(self, row: Row, decimals: Sequence[str]) -> Truth:
        places, tolerance = self._places(row), self.columns.optional(row, "tolerance")
        if self.columns.publisher == "MMMU" and decimals:
            sizes = [abs(float(as_number(written) or 0)) for written in decimals]
            # Rounding would make 0 a right answer to 0.004.
            places = None if any(0 < size <= 0.005 for size in sizes) else _MMMU_PLACES
        margin = as_number(tolerance) if tolerance else 0
        if margin is None or margin < 0:
            raise ValueError(
                f"the tolerance must be a number, in the answer's unit, not {tolerance}"
            )
        # MathVista states the unit in the question, and grades the number alone.
        unit = None if self.columns.publisher else self.columns.optional(row, "unit")
        margins = {"tolerance": float(margin), "unit": unit and known_unit(unit)}
        return {name: setting for name, setting in margins.items() if setting} | (
            {} if places is None else {"places": places}
        )

    def _places(self, row: Row) -> int | None:
        if (written := self.columns.optional(row, "precision")) is None:
            return None
        if (places := as_number(written)) is None or places not in range(31):
            raise ValueError(f"the precision must be a number of decimal places, not {written}")
        return int(places)


def _unsettled_list(parts: list[Any]) -> Unsettled:
    return Unsettled(
        f"the answer {parts!r:.60} may list answers of which any will do, or be one answer; "
        f"say which with {flag('answer_is', 'any-of')} or --answer-is all-of"
    )


def _intervals(given: Mapping[str, Any]) -> Truth:
    """MeasureBench's `evaluator_kwargs`. Each interval has its own units, or all share theirs."""
    intervals = given.get("intervals") or [given.get("interval")]
    if not isinstance(intervals, list) or not all(
        isinstance(ends, list) and len(ends) == 2 for ends in intervals
    ):
        raise ValueError(f"the answer has no interval with two ends: {given!r:.80}")
    units = stated if isinstance(stated := given.get("units") or [], list) else [stated]
    apart = any(isinstance(entry, list) for entry in units) or len(units) == len(intervals) > 1
    if apart and len(units) != len(intervals):
        raise ValueError(f"it has {len(intervals)} intervals, and units for {len(units)}")
    value = []
    for (low, high), entry in zip(
        intervals, units if apart else [units] * len(intervals), strict=True
    ):
        names = entry if isinstance(entry, list) else [entry]
        value.append(
            {"low": low, "high": high, "units": [] if any(map(is_empty, names)) else names}
        )
    return {"type": "interval", "value": value}
