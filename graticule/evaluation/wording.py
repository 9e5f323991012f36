"""The words and number formats that the terminal and the page share."""

from collections.abc import Mapping
from typing import Any

from graticule.evaluation.sources import short_name

# A title, and what the figure is a share of.
FAILURE_MODES = {
    "snapped_to_round": (
        "Snaps to a round number",
        "readings that lie between round numbers were given as a round number beside them",
    ),
    "mixed_scales": (
        "Mixes up dual scales",
        "readings of several scales gave one scale's number with another unit",
    ),
    "wrong_unit": (
        "Right number, wrong unit",
        "readings of a single scale gave its number with another unit",
    ),
    "swapped_hands": (
        "Swaps the clock's hands",
        "readings of clocks whose hands stand apart took each hand for the other",
    ),
    "confidently_wrong": (
        "Sure when wrong",
        "wrong readings that state a confidence call it high",
    ),
    "no_variance": (
        "No variance across samples",
        "items with several answers got the same one every time",
    ),
    "same_wrong_answer": (
        "Commits to one wrong answer",
        "items that were never right got the same wrong answer every time",
    ),
}
TWINS = {
    "style_same_answer": ("Same answer in another style", "pairs; a careful reader nears 100%"),
    "style_both_right": ("Right in both styles", "pairs"),
    "counterfactual_same_answer": (
        "Same answer when the truth changes",
        "pairs; a reader who ignores the picture nears 100%",
    ),
    "counterfactual_both_right": ("Right before and after the change", "pairs"),
    "all_right": ("Right on every twin", "groups"),
}
LEFT_OUT = {
    "only_in_a": "that only A reached",
    "only_in_b": "that only B reached",
    "changed": "whose id has another question or answer in each run",
    "unanswered": "whose requests failed or are pending in a run",
}
UNPAIRED = {
    "missing": "missing (items with no reply; each counts as wrong)",
    "repeated": "repeated (items with several replies; each counts once, as their mean)",
    "unknown": "unknown (ids that are not in the dataset)",
}


def percent(value: float | None) -> str:
    return "–" if value is None else f"{value:.1%}"


def interval(estimate: Mapping[str, Any]) -> str:
    return "{:.1f}–{:.1f}".format(*(100 * end for end in estimate["interval"]))


def points(value: float) -> str:
    """A difference of shares, in percentage points."""
    return f"{100 * value:+.1f}"


def p_value(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"


def label(facet: str, value: str) -> str:
    return short_name(value) if facet == "task" else value.replace("_", " ")


def title(run: Mapping[str, Any]) -> str:
    control = next((f" ({name})" for name in ("blind", "blank") if run.get(name)), "")
    return f"{run['model']}{control}"


def notes(summary: Mapping[str, Any]) -> list[str]:
    """What a reader must know before trusting the figures."""
    outcomes, found = summary["outcomes"], []
    again = "They are left out of every score; the same eval command asks"
    if failed := outcomes["failed"]:
        found.append(f"{failed:,} of {summary['requests']:,} requests failed. {again} again.")
        found += (f"{count:,} × {error}" for error, count in summary["errors"].items())
    if pending := outcomes["pending"]:
        found.append(
            f"{pending:,} of {summary['requests']:,} requests are still to make. {again} them."
        )
    if unscored := outcomes.get("unscored"):
        found.append(
            f"The benchmark hides its answers, so {unscored:,} replies have no score. "
            "results.csv has each, with the answer that was understood."
        )
    if cut := outcomes["cut_off"]:
        right = summary["right_though_cut_off"]
        found.append(
            f"The token limit cut off {cut:,} of the replies. Only a marked final answer then "
            f"counts, and {right:,} scored; a higher --max-tokens may do the model more justice."
        )
    if summary["run"]["blind"]:
        found.append("No pictures were sent: this is what the prompts alone give away.")
    if summary["run"].get("blank"):
        found.append("Every picture was sent blank: this is what the prompts alone give away.")
    if summary["run"]["temperature"] == 0 and summary["failure_modes"]["no_variance"]:
        found.append("At temperature 0, samples are expected to agree.")
    return found
