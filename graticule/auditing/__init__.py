"""Checks that a task can be answered from its picture, and from nothing else."""

from graticule.auditing.results import Report, Result
from graticule.auditing.runner import audit

__all__ = ["Report", "Result", "audit"]
