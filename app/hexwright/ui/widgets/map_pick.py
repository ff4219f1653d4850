"""A form's request that the user click cells or units on the map."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import QObject, Signal

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import Unit


class MapPick(QObject):
    """A request for clicks on the map. Emit it with `ViewState.pick_requested` to start."""

    cell_picked = Signal(object)
    unit_picked = Signal(str)
    withdrawn = Signal()
    """Emitted by the requester, when it wants no more clicks."""
    ended = Signal()
    """Emitted by the tool, when it takes no more clicks, for whatever reason."""

    def __init__(
        self,
        parent: QObject,
        target: Literal["cell", "route", "units"],
        marked_cells: Callable[[], Sequence[Cell]] = tuple,
    ) -> None:
        super().__init__(parent)
        self.target = target
        self.marked_cells = marked_cells
        """Returns the cells of what has been picked so far."""
        self.prompt = ""
        self.accepts: Callable[[Unit], bool] = lambda _unit: True
        """Returns whether a unit can be picked."""
        self.hint = ""
        """What is added to a unit's refusal, to say which ones can be picked."""
