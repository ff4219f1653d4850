"""A table of text that is edited, copied and pasted as in a spreadsheet."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QBrush, QColor, QGuiApplication, QIcon, QKeySequence
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QHeaderView,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.icons import swatch
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.messages import Message
from hexwright_engine.ruleset.rule_tables import (
    Position,
    Rows,
    join_cells,
    split_at_spaces,
    split_cells,
)
from hexwright_engine.text import _

_MAX_ROWS, _MAX_COLUMNS = 1000, 60
_MIN_COLUMN_WIDTH = 64
_FORMER_NAME = Qt.ItemDataRole.UserRole


class TextTable(QTableWidget):
    """Cells whose first row holds the headings. It always ends in an empty row and column."""

    edited = Signal()
    input_rejected = Signal(str)

    def __init__(self, rows: Rows) -> None:
        super().__init__()
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.horizontalHeader().setMinimumSectionSize(_MIN_COLUMN_WIDTH)
        self.setSelectionMode(QTableWidget.SelectionMode.ContiguousSelection)
        self.setTabKeyNavigation(False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        keys = QKeySequence.StandardKey
        self._add_action(_("Copy"), self.copy_selected, keys.Copy)
        self._add_action(_("Paste"), lambda: self.paste(whole=False), keys.Paste)
        self._add_action(_("Delete"), self._clear_selected, keys.Delete)
        self._add_action(_("Insert a row"), self._insert_row)
        self._add_action(_("Insert a column"), self._insert_column)
        self._add_action(_("Remove the row"), self._remove_row)
        self._put(rows, 0, 0)
        for row, cells in enumerate(rows):
            self._cell(row, 0).setData(_FORMER_NAME, cells[0])
        self.itemChanged.connect(self._finish_edit)

    def _add_action(
        self, text: str, run: Callable[[], None], key: QKeySequence.StandardKey | None = None
    ) -> None:
        action = QAction(text, self)
        if key:
            action.setShortcuts(key)
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        action.triggered.connect(lambda: run())
        self.addAction(action)

    def _cell(self, row: int, column: int) -> QTableWidgetItem:
        if (item := self.item(row, column)) is None:
            with basics.signals_blocked(self):
                self.setItem(row, column, item := QTableWidgetItem())
        return item

    def text_at(self, row: int, column: int) -> str:
        return self._cell(row, column).text().strip()

    def former_name(self, row: int) -> str:
        """Return what a row's first cell held at the start, unless it has been pasted over."""
        return self._cell(row, 0).data(_FORMER_NAME) or ""

    def filled(self) -> tuple[list[int], list[int]]:
        """Return the rows and the columns that hold anything. The first of each always counts."""
        rows, columns = range(self.rowCount()), range(self.columnCount())
        return (
            [r for r in rows if not r or any(self.text_at(r, c) for c in columns)],
            [c for c in columns if not c or any(self.text_at(r, c) for r in rows)],
        )

    def mark(self, messages: Mapping[Position, Message]) -> None:
        """Colour each cell by its message, which is also its tooltip."""
        colours, bold = theme.colours(), self.font()
        bold.setBold(True)
        for row in range(self.rowCount()):
            for column in range(self.columnCount()):
                item, message = self._cell(row, column), messages.get((row, column))
                tone, text = message.tone if message else "plain", item.text()
                ink = colours.text if tone == "plain" else getattr(colours, tone)
                paper = QBrush() if row else QBrush(QColor(colours.sunken))
                if tone == "fatal":
                    ink, paper = colours.surface, QBrush(QColor(colours.fatal))
                is_colour = text.startswith("#") and QColor.isValidColorName(text)
                with basics.signals_blocked(self):
                    item.setForeground(QColor(ink))
                    item.setBackground(paper)
                    item.setFont(self.font() if row and column else bold)
                    item.setIcon(swatch(text) if is_colour else QIcon())
                    item.setToolTip(basics.plain_tooltip(message.text if message else ""))
                    if column:
                        item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)

    # Changing

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Go down a row after Enter, so that a column can be typed straight through."""
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            below = min(self.currentRow() + 1, self.rowCount() - 1)
            self.setCurrentCell(below, self.currentColumn())

    def _put(self, rows: Rows, top: int, left: int) -> None:
        self.setRowCount(max(self.rowCount(), top + len(rows) + 1))
        self.setColumnCount(max(self.columnCount(), left + max(map(len, rows)) + 1))
        with basics.signals_blocked(self):
            for row, cells in enumerate(rows, top):
                for column, text in enumerate(cells, left):
                    if not column and text != self.text_at(row, 0):
                        self._cell(row, 0).setData(_FORMER_NAME, "")
                    self._cell(row, column).setText(text)

    def _finish_edit(self) -> None:
        rows, columns = self.filled()
        self.setRowCount(max(self.rowCount(), rows[-1] + 2))
        self.setColumnCount(max(self.columnCount(), columns[-1] + 2))
        self.edited.emit()

    def _insert_row(self) -> None:
        self.insertRow(max(1, self.currentRow()))  # The headings stay first.
        self._finish_edit()

    def _insert_column(self) -> None:
        self.insertColumn(max(1, self.currentColumn()))
        self._finish_edit()

    def _remove_row(self) -> None:
        if self.currentRow() > 0:
            self.removeRow(self.currentRow())
            self._finish_edit()

    def _clear_selected(self) -> None:
        with basics.signals_blocked(self):
            for item in self.selectedItems():
                item.setText("")
        self._finish_edit()

    def paste(self, *, whole: bool) -> None:
        """Paste the clipboard's cells at the selection; or, if `whole`, in place of the table."""
        try:
            rows = split_cells(QGuiApplication.clipboard().text())
        except HexwrightError as error:
            self.input_rejected.emit(error.message)
            return
        if whole and all(len(row) < 2 for row in rows):
            rows = split_at_spaces([row[0] for row in rows if row]) or rows
        width = max(map(len, rows), default=0)
        if not ((1 if whole else 0) < width <= _MAX_COLUMNS and len(rows) <= _MAX_ROWS):
            self.input_rejected.emit(
                _("Copy the table's cells in a spreadsheet first, with their headings.")
            )
            return
        block = next(iter(self.selectedRanges()), None)
        top, left = (block.topRow(), block.leftColumn()) if block and not whole else (0, 0)
        if whole:
            self.setRowCount(0)
            self.setColumnCount(0)
        self._put(rows, top, left)
        self._finish_edit()

    def copy_selected(self) -> None:
        for block in self.selectedRanges()[:1]:
            rows = range(block.topRow(), block.bottomRow() + 1)
            columns = range(block.leftColumn(), block.rightColumn() + 1)
            cells = [[self.text_at(row, column) for column in columns] for row in rows]
            QGuiApplication.clipboard().setText(join_cells(cells))
