"""What is selected on the map."""

from msgspec import Struct

from hexwright_engine.model.state import State


class Selection(Struct, frozen=True):
    """The units, walls and notes that are selected."""

    units: frozenset[str] = frozenset()
    walls: frozenset[int] = frozenset()
    notes: frozenset[int] = frozenset()

    def __len__(self) -> int:
        return len(self.units) + len(self.walls) + len(self.notes)

    def __or__(self, other: "Selection") -> "Selection":
        return Selection(
            self.units | other.units, self.walls | other.walls, self.notes | other.notes
        )

    def __xor__(self, other: "Selection") -> "Selection":
        return Selection(
            self.units ^ other.units, self.walls ^ other.walls, self.notes ^ other.notes
        )

    def within(self, state: State) -> "Selection":
        """Return the selection less whatever this state does not have."""
        return Selection(
            self.units.intersection(state.units),
            self.walls.intersection(state.board.walls),
            self.notes.intersection(state.board.notes),
        )

    @staticmethod
    def of(*units: str) -> "Selection":
        """Return a selection of these units."""
        return Selection(frozenset(units))
