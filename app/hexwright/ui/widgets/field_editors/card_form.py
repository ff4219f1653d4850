"""A form that is laid out as a card: numbers side by side, and rare values folded away."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from hexwright.document.view_state import ViewState
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.field_editors import Form
from hexwright.ui.widgets.field_editors.base import Editor
from hexwright_engine.model.fields import Field
from hexwright_engine.model.listings import Section
from hexwright_engine.text import _

UNUSED = "unused"
"""The key under which a form's item may list the keys of the values that do not apply to it."""
_COLUMNS = 6
_SPANS = {"int": 2, "facing": 2, "number": 2, "span": 4, "range": 4, "choice": 3, "colour": 3}
_SHORT_TEXTS = ("name", "group", "id", "at")
_NARROW_TEXT = "Acceleration  "
"""The most that fits over a third of a card."""


def _span(editor: Editor) -> int:
    field = editor.field
    span = 3 if field.key in _SHORT_TEXTS else _SPANS.get(field.shape, _COLUMNS)
    width = editor.fontMetrics().horizontalAdvance
    # The text of an empty value shares its box with the arrows.
    needed = max(width(_(field.label)), 1.5 * width(_(field.empty)) if field.empty else 0)
    return max(span, 3) if needed > width(_NARROW_TEXT) else span


class _Part(QWidget):
    """A section of a card: a grid of editors, each under its label."""

    def __init__(self, title: str, editors: Sequence[Editor]) -> None:
        super().__init__()
        self._tiles = {editor: self._tile(editor) for editor in editors}
        self._shown: list[Editor] | None = None
        self._grid = QGridLayout()
        self._grid.setSpacing(theme.GAP)
        for column in range(_COLUMNS):
            self._grid.setColumnStretch(column, 1)
        box = QVBoxLayout(self)
        box.setContentsMargins(0, 0, 0, 0)
        box.setSpacing(2)
        if title:
            box.addWidget(theme.heading(_(title)))
        box.addLayout(self._grid)

    def _tile(self, editor: Editor) -> QWidget:
        tile = QWidget(self)
        tile.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        box = QVBoxLayout(tile)
        box.setContentsMargins(0, 0, 0, 0)
        box.setSpacing(1)
        if not editor.wide:
            label = basics.label(_(editor.field.label), wrap=True, quiet=True)
            label.setAlignment(Qt.AlignmentFlag.AlignBottom)
            box.addWidget(label, 1)
        box.addWidget(editor)
        return tile

    def show_only(self, keys: set[str]) -> bool:
        """Show the editors of these keys, with no gaps, and return whether there are any."""
        shown = [editor for editor in self._tiles if editor.field.key in keys]
        if shown != self._shown:
            self._shown, row, column = shown, 0, 0
            for editor, tile in self._tiles.items():
                self._grid.removeWidget(tile)
                tile.setVisible(editor in shown)
            for editor in shown:
                if column + (span := _span(editor)) > _COLUMNS:
                    row, column = row + 1, 0
                if editor is shown[-1] and editor.field.shape == "choice":
                    span = _COLUMNS - column  # Names can be long.
                self._grid.addWidget(self._tiles[editor], row, column, 1, span)
                column += span
        return bool(shown)


class CardForm(Form):
    """A form in sections. The fields that no section has are under a button that unfolds them."""

    def __init__(
        self,
        fields: Iterable[Field],
        sections: Iterable[Section],
        view_state: ViewState,
        on_edit: Callable[[str, Any], object],
    ) -> None:
        super().__init__(fields, view_state, on_edit)
        box = QVBoxLayout(self)
        box.setContentsMargins(0, 0, 0, 0)
        box.setSpacing(theme.GAP)
        rest = dict(self.editors)
        self._parts = [
            _Part(section.title, [rest.pop(key) for key in section.keys if key in rest])
            for section in sections
        ]
        self.more = QToolButton(autoRaise=True)
        self.more.setCheckable(True)
        self.more.setText(_("More values"))
        self.more.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.more.toggled.connect(self._fold)
        wide_last = sorted(rest.values(), key=lambda editor: _span(editor) == _COLUMNS)
        self._folded = _Part("", wide_last)
        for widget in (*self._parts, self.more, self._folded):
            box.addWidget(widget)
        self._fold()

    def _fold(self) -> None:
        is_open = self.more.isChecked()
        self.more.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        self._folded.setVisible(is_open)

    def display(self, items: list[Mapping[str, Any]]) -> None:
        super().display(items)
        keys = {
            key
            for key, editor in self.editors.items()
            if any(editor.field.applies(i) and key not in i.get(UNUSED, ()) for i in items)
        }
        for part in self._parts:
            part.setVisible(part.show_only(keys))
        self.more.setVisible(self._folded.show_only(keys))
