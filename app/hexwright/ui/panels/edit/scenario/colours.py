"""Colours that stand out from the map, for sides and players."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtWidgets import QHBoxLayout, QToolButton, QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.model.edit import make_edit
from hexwright_engine.model.state import Player, Side
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright.imagery.side_colours import Palette

_SUGGESTION_COUNT = 6


class MapColours:
    """Suggests colours for the open map."""

    def __init__(self, editor: GameEditor) -> None:
        self._editor, self._view_state = editor, editor.view_state
        self._palettes: dict[str, Palette] = {}

    @property
    def _palette(self) -> "Palette":
        from hexwright.imagery.side_colours import Palette  # It loads numpy.

        image = self._view_state.view.board.image
        key = image.asset if image else ""
        if key not in self._palettes:
            levels = self._view_state.image_cache.levels(key) if key else [None]
            self._palettes[key] = Palette(levels[-1])
        return self._palettes[key]

    def suggest(self, who: Side | Player) -> list[str]:
        """Return colours that differ from those of every other side and player."""
        view = self._view_state.view
        taken = [view.side_colour(side.id) for side in view.sides if side != who]
        taken += [player.colour for player in view.players if player.colour and player != who]
        return self._palette.suggest(_SUGGESTION_COUNT, taken)

    def colour_all_sides(self) -> None:
        state = self._editor.state
        taken = [player.colour for player in state.players if player.colour]
        colours = self._palette.scheme(len(state.sides), taken)
        sides = tuple(replace(s, colour=c) for s, c in zip(state.sides, colours, strict=True))
        self._editor.edit(lambda state: make_edit(replace(state, sides=sides), "people"))


class ColourSuggestions(QWidget):
    """A row of buttons, one for each suggested colour."""

    def __init__(self, on_pick: Callable[[str], object]) -> None:
        super().__init__()
        self.colours: list[str] = []
        self.buttons = [QToolButton(autoRaise=True) for _each in range(_SUGGESTION_COUNT)]
        self.setToolTip(_("These stand out from the map and the others, also to the colour-blind"))
        box = QHBoxLayout(self)
        box.setContentsMargins(0, 0, 0, 0)
        box.setSpacing(0)
        for index, button in enumerate(self.buttons):
            button.setAccessibleName(_("Suggested colour {number}").format(number=index + 1))
            button.clicked.connect(lambda _checked, index=index: on_pick(self.colours[index]))
            box.addWidget(button)
        box.addStretch()

    def set_colours(self, colours: list[str]) -> None:
        self.colours = colours
        for button, colour in zip(self.buttons, colours, strict=True):
            button.setIcon(swatch(colour))
