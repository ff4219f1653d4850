"""The Units panel."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from hexwright import unit_libraries
from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.widgets import basics, icons
from hexwright.ui.widgets.basics import plain_tooltip, signals_blocked
from hexwright_engine.board.board import NO_SIDE
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import library_entries
from hexwright_engine.files.library_entries import LibraryEntry
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.views import counter_of, values_of
from hexwright_engine.text import N_, _, fold_for_search

UNIT_MIME = "application/x-hexwright-library-entry"
"""The MIME type of a drag from this panel. What is dragged is its current entry."""
_MIN_LINES_FOR_ADVICE = 20
"""The panel's height, in lines, below which the advice is hidden to make room for the list."""


class _EntryList(QListWidget):
    """A list whose drags carry `UNIT_MIME`."""

    def mimeData(self, items: Sequence[QListWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(UNIT_MIME, b"")
        return data


class LibraryPanel(EditPanel):
    """A panel of the units that can be placed: the map's types, the libraries', and symbols."""

    id, title, in_play = "library", N_("Units"), False

    chosen = Signal()

    def build(self) -> None:
        self._entries: list[LibraryEntry] = []
        self._built_for: object = None
        self.search = QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose_first)
        self.side = basics.Chooser()
        self.side.setAccessibleName(_("Side"))
        self.side.chosen.connect(self._change_side)
        self.list = _EntryList()
        self.list.setIconSize(QSize(26, 26))
        self.list.setDragEnabled(True)
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemPressed.connect(self.chosen)
        self.list.itemActivated.connect(self.chosen)
        self._no_match_label = basics.label(
            _("Nothing matches. Try a kind, such as “aircraft”."), wrap=True
        )
        self.box.addWidget(basics.row(self.search, self.side))
        self.box.addWidget(self._no_match_label)
        self.box.addWidget(self.list)
        advice = _(
            "Drag one onto the map, or click it and then the map. "
            "These are game values, not data about real equipment."
        )
        self._advice = basics.label(advice, wrap=True, quiet=True)
        self._advice.setMinimumHeight(1)
        self.list.setMinimumHeight(self.list.iconSize().height())
        self.box.addWidget(self._advice)
        self.box.addWidget(basics.button(_("Workshop…"), self.open_type_editor, "edit"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._advice.setVisible(self.height() > _MIN_LINES_FOR_ADVICE * self.fontMetrics().height())

    @property
    def entry(self) -> LibraryEntry | None:
        """The selected library entry, if any."""
        return self._entries[self.list.currentRow()] if self.list.currentRow() >= 0 else None

    def open_type_editor(self) -> None:
        if self.editor.check_can_edit():
            from hexwright.ui.dialogs.type_editor.dialog import TypeEditorDialog  # Slow to import.

            dialog = TypeEditorDialog(self.window(), self.editor)
            dialog.exec()
            dialog.deleteLater()
            self.reload()

    def reload(self) -> None:
        """Rebuild the list, since the user's library may have changed."""
        self._built_for = None
        self.refresh()

    def _libraries(self) -> State:
        try:
            return unit_libraries.merge(
                [unit_libraries.user_library(), unit_libraries.shipped_library()]
            )
        except HexwrightError as error:
            self.notice_requested.emit(str(error))
            return unit_libraries.shipped_library()

    def _change_side(self) -> None:
        self.refresh()
        if self.entry:
            self.chosen.emit()

    def refresh(self) -> None:
        view = self.view_state.view
        inputs = view.rules, view.sides, view.types, view.tables, self.side.key
        if inputs == self._built_for:
            return
        sides = [*((side.id, side.title) for side in view.sides), (NO_SIDE, _("No side"))]
        self.side.set_choices(
            (key, name, icons.swatch(view.side_colour(key))) for key, name in sides
        )
        self._built_for = (*inputs[:-1], self.side.key)

        current = self.entry
        own = [kind.id for kind in self.editor.session.rules.kinds]
        kinds = [*own, *(kind for kind in registry.kinds() if kind not in own)]
        libraries = self._libraries()
        typed = {
            entry.name: entry
            for each in (libraries, view)
            for entry in library_entries.entries_of(each)
        }
        self._entries = sorted(
            (
                entry._replace(
                    clip=unit_libraries.with_equipment(entry.clip, entry.kind, libraries, view)
                )
                for entry in (*library_entries.default_entries(), *typed.values())
            ),
            key=lambda entry: (
                kinds.index(entry.kind),
                bool(entry.clip.types),
                entry.name.casefold(),
            ),
        )
        with signals_blocked(self.list):
            self.list.clear()
            for entry in self._entries:
                self.list.addItem(self._item(entry))
                if current and current[:2] == entry[:2]:
                    self.list.setCurrentRow(self.list.count() - 1)
        self._filter()

    def _item(self, entry: LibraryEntry) -> QListWidgetItem:
        empty = replace(self.view_state.view, units={})
        state = selection_edits.paste(empty, entry.clip, (0, 0), self.side.key).state
        [unit] = state.units.values()
        kind, values = registry.kinds()[entry.kind], values_of(state, unit)
        style = replace(counter_of(state, unit).style, text="")
        name = kind.type_name(entry.name)
        item = QListWidgetItem(icons.symbol(style, self.view_state.image_cache), name)
        type_values = state.types[unit.type].values if unit.type else {}
        facts = [
            f"{_(f.label)}: {_format_value(values[f.key])}"
            for f in kind.fields
            if f.key in type_values
        ]
        item.setToolTip(plain_tooltip("\n".join([_(kind.name), *facts])))
        words = [name, entry.name, _(kind.name), *values.get("traits", ())]
        item.setData(Qt.ItemDataRole.UserRole, fold_for_search(" ".join(words)))
        return item

    def _filter(self) -> None:
        words = fold_for_search(self.search.text()).split()
        for item in map(self.list.item, range(self.list.count())):
            item.setHidden(not all(word in item.data(Qt.ItemDataRole.UserRole) for word in words))
        self._no_match_label.setVisible(self._first_shown() is None)

    def _first_shown(self) -> int | None:
        return next(
            (row for row in range(self.list.count()) if not self.list.isRowHidden(row)), None
        )

    def _choose_first(self) -> None:
        if (row := self._first_shown()) is not None:
            self.list.setCurrentRow(row)
            self.chosen.emit()


def _format_value(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_format_value(each)}" for key, each in value.items())
    if isinstance(value, list):
        return ("–" if value and isinstance(value[0], int) else ", ").join(map(str, value))
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    return str(value)
