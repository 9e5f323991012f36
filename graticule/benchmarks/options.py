"""A row's options, and which of them an answer names: by its letter, its text or its position."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from string import ascii_uppercase as LETTERS
from typing import Any

from graticule.benchmarks.cells import Unsettled, flag, is_empty, says_nothing, text, unpacked
from graticule.grading.published import as_number

_LABELLED = re.compile(r"\(?([A-Za-z])[.):：．、]\s*+(?!(?:and|or|only)\b)(.+)", re.S)
_LABEL = re.compile(r"(?i:option |choice )?\(?(\w{1,2})[.)]?")
_NEXT_LABEL = re.compile(r"[\s,;|]+(?=\(?[A-Z][.):])")

Options = Mapping[str, str]


def read_options(cells: Sequence[Any], *, verbatim: bool) -> dict[str, str]:
    """From a column for each, or from one that holds a list, a mapping or lines of text.

    Unless they are `verbatim`, options may start with their own letters.
    """
    if all(map(says_nothing, cells)):
        return {}
    if len(cells) > 1:
        given = dict(zip(LETTERS, cells, strict=False))
    elif isinstance(listed := unpacked(cells[0]), dict):
        given = {str(label).strip(" ().").upper(): cell for label, cell in listed.items()}
        if len(given) < len(listed) or not all(re.fullmatch(r"\w\w?", label) for label in given):
            raise ValueError(f"the options' keys must be labels such as A, not {[*listed]!r:.80}")
    else:
        parts = listed if isinstance(listed, list) else _parted(text(listed, "the options"))
        if len(parts) > len(LETTERS):
            raise ValueError(f"it has {len(parts)} options, and there are only 26 letters")
        given = dict(zip(LETTERS, parts, strict=False))
    options = {
        label: text(cell, "an option") for label, cell in given.items() if not is_empty(cell)
    }
    return options if verbatim else _unlabelled(list(options.values())) or options


def _parted(written: str) -> list[str]:
    if _unlabelled(parts := _NEXT_LABEL.split(written)):
        return parts
    for separator in "" if written[0] in "[{" else "\n|;":
        if len(parts := written.split(separator)) > 1:
            return parts
    raise ValueError(f'the options must be a list such as ["12", "14"], not {written!r:.80}')


def _unlabelled(texts: Sequence[str]) -> dict[str, str]:
    """Options that bring their own letters, as "A.12" does and "E. coli" does not."""
    found = {match[1].upper(): match[2] for part in texts if (match := _LABELLED.fullmatch(part))}
    if len(found) < max(2, len(texts)) or "A" not in found:
        return {}
    gapless = max(found) == LETTERS[len(found) - 1]
    return (
        dict(sorted(found.items())) if gapless or not any(map(str.islower, found.values())) else {}
    )


def _by_letter(answer: str, options: Options) -> list[str]:
    if (bare := _LABEL.fullmatch(answer)) and bare[1].upper() in options:
        return [bare[1].upper()]
    both = _LABELLED.fullmatch(answer)
    return [both[1].upper()] if both and both[1].upper() in _by_text(both[2], options) else []


def _by_text(answer: str, options: Options) -> list[str]:
    """Every option that says so, since some benchmarks offer one twice."""
    spellings: tuple[Callable[[str], object], ...] = (
        str,
        lambda words: words.casefold().split(),
        as_number,
    )
    for spelt in spellings:
        if (wanted := spelt(answer)) is not None and (
            labels := [label for label, option in options.items() if spelt(option) == wanted]
        ):
            return labels
    return []


def _by_position(first: int, answer: str, options: Options) -> list[str]:
    places = {str(number): label for number, label in enumerate(options, first)}
    return [places[answer]] if answer in places else []


NAMINGS: dict[str, Callable[[str, Options], list[str]]] = {
    "letter": _by_letter,
    "text": _by_text,
    "index0": partial(_by_position, 0),
    "index1": partial(_by_position, 1),
}


def naming(answers: Sequence[tuple[str, Options]]) -> str | None:
    """The way in which all of a file's answers name their options, if just one fits them all."""
    fitting = [name for name, way in NAMINGS.items() if all(way(*pair) for pair in answers)]
    if len(named := [name for name in fitting if name in ("letter", "text")]) == 1:
        return named[0]
    # A number may be an option's text, mistyped. Beside options that are words, it cannot.
    worded = any(not re.search("[0-9]", "".join(options.values())) for _, options in answers)
    if named or not (worded and "index0" in fitting):
        return None
    return "index0" if any(answer == "0" for answer, _ in answers) else None


def labels_of(answer: str, options: Options, way: str | None) -> list[str]:
    """With no `way`, a letter or a text will do where it cannot be taken for the other."""
    by_letter, by_text = _by_letter(answer, options), _by_text(answer, options)
    if way is None and by_letter and by_text and by_letter[0] not in by_text:
        raise Unsettled(
            f"the answer {answer!r} is the letter of one option and the text of another; say "
            f"which is meant with {flag('answer_is', 'letter')} or --answer-is text"
        )
    if labels := NAMINGS[way](answer, options) if way else by_letter or by_text:
        return labels
    offered = ", ".join(f"{label}. {option:.30}" for label, option in options.items())
    advice = ""
    if way is None and answer.isdigit() and int(answer) <= len(options):
        advice = f"; if answers are positions, give {flag('answer_is', 'index0')} or index1"
    elif re.fullmatch(rf"(?:(?:{'|'.join(options)})[ ,;]*){{2,}}", answer):
        advice = f"; if all of several are needed, give {flag('answer_is', 'all-of')}"
    raise ValueError(f"the answer {answer!r:.60} is not among the options ({offered}){advice}")
