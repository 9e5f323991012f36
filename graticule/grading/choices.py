"""An option, named by its label, by what its card says, or by both."""

import re
from collections.abc import Mapping
from functools import cached_property, lru_cache
from typing import Any

from graticule.grading import truth
from graticule.grading.answers import Expected, Judgement, Taken, verdict
from graticule.grading.markup import plain
from graticule.grading.quantities import Quantity, take_quantity
from graticule.grading.wording import NOUN_NEXT, SENTENCE_END

_SPELLINGS = {"&": "AND ∧ ·", "|": "OR ∨ +", "^": "XOR ⊕", "!": "NOT ¬ ~"}
_SIGNS = {said: sign for sign, spellings in _SPELLINGS.items() for said in spellings.split()}
_OPERATOR = re.compile(r"[∧·∨+⊕¬~]|\b(?:AND|X?OR|NOT)\b")
_LABEL = re.compile(
    r"(?P<noun>(?i:option|choice|card|letter|label|expression|figure|diagram)\b[ :]*)?"
    r"(?P<open>[(\[\"']*)(?P<label>\w+)(?!'\w|-[A-Za-z])(?P<close>[)\]\"']*)"
)
_BETWEEN = re.compile(
    r"[ :.,=\-—]*+(?:(?:which (?:is|reads|shows|says)|with|that is|i\.e\.)[ ,]*)?+(?:the )?"
)
# What makes a label or a card's text only the start of something longer.
_RUNS_ON = re.compile(r" *(?:[&|^+·∧∨⊕√π\u0305]|\\[a-z]|(?:AND|OR|XOR)\b)|[\w']|[-.,:/][0-9]")
_OFFER = re.compile(r"\?|\b(?:or|if|maybe|possibly|perhaps|unless|could|might|may|but|not)\b")
_UNSPACED = str.maketrans("", "", " \n{}")


class Contradiction:
    """A label given together with what is not on its card."""


class Choice(Expected):
    keys = (*Expected.keys, "choice", "selected_option", "correct_option")

    def __init__(self, label: str, options: Mapping[str, str]) -> None:
        self.labels = {key.casefold(): key for key in options or "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
        self.options = options
        if label.casefold() not in self.labels:
            raise truth.wrong("answer_gt.value", "one of " + ", ".join(self.labels.values()), label)
        self.label = self.labels[label.casefold()]

    @cached_property
    def _initials(self) -> set[str]:
        return {_packed(card)[:1] for card in self.options.values()}

    @cached_property
    def numeric(self) -> bool:  # type: ignore[override]
        return any(map(_amount, self.options.values()))

    def take(self, text: str) -> Taken:
        by_label = self._by_label(text)
        if by_label and not by_label[1].strip("."):
            return by_label
        by_card = self._by_card(text)
        if by_card and not (by_label and len(by_label[1]) <= len(by_card[1])):
            article = len(text) - len(by_card[1]) == 1 and NOUN_NEXT.match(by_card[1])
            return None if article and text[0] in "aAI" else by_card
        return by_label

    def _by_label(self, text: str) -> Taken:
        named = _LABEL.match(text)
        if not (named and (label := self.labels.get(named["label"].casefold()))):
            glued = text[:1] in self.options and text[1:2].isdigit() and self._by_card(text[1:])
            return glued if glued and glued[0] == text[0] else None
        rest, set_off = text[named.end() :], bool(named["close"])
        if not set_off and _RUNS_ON.match(rest) and rest[0] != "-":
            # "B.14" quotes a card. Anything else is a variable, at the start of an expression.
            return self._quotation(label, rest) if label.isalpha() and rest[0] in ".:" else None
        if not rest.strip("."):
            return label, rest
        if quoted := self._quotation(label, rest):
            return quoted
        if named[0] in "aAiI" and NOUN_NEXT.match(rest):
            return None  # the article, or the pronoun
        return label, self._past_paraphrase(rest, set_off=set_off)

    def _quotation(self, label: str, rest: str) -> Taken:
        """What follows a label, if it is a card's text or could only be meant as one."""
        between = _BETWEEN.match(rest)
        assert between
        after = rest[between.end() :]
        signed = rest[between.end() - 1 :] if between[0].endswith("-") else after
        starts = dict.fromkeys((signed, after, after.removeprefix("(")))
        cards = [(card, start) for start in starts if (card := self._by_card(start, label))]
        if quoted := next(((card, start) for card, start in cards if card[0] == label), None):
            return label, quoted[0][1].removeprefix(")" if quoted[1] != after else "")
        sentence = SENTENCE_END.split(after, 1)[0].rstrip(".")
        if any(not SENTENCE_END.split(card[1], 1)[0].strip(" .)") for card, _ in cards):
            return Contradiction(), ""
        return (Contradiction(), "") if self._misquotes(label, sentence) else None

    def _misquotes(self, label: str, said: str) -> bool:
        """Whether a text is a number, or a formula in the cards' notation, and not this card's."""
        if not self.options:
            return False
        if printed := _amount(self.options[label]):
            stated = take_quantity(said.removeprefix("("))
            return bool(stated and not stated[1].strip(" )") and stated[0] != printed)
        notation = set(plain(" ".join(self.options.values())))
        if not (set(said) <= notation and re.search(r"[&|^]", _packed(said))):
            return False
        one, other = (sorted(re.sub("[()&]", "", _packed(t))) for t in (said, self.options[label]))
        return one != other  # order, brackets and the sign for AND may vary

    def _past_paraphrase(self, rest: str, *, set_off: bool) -> str:
        """After "(B)" or "B:", a card may be given in other words, but no other option offered."""
        said = SENTENCE_END.split(rest, 1)[0]
        if not (set_off or re.match(r":|,? (?:[-—]|i\.e\.)", said)) or _OFFER.search(said):
            return rest
        other = _LABEL.match(said.lstrip(" :,;/&-—").removeprefix("and "))
        listed = other and other["label"].isupper() and other["label"].casefold() in self.labels
        return rest if listed or re.search(r"\([A-Z]\)", said) else rest[len(said) :]

    def _by_card(self, text: str, preferred: str | None = None) -> Taken:
        """The longest card's text, or its amount in any spelling."""
        found = []
        if self.numeric and (stated := take_quantity(text)):
            amounts = ((label, _amount(printed)) for label, printed in self.options.items())
            found = [
                (label, stated[1]) for label, amount in amounts if amount and _same(stated, amount)
            ]
        possible = text[:1].casefold() in self._initials or text.startswith(("NOT", "¬", "~", " "))
        signs = _with_signs(text) if possible else ""
        packed = signs.translate(_UNSPACED).casefold()
        for label, printed in self.options.items() if possible else ():
            if (card := _packed(printed)) and packed.startswith(card):
                match = re.match(rf"(?:[ \n{{}}]*+[^ \n{{}}]){{{len(card)}}}\}}*", signs)
                if match and not _RUNS_ON.match(rest := text[match.end() :]):
                    found += [] if _amount(printed) else [(label, rest)]
        if not found:
            return None
        least = min(len(rest) for _, rest in found)
        best = {label: rest for label, rest in found if len(rest) == least}
        if len(best) > 1:  # cards that differ only in case, or that say the same
            said = text[: len(text) - least]
            exact = [label for label in best if plain(self.options[label]) == said]
            best = {label: best[label] for label in exact or best}
        if preferred and preferred in best:
            return preferred, best[preferred]
        return best.popitem() if len(best) == 1 else None

    def judge(self, value: Any, fields: Mapping[str, Any], text: str) -> Judgement:
        return verdict(value == self.label, f"the right option is {self.label}")

    def well_formed(self, reply: Mapping[str, Any]) -> bool:
        answer = reply.get("answer")
        return isinstance(answer, str) and answer.strip().casefold() in self.labels


@lru_cache(maxsize=4096)
def _amount(card: str) -> Quantity | None:
    """What a card says, if that is only a number with any known unit."""
    taken = take_quantity(plain(card))
    return taken[0] if taken and not taken[1].strip(".") else None


def _same(stated: tuple[Quantity, str], true: Quantity) -> bool:
    """A unit may be left out, but no other may stand in its place, known or not."""
    (number, unit), rest = stated
    unit_fits = unit == true.unit if unit else not (true.unit and NOUN_NEXT.match(rest))
    return (unit_fits or (not true.unit and unit != "%")) and number == true.number


def _with_signs(text: str) -> str:
    """Text of the same length, with one spelling of each Boolean operator."""
    return _OPERATOR.sub(lambda said: _SIGNS[said[0]].ljust(len(said[0])), text)


@lru_cache(maxsize=4096)
def _packed(card: str) -> str:
    return _with_signs(plain(card)).translate(_UNSPACED).casefold().rstrip(".")
