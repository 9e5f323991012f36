"""What an audit finds."""

from dataclasses import dataclass, field
from typing import Any, Literal

from graticule.instance.request import Request
from scenegraph import Scene

Status = Literal["pass", "fail", "exempt", "n/a", "unproved"]


@dataclass(frozen=True)
class Result:
    """One check of one task. A failure has the request for an instance that shows it."""

    check: str
    status: Status
    detail: str
    figures: dict[str, Any] = field(default_factory=dict)
    request: Request | None = None
    scene: Scene | None = field(default=None, repr=False)

    def as_json(self) -> dict[str, Any]:
        found = {
            "check": self.check,
            "status": self.status,
            "detail": self.detail,
            "figures": self.figures,
        }
        return found | (
            {"seed": self.request.seed, "request": self.request.as_json()} if self.request else {}
        )


@dataclass(frozen=True)
class Report:
    """Every check of one task. `report["Blind"]` is one of them."""

    task: str
    results: tuple[Result, ...]

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.status == "fail"]

    def __getitem__(self, check: str) -> Result:
        return {result.check: result for result in self.results}[check]
