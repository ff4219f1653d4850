"""The table in which the choices of one army list are typed."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from hexwright.ui.widgets import basics
from hexwright_engine.ruleset.rosters import MAX_POINTS, Pick, RosterRules
from hexwright_engine.text import N_, _

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_COLUMNS = (("name", N_("Name")), ("slot", N_("Slot")), ("points", N_("Points")))
_NAME, _SLOT, _POINTS = range(len(_COLUMNS))


class _PickModel(QAbstractTableModel):
    """The table's model. If editable, it ends in a spare row, where typing adds a choice."""

    edited = Signal()

    def __init__(self, parent: QWidget, rules: RosterRules, editable: bool) -> None:
        super().__init__(parent)
        self._rules, self._editable = rules, editable
        self.picks: list[Pick] = []

    def load(self, picks: Iterable[Pick]) -> None:
        self.beginResetModel()
        self.picks = list(picks)
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.picks) + self._editable

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        return _(_COLUMNS[section][1]) if across and role == _Role.DisplayRole else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        default = super().flags(index)
        return default | Qt.ItemFlag.ItemIsEditable if self._editable else default

    def _is_spare(self, index: _Index) -> bool:
        return index.row() == len(self.picks)

    def _pick(self, index: _Index) -> Pick:
        spare = self._is_spare(index)
        return Pick("", self._rules.default_slot, 0) if spare else self.picks[index.row()]

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        column = index.column()
        value = getattr(self._pick(index), _COLUMNS[column][0])
        match role:
            case _Role.EditRole:
                return value
            case _Role.DisplayRole if self._is_spare(index):
                return _("Type a new choice here") if column == _NAME else ""
            case _Role.DisplayRole:
                return _(self._rules.slots[value].label) if column == _SLOT else str(value)
            case _Role.ForegroundRole if self._is_spare(index):
                return QGuiApplication.palette().placeholderText()
            case _Role.TextAlignmentRole if column == _POINTS:
                return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def setData(self, index: _Index, value: Any, role: int = _Role.EditRole) -> bool:
        old, row = self._pick(index), index.row()
        value = value.strip() if isinstance(value, str) else value
        new = replace(old, **{_COLUMNS[index.column()][0]: value})
        if new == old:
            return False
        if self._is_spare(index):
            self.beginInsertRows(_ROOT, row + 1, row + 1)
            self.picks.append(new)
            self.endInsertRows()
        self.picks[row] = new
        self.dataChanged.emit(self.index(row, _NAME), self.index(row, _POINTS))
        self.edited.emit()
        return True

    def remove(self, row: int) -> None:
        if self._editable and row < len(self.picks):
            self.beginRemoveRows(_ROOT, row, row)
            del self.picks[row]
            self.endRemoveRows()
            self.edited.emit()


class _PickDelegate(QStyledItemDelegate):
    """Edits a slot with a drop-down list, and points with a spin box."""

    def __init__(self, parent: QWidget, rules: RosterRules) -> None:
        super().__init__(parent)
        self._rules = rules

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        editor: QWidget
        if index.column() == _SLOT:
            editor = basics.Chooser((key, _(slot.label)) for key, slot in self._rules.slots.items())
            editor.chosen.connect(lambda: self.commitData.emit(editor))
        elif index.column() == _POINTS:
            editor = basics.spin_box(0, MAX_POINTS)
        else:
            return super().createEditor(parent, option, index)
        editor.setParent(parent)
        return editor

    def setEditorData(self, editor: QWidget, index: _Index) -> None:
        if isinstance(editor, basics.Chooser):
            editor.set_key(index.data(_Role.EditRole))
        else:
            super().setEditorData(editor, index)

    def setModelData(self, editor: QWidget, model: Any, index: _Index) -> None:
        if isinstance(editor, basics.Chooser):
            model.setData(index, editor.key)
        else:
            super().setModelData(editor, model, index)


class PickTable(QTableView):
    """A table of one army list's choices, edited like a spreadsheet."""

    def __init__(self, rules: RosterRules, *, editable: bool) -> None:
        super().__init__()
        self.setAccessibleName(_("Choices"))
        self._picks = _PickModel(self, rules, editable)
        self.edited = self._picks.edited
        self.setModel(self._picks)
        self.setItemDelegate(_PickDelegate(self, rules))
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 10)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionResizeMode(_NAME, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(_SLOT, 150)

    @property
    def picks(self) -> tuple[Pick, ...]:
        return tuple(self._picks.picks)

    def show_picks(self, picks: Iterable[Pick]) -> None:
        self._picks.load(picks)
        self.setCurrentIndex(self._picks.index(len(self.picks), _NAME))
        self.scrollToTop()

    def remove_selected(self) -> None:
        for row in sorted({index.row() for index in self.selectedIndexes()}, reverse=True):
            self._picks.remove(row)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Delete:
            self.remove_selected()
        else:
            super().keyPressEvent(event)
