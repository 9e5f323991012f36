"""Addresses: the names above a placement, joined by slashes."""

import difflib
import re
from collections.abc import Iterable
from functools import lru_cache


class AddressError(KeyError, ValueError):
    """An address is unknown, or two nodes share one."""

    def __str__(self) -> str:
        return str(self.args[0])


@lru_cache(maxsize=1024)
def compile_pattern(pattern: str) -> re.Pattern[str]:
    """Matches an address plus a slash. `*` stays within a name; `**` is any number of names."""
    steps = (
        "(?:[^/]++/)*?" if step == "**" else "[^/]*".join(map(re.escape, step.split("*"))) + "/"
        for step in pattern.split("/")
    )
    return re.compile("".join(steps))


def nearest(address: str, known: Iterable[str]) -> str:
    """A phrase that names the known addresses most like a wrong one."""
    addresses = list(known)
    name = "/" + address.rpartition("/")[2]
    same_name = [other for other in addresses if ("/" + other).endswith(name)]
    near = same_name[:3] or difflib.get_close_matches(address, addresses, n=3, cutoff=0)
    return f"the nearest are {', '.join(map(repr, near))}" if near else "the scene has no names"
