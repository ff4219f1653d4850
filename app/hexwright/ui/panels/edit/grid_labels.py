"""The Grid panel's rows that say how cells are labelled."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QFormLayout, QLineEdit

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.board import label_fitting
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import LabelLetters, LabelPattern, LabelSeparator, LabelStyle
from hexwright_engine.text import N_, _

_LETTERS: dict[LabelLetters, str] = {
    "AB": N_("AA, AB, AC"),
    "BB": N_("AA, BB, CC"),
    "AB-no-I": N_("AA, AB, and no I"),
    "BB-no-I": N_("AA, BB, and no I"),
    "AB-no-IO": N_("AA, AB, and no I or O"),
    "BB-no-IO": N_("AA, BB, and no I or O"),
}
_PATTERNS: dict[LabelPattern, str] = {
    "plain": N_("With the stagger"),
    "offset": N_("Against the stagger"),
    "slant-down": N_("Slanting down"),
    "slant-up": N_("Slanting up"),
    "doubled": N_("In steps of two"),
}


class LabelControls:
    """The controls for the labels' style, order, counting and first cell."""

    def __init__(self, editor: GameEditor, apply: Callable[[Callable[[], Grid]], None]) -> None:
        self._editor, self._apply = editor, apply
        self.style = Chooser((style, style) for style in get_args(LabelStyle))
        self.style.setMinimumContentsLength(4)
        self.order = Chooser(
            [("column-row", _("Column, then row")), ("row-column", _("Row, then column"))]
        )
        self.columns = Chooser([("right", _("Left to right")), ("left", _("Right to left"))])
        self.rows = Chooser([("down", _("Top to bottom")), ("up", _("Bottom to top"))])
        self.separator = Chooser((sign, sign or _("none")) for sign in get_args(LabelSeparator))
        self.letters = Chooser((key, _(name)) for key, name in _LETTERS.items())
        self.pattern = Chooser((key, _(name)) for key, name in _PATTERNS.items())
        self.top_left = QLineEdit()
        self.top_left.setToolTip(_("Or take the tool “Match the labels”, and click any cell."))
        self.top_left.editingFinished.connect(self._set_top_left)
        self._choosers = {
            "label_style": self.style,
            "label_order": self.order,
            "columns_run": self.columns,
            "rows_run": self.rows,
            "label_separator": self.separator,
            "label_letters": self.letters,
            "label_pattern": self.pattern,
        }
        for key, chooser in self._choosers.items():
            chooser.chosen.connect(partial(self._set, key))

    def add_rows(self, form: QFormLayout) -> None:
        form.addRow(_("Label order"), self.order)
        form.addRow(_("Columns run"), self.columns)
        form.addRow(_("Rows run"), self.rows)
        form.addRow(_("Counted"), self.pattern)
        form.addRow(_("Separator"), self.separator)
        form.addRow(_("After Z"), self.letters)
        form.addRow(_("Top left cell"), self.top_left)

    @property
    def _grid(self) -> Grid:
        return self._editor.state.board.grid

    def _set(self, key: str, value: str) -> None:
        self._apply(lambda: label_fitting.with_numbering(self._grid, **{key: value}))

    def _set_top_left(self) -> None:
        if self.top_left.isModified():
            self.top_left.setModified(False)
            grid, label = self._grid, self.top_left.text()
            self._apply(lambda: label_fitting.with_cell_label(grid, grid.corner, label))

    def refresh(self) -> None:
        grid = self._grid
        for key, chooser in self._choosers.items():
            chooser.set_key(getattr(grid, key))
        self.pattern.setEnabled(grid.is_hex)
        self.letters.setEnabled(grid.label_style != "0101")
        if not self.top_left.isModified():
            self.top_left.setText(grid.name(grid.corner))
