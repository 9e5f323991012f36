"""Reads TeX's notation for formulas. It has no macros, so its work is bounded by its input."""

import difflib
import re
import unicodedata
from dataclasses import replace
from typing import NoReturn

from scenegraph.geometry.paint import Color
from scenegraph.text import math_symbols as known
from scenegraph.text import math_tree as tree
from scenegraph.text.math_symbols import Role
from scenegraph.text.math_tree import Item, Row, Symbol

MAX_LENGTH = 10_000  # characters
MAX_NESTING = 40  # braces, commands and scripts within each other

_TOKEN = re.compile(r"\s*(\\[A-Za-z]+|\\.|.|$)", re.DOTALL)
_NUMBER = re.compile(r"[0-9]*\.?[0-9]+")
_WORD = re.compile(r"[A-Za-z]+")
_DEGREES = re.compile(r"\s*\^\s*(?:\\circ(?![A-Za-z])|\{\s*\\circ\s*\})")
_EMS = re.compile(r"\s*(-?[0-9]{0,3}\.?[0-9]+)\s*em\s*")
# What becomes of a command in a string that is not raw.
_LOST_BACKSLASH = re.compile(
    r"[\a\b\f\v][a-z]*"
    r"|(?:\t(?:imes|heta|ext|frac|ilde|riangle|a[nu]|o)|\r(?:ight|ho)|\n(?:eq|abla))(?![a-z])"
)
_ENDS = {"", "}", "&", "\\\\", r"\right", r"\end"}
_BIG = re.compile(r"([Bb]igg?)([lrm]?)")
_BIG_ROLES: dict[str, Role] = {"": "plain", "l": "open", "r": "close", "m": "relation"}
_FRACTIONS = {"frac": None, "dfrac": 0, "cfrac": 0, "tfrac": 1, "binom": None, "dbinom": 0}
_RULED = ("overline", "underline", "boxed", "cancel", "phantom")
_COMMANDS = (
    *(*known.SYMBOLS, *known.FUNCTIONS, *known.SPACES, *known.ALPHABETS, *known.TEXTS),
    *(*known.ACCENTS, *known.WIDE_ACCENTS, *_FRACTIONS, *_RULED, "sqrt", "left", "begin"),
)


def parse(source: str) -> Item:
    if len(source) > MAX_LENGTH:
        raise ValueError(
            f"a formula of {len(source):,} characters is over the limit of {MAX_LENGTH:,}"
        )
    if lost := _LOST_BACKSLASH.search(source):
        command = "\\" + "abtnvfr"[ord(lost[0][0]) - 7] + lost[0][1:]
        raise ValueError(
            f'the backslash of {command} was read by Python; write the formula as r"..."'
        )
    parser = _Parser(unicodedata.normalize("NFC", source))
    rows, _ = parser.rows(None)
    return rows[0][0] if len(rows) == 1 else tree.Matrix("gathered", rows, "c")


class _Parser:
    def __init__(self, source: str) -> None:
        self.source, self.at, self.depth = source, 0, 0
        self.alphabet: str | None = None  # None for the usual mixture of italic and upright

    def error(self, problem: str, at: int | None = None) -> ValueError:
        at = self.at if at is None else at
        return ValueError(
            f"{problem}, at character {at} of the formula: {self.source[max(0, at - 30) : at + 20]}"
        )

    def peek(self) -> str:
        token = _TOKEN.match(self.source, self.at)
        assert token
        self.at = token.start(1)
        return token[1]

    def take(self) -> str:
        token = self.peek()
        self.at += len(token)
        return token

    def skip(self, token: str) -> bool:
        return self.peek() == token and bool(self.take())

    def expect(self, closer: str, opener: str, opened_at: int) -> None:
        unopened = self.peek() == "}" and self.source.count("}") > self.source.count("{")
        if self.peek() in ("&", "\\\\") or (unopened and closer != "}"):
            self.stray()
        if not self.skip(closer):
            brace = "unbalanced brace: " if opener == "{" else ""
            raise self.error(f"{brace}{opener} has no {closer}", opened_at)

    def stray(self) -> NoReturn:
        token = self.peek()
        if opener := {"}": "{", r"\right": r"\left", r"\end": r"\begin"}.get(token):
            raise self.error(
                f"{'unbalanced brace: ' if token == '}' else ''}{token} has no {opener}"
            )
        raise self.error(
            rf"{token} belongs directly inside an environment, such as \begin{{aligned}}"
        )

    def rows(self, environment: str | None) -> tuple[tuple[tuple[Row, ...], ...], tuple[int, ...]]:
        """Rows of cells, and those with a rule above."""
        rows: list[tuple[Row, ...]] = []
        ruled = []
        while True:
            while environment and self.skip(r"\hline"):
                ruled.append(len(rows))
            cells = [self.row()]
            while environment and self.skip("&"):
                cells.append(self.row())
            more = self.skip("\\\\")
            if more or cells != [Row()] or not rows:
                rows.append(tuple(cells))
            if not more:
                break
        if not environment and self.peek():
            self.stray()
        return tuple(rows), tuple(ruled)

    def row(self, end: str = "") -> Row:
        items: list[Item] = []
        while (token := self.peek()) not in _ENDS and token != end:
            if token[1:] in known.STYLES or token == r"\color":  # these last to the row's end
                self.take()
                color = self.color() if token == r"\color" else None
                self.deepen()
                items.append(replace(self.row(end), style=known.STYLES.get(token[1:]), color=color))
                self.depth -= 1
            else:
                items += self.scripted()
        return Row(tuple(items))

    def deepen(self) -> None:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise self.error(f"nesting is over the limit of {MAX_NESTING} deep")

    def scripted(self) -> list[Item]:
        base = Row() if self.peek() in ("^", "_", "'") else self.atom(whole=True)
        if degrees := _DEGREES.match(self.source, self.at):
            self.at = degrees.end()
            return [Symbol("°")] if base == Row() else [base, Symbol("°")]
        while self.peek() in (r"\limits", r"\nolimits"):
            base = replace(base, limits="always" if self.take() == r"\limits" else "never")
        scripts: dict[str, Item] = {}
        primes = ""
        while (token := self.peek()) in ("^", "_", "'"):
            if token in scripts:
                raise self.error(f"a second {token} needs braces round the first")
            self.take()
            if token == "'":
                primes += "′"
            else:
                scripts[token] = self.argument(token)
        if primes:
            scripts["^"] = Row((Symbol(primes), scripts.get("^", Row())))
        if not scripts:
            return [base]
        return [
            tree.Scripts(
                base, scripts.get("_"), scripts.get("^"), role=base.role, limits=base.limits
            )
        ]

    def argument(self, command: str) -> Item:
        if self.peek() in (*_ENDS, "^", "_"):
            raise self.error(f"{command} lacks an argument")
        return self.atom(whole=False)

    def atom(self, *, whole: bool) -> Item:
        """With `whole`, a number or an upright word is one symbol; x^23 raises only the 2."""
        self.deepen()
        start, token = self.at, self.take()
        item: Item
        if token == "{":
            item = self.row()
            self.expect("}", "{", start)
        elif token.startswith("\\"):
            item = self.command(token[1:], start)
        elif token == "~":
            item = tree.Space(known.SPACES[" "])
        elif token == "$":
            raise self.error(r"a formula needs no $ round it; a dollar sign is \$", start)
        else:
            word = _WORD.match(self.source, start) if self.alphabet == "" else None
            if whole and (longer := word or _NUMBER.match(self.source, start)):
                token, self.at = longer[0], longer.end()
            token = known.SPELLINGS.get(token, token)
            item = self.symbol(token, known.ROLES.get(token, "plain"))
        self.depth -= 1
        return item

    def symbol(self, text: str, role: Role) -> Symbol:
        if role == "operator":
            return Symbol(text, role=role, limits="never" if text in known.INTEGRALS else "display")
        usual = "" if "Α" <= text <= "Ω" or text == "∇" else "ITALIC"
        return Symbol(text, usual if self.alphabet is None else self.alphabet, role=role)

    def command(self, name: str, start: int) -> Item:
        name = " " if name.isspace() else name
        command = "\\" + name
        if name in known.SYMBOLS:
            return self.symbol(*known.SYMBOLS[name])
        if name in known.SPACES:
            return tree.Space(known.SPACES[name])
        if name in known.FUNCTIONS:
            words = re.sub(r"^lim(?=.)", "lim\u2009", name)
            return Symbol(
                words, role="operator", limits="display" if name in known.WITH_LIMITS else "never"
            )
        if name in known.TEXTS:
            return Symbol(self.prose(command), known.TEXTS[name], is_prose=True)
        if name in known.ALPHABETS:
            outer, self.alphabet = self.alphabet, known.ALPHABETS[name]
            item, self.alphabet = self.argument(command), outer
            return item
        if mark := known.ACCENTS.get(name) or known.WIDE_ACCENTS.get(name):
            accent = tree.Accent(self.argument(command), mark, name in known.WIDE_ACCENTS)
            return replace(accent, limits="always") if name.endswith("brace") else accent
        if name in _RULED:
            return tree.Ruled(name, self.argument(command))
        if name in _FRACTIONS:
            item = tree.Fraction(self.argument(command), self.argument(command), "frac" in name)
            item = item if "frac" in name else tree.Brackets("(", Row((item,)), ")")
            return Row((item,), _FRACTIONS[name])
        if big := _BIG.fullmatch(name):
            return tree.Delimiter(
                self.delimiter(command), known.BIG[big[1]], role=_BIG_ROLES[big[2]]
            )
        return self.structure(command, start)

    def structure(self, command: str, start: int) -> Item:
        match command[1:]:
            case "sqrt":
                index = self.row("]") if self.skip("[") else None
                if index:
                    self.expect("]", "[", start)
                return tree.Root(self.argument(command), index)
            case "left":
                opener, body = self.delimiter(command), self.row()
                self.expect(r"\right", command, start)
                return tree.Brackets(opener, body, self.delimiter(r"\right"), role="inner")
            case "middle":
                return tree.Delimiter(self.delimiter(command), None, role="relation")
            case "begin":
                return self.environment(start)
            case "operatorname":
                limits: tree.Limits = "display" if self.skip("*") else "never"
                return Symbol(self.prose(command), role="operator", limits=limits)
            case "overset" | "stackrel" | "underset":
                script, base = self.argument(command), self.argument(command)
                role = base.items[0].role if isinstance(base, Row) and base.items else base.role
                under, over = (script, None) if command == r"\underset" else (None, script)
                return tree.Scripts(base, under, over, role=role, limits="always")
            case "textcolor":
                color, item = self.color(), self.argument(command)
                alone = item.items[0] if isinstance(item, Row) and len(item.items) == 1 else item
                return Row((item,), color=color, role=alone.role)
            case "not":
                item = self.argument(command)
                struck = unicodedata.normalize("NFC", getattr(item, "text", "?") + "\u0338")
                if len(struck) > 1:
                    raise self.error(
                        r"\not needs a relation that has a struck form, such as = or \in", start
                    )
                return Symbol(struck, role="relation")
            case "bmod" | "mod":
                return Symbol("mod", role="binary")
            case "pmod":
                inside = Symbol("mod"), tree.Space(1 / 3), self.argument(command)
                return Row((tree.Space(0.5), Symbol("("), *inside, Symbol(")")))
            case "hspace":
                if not (ems := _EMS.fullmatch(self.prose(command))):
                    raise self.error(r"\hspace takes a length in ems, such as {1.5em}", start)
                return tree.Space(float(ems[1]))
        near = difflib.get_close_matches(command[1:], _COMMANDS, n=1, cutoff=0.7)
        hint = rf" (is it \{near[0]}?)" if near else ""
        raise self.error(f"unknown command {command}{hint}", start)

    def environment(self, start: int) -> Item:
        name = self.prose(r"\begin")
        if name not in known.ENVIRONMENTS:
            raise self.error(
                f"unknown environment {name!r} (use {', '.join(known.ENVIRONMENTS)})", start
            )
        opener, closer, columns = known.ENVIRONMENTS[name]
        if name == "array":
            columns = self.prose("an array").replace(" ", "")
            if not re.fullmatch(r"\|?(?:[lcr]\|?)+", columns):
                raise self.error(
                    f"an array's columns are l, c and r, with | for a rule, not {columns!r}"
                )
        rows, ruled = self.rows(name)
        self.expect(r"\end", rf"\begin{{{name}}}", start)
        if (ended := self.prose(r"\end")) != name:
            raise self.error(rf"\begin{{{name}}} is closed by \end{{{ended}}}", start)
        if name == "array" and max(map(len, rows)) > len(columns.replace("|", "")):
            raise self.error(
                f"an array has more cells in a row than its columns, {columns!r}", start
            )
        matrix = tree.Matrix(name, rows, columns, ruled)
        return tree.Brackets(opener, Row((matrix,)), closer, role="inner") if opener else matrix

    def delimiter(self, command: str) -> str:
        token = self.take()
        char = known.SYMBOLS.get(token[1:], (token,))[0]
        char = {"<": "⟨", ">": "⟩"}.get(char, char)
        if token != "." and (char not in known.DELIMITERS or token in ("{", "}", "\\")):
            raise self.error(f"{command} needs a bracket, or . for none, not {token or 'the end'}")
        return "" if token == "." else char

    def color(self) -> Color:
        return Color.of(self.prose("a colour"))

    def prose(self, command: str) -> str:
        """Words in braces, whose spaces count."""
        start, text, depth = self.at, "", 1
        if not self.skip("{"):
            raise self.error(f"{command} needs an argument in braces")
        while depth:
            before, token = self.at, self.take()
            text += " " if self.source[before : before + 1].isspace() else ""
            if not token:
                raise self.error("unbalanced brace: { has no }", start)
            if token in ("{", "}"):
                depth += 1 if token == "{" else -1
            elif token == "~" or token[1:] in (" ", ",", ";", ":"):
                text += "\u2009" if token == r"\," else " "
            elif token[1:] in known.SYMBOLS:
                text += known.SYMBOLS[token[1:]][0]
            elif token[0] in "\\$":
                raise self.error(f"{token} cannot be used in the argument of {command}", before)
            else:
                text += token
        return text
