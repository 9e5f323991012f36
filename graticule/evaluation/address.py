"""Where an endpoint is, and how its keys are kept out of whatever is shown or stored."""

import base64
import json
import os
import re
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from graticule.views.text import printable

KEY_VARIABLE = "OPENAI_API_KEY"
_HIDDEN = "[hidden]"
_PREFIX = 10  # characters of a key that give away an echo which was cut short or masked
_MESSAGE = 400  # characters kept of a server's message


@dataclass(frozen=True)
class Address:
    """Only `shown` may be printed or written. Make one with `Address.of`."""

    shown: str
    key_variable: str
    url: str = field(repr=False)
    query: dict[str, str] = field(repr=False)
    key: str = field(repr=False)
    secrets: tuple[str, ...] = field(repr=False)

    @staticmethod
    def of(base_url: str, key_variable: str | None = None) -> "Address":
        """No error quotes either argument, since a key may have been put in it."""
        key = os.environ.get(key_variable or KEY_VARIABLE, "").strip()
        if key_variable and not key:
            raise ValueError("--api-key-env must name an environment variable that holds the key")
        if not re.fullmatch(r"[ -~]*", key):
            raise ValueError(f"the key in {key_variable or KEY_VARIABLE} is not one line of ASCII")
        try:
            parts = urlsplit(base_url.strip())
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or re.search(r"[\x00-\x20\x7f]", base_url.strip()):
            raise ValueError("--base-url must be a URL such as http://localhost:8000/v1")
        path = parts.path.rstrip("/").removesuffix("/chat/completions")
        query = dict(parse_qsl(parts.query, keep_blank_values=True))
        user, password = unquote(parts.username or ""), unquote(parts.password or "")
        basic = base64.b64encode(f"{user}:{password}".encode()).decode() if user or password else ""
        tokens = [
            step for step in path.split("/") if not re.fullmatch(r"[a-z]{,12}|v\d\w{,6}", step)
        ]
        found = [key, password or user, basic, *query.values(), *(t for t in tokens if len(t) > 7)]
        forms = {f for s in found if s for f in (s, quote(s, safe=""), json.dumps(s)[1:-1])}
        steps = ("…" if step in tokens else step for step in path.split("/"))
        return Address(
            f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{'/'.join(steps)}",
            key_variable or KEY_VARIABLE,
            f"{parts.scheme}://{parts.netloc}{path}",
            query,
            key,
            tuple(sorted(forms, key=len, reverse=True)),
        )

    def message(self, text: str) -> str:
        """A server's words as one short, printable line without keys, even masked ones."""
        for secret in self.secrets:
            if len(secret) < _PREFIX:
                text = re.sub(rf"(?<![^\W_]){re.escape(secret)}(?![^\W_])", _HIDDEN, text)
            else:
                text = text.replace(secret, _HIDDEN)
                text = re.sub(rf"{re.escape(secret[:_PREFIX])}[^\s\"']*", _HIDDEN, text)
        text = re.sub(r"\bsk-[\w*.-]{4,}", _HIDDEN, text[: 10 * _MESSAGE])
        line = " ".join(printable(text).split())
        return line if len(line) <= _MESSAGE else line[:_MESSAGE] + "…"

    def reply(self, text: str) -> str:
        """A model's words without keys. A stand-in key such as "none" may be in an answer."""
        for secret in self.secrets:
            if len(secret) >= (16 if secret.isalpha() else 8):
                text = text.replace(secret, _HIDDEN)
        return text
