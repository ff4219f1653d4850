"""Exact line of sight, on hexes and on squares (S2).

Two cells see each other if some straight line from one to the other touches no obstacle. No line
is sampled: all of them are followed at once.

1. The lines that leave a cell are divided by direction into four or six *sectors*. Within one,
   every line meets cells in the same order, rank after rank (`sectors`).
2. A line is a point in the plane of slope and intercept, so a bundle of lines, a *beam*, is a
   convex polygon there. What misses an obstacle is two smaller such polygons (`beams`).
3. Walls are cut up and filed by cell (`obstacles`). A *sweep* carries the beams outwards and
   trims them by what each rank holds. A cell is seen if a beam gets to it (`sweep`).
4. The middle of a beam that arrives is the line shown as proof (`clear_line`).

Hex corners are irrational and files round walls to six decimals, so "touches" needs a tolerance.
A line that passes within `TOUCH_DISTANCE` (2e-6 of a cell) of an obstacle touches it, and a line
has to start and end `INSET` (1.5e-5) inside its cells, in their *cores*. Both only ever hide, so a
line that would just graze is blocked by a margin far greater than any rounding error.
"""

from hexwright_engine.board.sight.line_of_sight import Sight

__all__ = ["Sight"]
