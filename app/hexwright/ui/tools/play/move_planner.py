"""A move while the player shapes it: its draft, the cell chosen, and the facing there."""

import math

from msgspec.structs import replace

from hexwright.document.view_state import ViewState
from hexwright_engine.board.grid import Point
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Destination, Dial, Draft
from hexwright_engine.session.answers import MoveOptions, MovePreview

FACING_REACH = 1.35
"""How far from the chosen cell's centre a facing can be picked, in cells."""
_FACING_RING = 0.8
"""How far from it the facings are drawn."""
_DEAD_ZONE = 0.25
"""How far from it the pointer must be to pick one."""


class MovePlanner:
    """The move being planned for one unit, with what the seat's client answers about it."""

    def __init__(self, view_state: ViewState) -> None:
        self._view_state = view_state
        self.draft: Draft | None = None
        self.options: MoveOptions | None = None
        """Where the draft can end; None if there is no move to plan."""
        self.destinations: dict[Cell, Destination] = {}
        self.blocked: Message | None = None
        """Why the unit cannot move, or cannot be ordered to just now."""
        self.cell: Cell | None = None
        """The destination that has been clicked, while its facing is still to be picked."""
        self.facing: int | None = None

    def set_units(self, units: tuple[str, ...]) -> None:
        """Start a new draft, unless the present one is for these units."""
        if self.draft is None or self.draft.units != units:
            self.draft, self.cell = Draft(units) if units else None, None

    def update(self, *, is_moving: bool) -> None:
        """Ask the client where the draft can end; or, unless `is_moving`, plan nothing."""
        self.options = self.blocked = None
        if self.draft and is_moving:
            options = self._view_state.client.move_options(self.draft)
            self.options = options if options.can_move else None
            self.blocked = options.blocked or (options.wait if self._view_state.playing else None)
        self.destinations = dict(self.options.destinations) if self.options else {}
        if self.cell not in self.destinations:
            self.cell = None

    @property
    def dials(self) -> tuple[Dial, ...]:
        return self.options.dials if self.options else ()

    def with_dial_changed(self, key: str, by: int) -> Draft:
        """Return the draft with one of its dials turned, within that dial's limits."""
        assert self.draft is not None
        dial = next(dial for dial in self.dials if dial.key == key)
        value = min(dial.high, max(dial.low, dial.value + by))
        return replace(self.draft, dials={**self.draft.dials, key: value})

    def preview(self, cell: Cell) -> MovePreview:
        """Return the move to a cell, with the facing picked there, or else why there is none."""
        assert self.draft is not None
        facing = self.facing if cell == self.cell else None
        return self._view_state.client.preview_move(self.draft, cell, facing)

    def aimed_at(self, pointed_cell: Cell | None) -> MovePreview | None:
        """Return the move that a click would make: to the chosen cell, or the one pointed at."""
        cell = self.cell or pointed_cell
        return self.preview(cell) if cell and cell in self.destinations else None

    # Facings in the chosen cell

    def facings(self) -> dict[int, float]:
        """Return each facing possible in the chosen cell, with its risk."""
        return dict(self.preview(self.cell).facings) if self.cell else {}

    def facing_marker(self, facing: int) -> Point:
        """Return where a facing is drawn."""
        assert self.cell is not None
        grid = self._view_state.view.board.grid
        (x, y), angle = grid.centre(self.cell), math.radians(grid.bearing(facing))
        return x + _FACING_RING * math.sin(angle), y - _FACING_RING * math.cos(angle)

    def is_near_cell(self, point: Point) -> bool:
        """Return whether a point is among the chosen cell's facings."""
        return self._distance(point) < FACING_REACH

    def pick_facing_at(self, point: Point) -> None:
        """Pick the facing nearest to a point, if that is among them."""
        if _DEAD_ZONE < self._distance(point) < FACING_REACH:
            self.facing = min(
                self.facings(), key=lambda facing: math.dist(self.facing_marker(facing), point)
            )

    def turn_facing(self, sides: int) -> bool:
        """Pick the next possible facing that way round, and return whether a cell is chosen."""
        plan = self.preview(self.cell).plan if self.cell else None
        if plan:
            grid, facings = self._view_state.view.board.grid, self.facings()
            onward = (grid.turned(plan.values["facing"], sides * count) for count in range(1, 9))
            self.facing = next(facing for facing in onward if facing in facings)
        return plan is not None

    def _distance(self, point: Point) -> float:
        grid = self._view_state.view.board.grid
        return math.dist(grid.centre(self.cell), point) if self.cell else math.inf
