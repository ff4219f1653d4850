"""What the Move tool and the Orders panel tell each other, so that they never disagree."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from hexwright_engine.model.display import Area
from hexwright_engine.model.preview import Draft, MovePlan, Preview


class AimedMove(NamedTuple):
    """A move that the map shows, and that is not ordered yet."""

    draft: Draft
    plan: MovePlan
    outlook: Preview
    commit: Callable[[], bool]
    """Orders it, and returns whether it was taken."""


class MoveFocus(QObject):
    """The move that is pointed at on the map, and the weapon that is pointed at in the panel."""

    move_changed = Signal()
    range_changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.move: AimedMove | None = None
        self.is_planning = False
        """Whether the selected unit's destinations are lit."""
        self.weapon_range: Area | None = None

    def set_move(self, move: AimedMove | None, *, is_planning: bool) -> None:
        if (move, is_planning) != (self.move, self.is_planning):
            self.move, self.is_planning = move, is_planning
            self.move_changed.emit()

    def set_weapon_range(self, area: Area | None) -> None:
        if area != self.weapon_range:
            self.weapon_range = area
            self.range_changed.emit()
