"""Names the rule by which a record is scored, in the form that Trace's records use."""

from typing import Any

from graticule.authoring import Answer

_TRACE_ANSWER_TYPES = ("integer", "number", "string", "option_letter")


def reward_contract(answer: Answer, annotation_type: str, frame: str) -> dict[str, Any]:
    """Trace's own ids only where its scorer agrees: it has no tolerance, and knows only pixels."""
    measure = "iou" if annotation_type.startswith("bbox") else "distance"
    rule = f"{annotation_type}_soft_{measure}"
    if answer.type in _TRACE_ANSWER_TYPES and not answer.tolerance and frame == "pixels":
        version, answer_id, annotation_id = "v0", "answer_exact_match_v0", f"{rule}_v0"
    else:
        version = "graticule_v1"
        answer_id, annotation_id = f"graticule_{answer.type}_v1", f"graticule_{rule}_{frame}_v1"
    return {
        "reward_contract_version": version,
        "answer": {"id": answer_id, "type": answer.type},
        "annotation": {"id": annotation_id, "type": annotation_type},
    }
