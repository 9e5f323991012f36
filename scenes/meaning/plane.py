"""Directions and distances on the page, where y runs down."""

import math

from scenegraph import Point


def bearing(start: Point, end: Point) -> float:
    """In degrees, clockwise from the top of the page."""
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def signed(degrees: float) -> float:
    """The same turn the short way round, from -180 up to 180."""
    return (degrees + 180) % 360 - 180


def towards(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def distance(point: complex, start: complex, end: complex) -> float:
    """From a point to a segment."""
    along = ((point - start) / (end - start)).real
    foot = start if along < 0 else end if along > 1 else start + along * (end - start)
    return abs(point - foot)
