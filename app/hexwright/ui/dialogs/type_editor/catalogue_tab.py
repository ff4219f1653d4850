"""One tab of the type editor."""

from collections.abc import Callable
from enum import Enum
from typing import Any, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from hexwright import unit_libraries
from hexwright.document.editor import GameEditor
from hexwright.ui.dialogs.ability import edit_ability
from hexwright.ui.dialogs.type_editor.catalogues import Catalogue
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.basics import signals_blocked
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import Field
from hexwright_engine.model.state import State
from hexwright_engine.text import N_, _

_NAME = Field("name", N_("Name"), "text")


class Source(Enum):
    """Where an entry is stored. The value is its heading in the list."""

    MAP = N_("In this map")
    USER = N_("My library")
    SHIPPED = N_("Hexwright's library")


class EntryKey(NamedTuple):
    """The source and name that identify an entry in the list."""

    source: Source
    name: str


class CatalogueTab(QWidget):
    """A list of a catalogue's entries in the map and the libraries, with a form for one."""

    message_posted = Signal(str)

    def __init__(self, catalogue: Catalogue, editor: GameEditor) -> None:
        super().__init__()
        self.catalogue, self.editor = catalogue, editor
        self._sources: dict[Source, State] = {}
        self._items: dict[EntryKey, QTreeWidgetItem] = {}

        self.list = QTreeWidget()
        self.list.setAccessibleName(catalogue.title)
        self.list.setColumnCount(2)
        self.list.setColumnWidth(0, 180)
        self.list.setIndentation(12)
        self.list.setHeaderHidden(True)
        self.list.setRootIsDecorated(False)
        self.list.setItemsExpandable(False)
        self.list.currentItemChanged.connect(self._show_current)
        self.add = basics.button(_("New"), self._add, "add")
        self.add.setEnabled(catalogue.can_add(editor.view_state.view))
        self.copy = basics.button(_("Copy"), self._copy, "paste")
        self.remove = basics.button(_("Remove"), self._remove, "remove")
        self.take = basics.button(_("Take into the map"), self._copy_into_map, "edit")
        self.keep = basics.button(_("Keep in my library"), self._save_to_library, "save")
        self.note = basics.label(wrap=True, quiet=True)
        self.name = FieldForm([_NAME], editor.view_state, lambda _key, name: self._rename(name))
        self.form = catalogue.make_form(editor.view_state, self._change)
        self.form.picture_chosen.connect(lambda asset: editor.session.add_asset(asset))
        self.form.ability_requested.connect(lambda name: edit_ability(self, editor, name, ()))

        content = QWidget()
        basics.keep_legible(content)
        column = QVBoxLayout(content)
        column.setContentsMargins(0, 0, 4, 0)
        column.addWidget(self.name)
        column.addWidget(self.form)
        column.addStretch()
        area = basics.scroll_area(content)
        for part in (content, area.viewport()):
            part.setAutoFillBackground(False)  # A tab's page has a colour of its own.
        grid = QGridLayout(self)
        grid.setHorizontalSpacing(14)
        grid.addWidget(self.list, 0, 0, 2, 1)
        grid.addWidget(basics.row(self.add, self.copy, self.remove), 2, 0)
        grid.addWidget(area, 0, 1)
        grid.addWidget(self.note, 1, 1)
        grid.addWidget(basics.row(self.take, self.keep, None), 2, 1)
        grid.setRowStretch(0, 1)
        grid.setColumnStretch(0, 4)
        grid.setColumnStretch(1, 5)

    @property
    def current(self) -> EntryKey | None:
        """The selected entry, if there is one."""
        chosen = self.list.currentItem()
        return next((entry for entry, item in self._items.items() if item is chosen), None)

    def _display_name(self, entry: EntryKey) -> str:
        return self._items[entry].text(0)

    # Showing

    def refresh(self) -> None:
        """List the entries again, keeping the selection and the scroll position."""
        current = self.current
        row = list(self._items).index(current) if current else 0
        self._sources = {Source.MAP: self.editor.view_state.view}
        try:
            self._sources[Source.USER] = unit_libraries.user_library()
        except HexwrightError as error:
            self.message_posted.emit(str(error))
        self._sources[Source.SHIPPED] = unit_libraries.shipped_library()
        scrolled = self.list.verticalScrollBar().value()
        with signals_blocked(self.list):
            self._items = {}
            self.list.clear()
            for source, state in self._sources.items():
                self._list_source(source, state)
            self.list.expandAll()
            self.list.verticalScrollBar().setValue(scrolled)
            if items := list(self._items.values()):
                kept = self._items.get(current) if current else None
                self.list.setCurrentItem(kept or items[min(row, len(items) - 1)])
        self._show_current()

    def _list_source(self, source: Source, state: State) -> None:
        names = list(self.catalogue.entries(state))
        if source is not Source.MAP:
            names = [name for name in names if not self.catalogue.is_standard(name)]
        if not names:
            return
        heading = basics.heading_item(self.list, _(source.value))
        for name in names:
            shown = self.catalogue.display_name(state, name)
            item = QTreeWidgetItem(heading, [shown, self._summary(state, name)])
            item.setToolTip(1, basics.plain_tooltip(item.text(1)))
            self._items[EntryKey(source, name)] = item

    def _summary(self, state: State, name: str) -> str:
        """Return an entry's first value that is in words, such as a store's type."""
        values = self.catalogue.values(state, name)
        for field in self.catalogue.fields:
            if field.shape == "choice":
                return _(field.choices[values[field.key]])
            if field.shape == "words":
                words = values[field.key]
                return ", ".join(_(field.choices[w]) if field.choices else w for w in words)
        return ""

    def _show_current(self) -> None:
        entry = self.current
        source = entry.source if entry else None
        in_map = source is Source.MAP
        standard = entry is not None and self.catalogue.is_standard(entry.name)
        for form in (self.name, self.form):
            form.setVisible(entry is not None)
        self.name.setEnabled(in_map and not standard)
        self.form.setEnabled(in_map)
        self.copy.setEnabled(entry is not None and self.add.isEnabled())
        self.remove.setEnabled(in_map or source is Source.USER)
        self.remove.setText(_("Reset") if standard else _("Remove"))
        self.take.setVisible(entry is not None and not in_map)
        self.keep.setVisible(in_map and self.catalogue.portable and not standard)
        notes = {
            None: _("Choose one from the list, or make a new one."),
            Source.MAP: "",
            Source.USER: _("To change it, take it into the map, and then keep it again."),
            Source.SHIPPED: _(
                "Game values, not data about real equipment. To change it, take it into the map."
            ),
        }
        self.note.setText(notes[source])
        self.note.setVisible(not in_map)
        if entry:
            self.name.display([{"name": self._display_name(entry)}])
            self.form.display([self.catalogue.values(self._sources[entry.source], entry.name)])

    # Changing the map

    def _edit_and_select(self, name: str, make: Callable[[State], Edit]) -> bool:
        """Make an edit, select the entry of this name, and return whether the edit succeeded."""
        succeeded = self.editor.edit(make)
        if succeeded:
            self.list.setCurrentItem(self._items[EntryKey(Source.MAP, name)])
        return succeeded

    def _add(self) -> None:
        name = self.catalogue.unused_name(self.editor.view_state.view, _("new"))
        if self._edit_and_select(name, lambda state: self.catalogue.add(state, name)):
            self.name.focus_field("name")

    def _copy(self) -> None:
        if (entry := self.current) is None:
            return
        stem = _("{name}-copy").format(name=self._display_name(entry))
        name = self.catalogue.unused_name(self.editor.view_state.view, stem)

        def copy(state: State) -> Edit:
            if entry.source is Source.MAP:
                return self.catalogue.copy(state, entry.name, name)
            return self.catalogue.transfer(state, self._sources[entry.source], entry.name, name)

        if self._edit_and_select(name, copy):
            self.name.focus_field("name")

    def _copy_into_map(self) -> None:
        if entry := self.current:
            library, name = self._sources[entry.source], entry.name
            question = _("This map has its own “{name}”. Replace it?").format(
                name=self._display_name(entry)
            )
            if EntryKey(Source.MAP, name) not in self._items or common_dialogs.confirm(
                self, question, _("Replace")
            ):
                self._edit_and_select(
                    name, lambda state: self.catalogue.transfer(state, library, name, name)
                )

    def _rename(self, new: str) -> None:
        if entry := self.current:
            self._edit_and_select(new, lambda state: self.catalogue.rename(state, entry.name, new))

    def _change(self, key: str, value: Any) -> None:
        if entry := self.current:
            self.editor.edit(self.catalogue.set_value, entry.name, key, value)

    def _remove(self) -> None:
        if (entry := self.current) is None:
            return
        name = entry.name
        question = _("Remove “{name}” from your library? This cannot be undone.").format(
            name=self._display_name(entry)
        )
        if entry.source is Source.MAP:
            self.editor.edit(self.catalogue.put, name, None)
        elif common_dialogs.confirm(self, question, _("Remove")):
            self._change_library(lambda own: self.catalogue.put(own, name, None), "")

    # Changing the user's library

    def _save_to_library(self) -> None:
        if (entry := self.current) is None:
            return
        name, view = entry.name, self.editor.view_state.view
        question = _("Your library already has “{name}”. Replace it?").format(
            name=self._display_name(entry)
        )
        if EntryKey(Source.USER, name) not in self._items or common_dialogs.confirm(
            self, question, _("Replace")
        ):
            done = _("“{name}” is in your library, for any map.").format(
                name=self._display_name(entry)
            )
            self._change_library(lambda own: self.catalogue.transfer(own, view, name, name), done)

    def _change_library(self, make: Callable[[State], Edit], done: str) -> None:
        try:
            unit_libraries.save_user_library(make(unit_libraries.user_library()).state)
        except HexwrightError as error:
            self.message_posted.emit(str(error))
        else:
            self.message_posted.emit(done)
            self.refresh()
