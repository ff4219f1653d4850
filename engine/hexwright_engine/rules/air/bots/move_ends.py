"""The possible ends of an aircraft's move, as a table to score."""

from collections.abc import Callable

import numpy as np
from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.rules.air.bots.geometry import Bearing, Ints, Mask, Scores, bearing
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit
from hexwright_engine.rules.air.move_rules import PossibleMoves

EndIndex = tuple[int, int]
"""A row and a column of the table."""


class MoveEnds:
    """A table of ends, with a row for each altitude and a column for each hex and facing.

    Only the ends that are least likely to crash count as possible: no attack is worth that risk.
    """

    def __init__(self, moves: PossibleMoves) -> None:
        """Build the table. At least one of the moves must stay on the map."""
        self.moves, self.plane, self.grid = moves, moves.plane, moves.grid
        risks = np.stack(list(moves.risks.values()))
        self.risk = float(risks.min())
        safest = risks == self.risk
        facing, across, down = np.nonzero(safest.any(axis=0))
        q, r = self.grid.to_axial(self.plane.at)
        self.q: Ints = q + across - self.plane.speed
        self.r: Ints = r + down - self.plane.speed
        self.facing: Ints = facing + 1
        self.altitude: Ints = np.array(list(moves.risks))[:, np.newaxis]
        self.possible: Mask = safest[:, facing, across, down]
        self._bearings: dict[Cell, Bearing] = {}

    def zeros(self) -> Scores:
        """Return a table of zero scores."""
        return np.zeros(self.possible.shape)

    def best(self, scores: Scores) -> EndIndex:
        """Return the possible end with the highest score."""
        index = int(np.where(self.possible, scores, -np.inf).argmax())
        return divmod(index, len(self.facing))

    def plane_at(self, end: EndIndex) -> Aircraft:
        """Return the aircraft at an end, still with the speed that it flew at."""
        row, column = end
        return replace(
            self.plane,
            at=self.grid.from_axial(int(self.q[column]), int(self.r[column])),
            facing=int(self.facing[column]),
            altitude=int(self.altitude[row, 0]),
        )

    def bearing_to(self, cell: Cell) -> Bearing:
        """Return the bearing of a hex from each end."""
        if cell not in self._bearings:
            q, r = self.grid.to_axial(cell)
            self._bearings[cell] = bearing(self.grid, self.facing, q - self.q, r - self.r)
        return self._bearings[cell]

    def bearing_from(self, other: Aircraft) -> Bearing:
        """Return the bearing of each end from another aircraft."""
        q, r = self.grid.to_axial(other.at)
        return bearing(self.grid, other.facing, self.q - q, self.r - r)

    def score_where(
        self, where: Mask, other: Aircraft | GroundUnit, score: Callable[[Aircraft], float]
    ) -> Scores:
        """Return the score of fire between the aircraft and another unit, or 0 outside `where`.

        Given the geometry, the rules' answer depends on altitude alone unless terrain can hide one
        from the other. So one end is scored, and stands for all that are like it.
        """
        scores, where = self.zeros(), where & self.possible
        by_hex = self.moves.options.terrain_masking and isinstance(other, GroundUnit)
        for row, unscored in enumerate(where):
            while unscored.any():
                column = int(unscored.argmax())
                alike = unscored.copy()
                if by_hex:
                    alike &= (self.q == self.q[column]) & (self.r == self.r[column])
                scores[row, alike] = score(self.plane_at((row, column)))
                unscored[alike] = False
        return scores
