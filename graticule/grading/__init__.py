"""Scores model replies. It needs only the standard library, so reward workers stay light."""

from graticule.grading.marks import add_marks
from graticule.grading.scoring import Explanation, explain, score
from graticule.grading.truth import RecordError

__all__ = ["Explanation", "RecordError", "add_marks", "explain", "score"]
