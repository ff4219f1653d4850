"""Beams, which are bundles of straight lines, and how obstacles trim them.

The line v = slope·u + intercept is the point (slope, intercept). "Passes above this point" is then
a half-plane, so a convex polygon of lines stays convex however it is trimmed.
"""

from collections.abc import Iterable

from hexwright_engine.board.grid import Point
from hexwright_engine.board.sight.geometry import TOUCH_DISTANCE, Segment, sides

Line = tuple[float, float]
"""A line's slope and intercept."""
Beam = list[Line]
"""The corners of a convex polygon of lines, in order; empty if there are no lines."""

_ABOVE, _BELOW = 1, -1


def fan(steepest: float, half_width: float) -> Beam:
    """Return the lines up to this slope that pass u = 0 within `half_width` of the origin."""
    slope, intercept = steepest, half_width
    return [(-slope, -intercept), (slope, -intercept), (slope, intercept), (-slope, intercept)]


def range_at(beam: Beam, u: float) -> tuple[float, float]:
    """Return the least and greatest v at which the beam passes u."""
    heights = [slope * u + intercept for slope, intercept in beam]
    return min(heights), max(heights)


def passing_near(beam: Beam, point: Point, half_width: float) -> Beam:
    """Return the lines that pass less than `half_width` above or below a point."""
    u, v = point
    return _passing(_passing(beam, _ABOVE, u, v - half_width), _BELOW, u, v + half_width)


def avoiding(beams: list[Beam], obstacles: Iterable[Segment]) -> list[Beam]:
    """Return the lines that touch no obstacle: they pass above both ends of each, or below both."""
    for (u0, v0), (u1, v1) in obstacles:
        remaining = []
        for beam in beams:
            above = _passing(
                _passing(beam, _ABOVE, u0, v0 + TOUCH_DISTANCE), _ABOVE, u1, v1 + TOUCH_DISTANCE
            )
            if above:
                remaining.append(above)
            if above is beam:
                continue
            below = _passing(
                _passing(beam, _BELOW, u0, v0 - TOUCH_DISTANCE), _BELOW, u1, v1 - TOUCH_DISTANCE
            )
            if below:
                remaining.append(below)
        beams = remaining
    return beams


def doubled_area(beam: Beam) -> float:
    """Return twice the area of a beam's polygon, as a measure of how many lines it holds."""
    return abs(sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in sides(beam)))


def middle_line(beam: Beam) -> Line:
    """Return the average of a beam's corners."""
    slopes, intercepts = zip(*beam, strict=True)
    return sum(slopes) / len(beam), sum(intercepts) / len(beam)


def _passing(beam: Beam, side: int, u: float, v: float) -> Beam:
    """Return the lines that pass on one side of (u, v): the very same list, if they all do."""
    gaps = [side * (slope * u + intercept - v) for slope, intercept in beam]
    if not gaps or max(gaps) <= 0:
        return []
    if min(gaps) >= 0:
        return beam
    kept = []
    (slope0, intercept0), gap0 = beam[-1], gaps[-1]
    for (slope, intercept), gap in zip(beam, gaps, strict=True):
        if gap0 * gap < 0:
            fraction = gap0 / (gap0 - gap)
            kept.append(
                (
                    slope0 + (slope - slope0) * fraction,
                    intercept0 + (intercept - intercept0) * fraction,
                )
            )
        if gap >= 0:
            kept.append((slope, intercept))
        slope0, intercept0, gap0 = slope, intercept, gap
    return kept
