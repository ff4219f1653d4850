"""The Units panel."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QTabBar

from hexwright import unit_libraries
from hexwright.ui.panels.edit.base import EditPanel
from hexwright.ui.panels.edit.library_rows import LibraryRow, library_rows
from hexwright.ui.widgets import basics, icons
from hexwright.ui.widgets.basics import plain_tooltip, signals_blocked
from hexwright.ui.widgets.listing_delegate import LISTING, ListingDelegate
from hexwright_engine.board.board import NO_SIDE
from hexwright_engine.errors import HexwrightError
from hexwright_engine.posts.name_matching import transliterate
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.library_entries import LibraryEntry
from hexwright_engine.text import N_, _, fold_for_search

UNIT_MIME = "application/x-hexwright-library-entry"
"""The MIME type of a drag from this panel. What is dragged is its current entry."""


class _EntryList(QListWidget):
    """A list whose drags carry `UNIT_MIME`."""

    def mimeData(self, items: Sequence[QListWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(UNIT_MIME, b"")
        return data


class LibraryPanel(EditPanel):
    """A panel of the units that can be placed, with a page for each of this game's kinds."""

    id, title, in_play = "library", N_("Units"), False

    chosen = Signal()

    def build(self) -> None:
        self._rows: list[LibraryRow | None] = []
        """One for each item of the list; None for the heading of a group."""
        self._pages: list[str] = []
        self._built_for: object = None
        self.search = QLineEdit(placeholderText=_("Search"), clearButtonEnabled=True)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._choose_first)
        self.side = basics.Chooser()
        self.side.setAccessibleName(_("Side"))
        self.side.chosen.connect(self._change_side)
        self.pages = QTabBar(expanding=True, usesScrollButtons=False)
        self.pages.setElideMode(Qt.TextElideMode.ElideRight)
        self.pages.setAccessibleName(_("Kind"))
        self.pages.currentChanged.connect(self._turn_page)
        self.pages.tabBarClicked.connect(self.search.clear)
        self.list = _EntryList()
        self.list.setAccessibleName(_("Units"))
        self.list.setItemDelegate(ListingDelegate(self.list))
        self.list.setDragEnabled(True)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.itemPressed.connect(self.chosen)
        self.list.itemActivated.connect(self.chosen)
        self._no_match_label = basics.label(
            _("Nothing matches. Try a kind, such as “aircraft”."), wrap=True
        )
        self._note = basics.label(wrap=True, quiet=True)
        workshop = basics.button(_("Workshop…"), self.open_type_editor, "edit")
        self.force_size = basics.label(bold=True)
        foot = basics.row(self.force_size, self._note, None, workshop)
        self.box.addWidget(basics.row(basics.label(_("Place for")), self.side, self.search))
        for widget in (self.pages, self._no_match_label, self.list, foot):
            self.box.addWidget(widget)

    @property
    def entry(self) -> LibraryEntry | None:
        """The selected library entry, if any."""
        row = self._rows[self.list.currentRow()] if self.list.currentRow() >= 0 else None
        return row.entry if row else None

    def open_type_editor(self) -> None:
        if self.editor.check_can_edit():
            from hexwright.ui.dialogs.type_editor.dialog import TypeEditorDialog  # Slow to import.

            TypeEditorDialog(self.window(), self.editor).run()
            self.reload()

    def reload(self) -> None:
        """Rebuild the list, since the user's library may have changed."""
        self._built_for = None
        self.refresh()

    def _change_side(self) -> None:
        self.refresh()
        if self.entry:
            self.chosen.emit()

    def refresh(self) -> None:
        view = self.view_state.view
        inputs = view.rules, view.sides, view.types, view.tables, self.side.key
        if inputs != self._built_for:
            self._fill(inputs)
        self.force_size.setText(registry.rules_of(view).setup.force_size(view, self.side.key))
        self.force_size.setVisible(bool(self.force_size.text()))

    def _fill(self, inputs: tuple[object, ...]) -> None:
        view = self.view_state.view
        sides = [*((side.id, side.title) for side in view.sides), (NO_SIDE, _("No side"))]
        self.side.set_choices(
            (key, name, icons.swatch(view.side_colour(key))) for key, name in sides
        )
        self._built_for = (*inputs[:-1], self.side.key)
        try:
            unit_libraries.user_library()
        except HexwrightError as error:
            self.notice_requested.emit(str(error))
        rows = library_rows(view, self.side.key)
        self._show_pages(list(dict.fromkeys(row.page for row in rows)))
        self._show_rows(rows)

    def _show_pages(self, pages: list[str]) -> None:
        if pages != self._pages:
            self._pages = pages
            with signals_blocked(self.pages):
                while self.pages.count():
                    self.pages.removeTab(0)
                for page in pages:
                    self.pages.addTab(basics.escape_mnemonic(page))

    def _show_rows(self, rows: list[LibraryRow]) -> None:
        current, scrolled = self.entry, self.list.verticalScrollBar().value()
        self._rows, group = [], ("", "")
        with signals_blocked(self.list):
            self.list.clear()
            for row in rows:
                if row.listing.group and (row.page, row.listing.group) != group:
                    self._rows.append(None)
                    QListWidgetItem(row.listing.group, self.list).setFlags(Qt.ItemFlag.NoItemFlags)
                group = row.page, row.listing.group
                self._rows.append(row)
                self.list.addItem(self._item(row))
                if current and current[:2] == row.entry[:2]:
                    self.list.setCurrentRow(self.list.count() - 1)
        self._filter()
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)

    def _item(self, row: LibraryRow) -> QListWidgetItem:
        listing = row.listing
        item = QListWidgetItem(icons.symbol(row.style, self.view_state.image_cache), listing.name)
        item.setData(LISTING, listing)
        text = "\n".join(filter(None, (listing.role, listing.numbers, listing.details)))
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, text)
        item.setToolTip(plain_tooltip(text))
        return item

    def _turn_page(self) -> None:
        self._filter()
        self.list.scrollToTop()

    def _filter(self) -> None:
        """Show the open page, or else what the search finds on any page."""
        words, page = fold_for_search(self.search.text()).split(), self.pages.currentIndex()
        shown: list[LibraryRow] = []
        has_rows = False  # In the group that is being gone through, from its end.
        for index, row in reversed(list(enumerate(self._rows))):
            if row is None:
                self.list.setRowHidden(index, not has_rows)
                has_rows = False
                continue
            # Types have Latin names, which a GM may spell in Cyrillic.
            found = all(word in row.words or transliterate(word) in row.words for word in words)
            fits = found if words else row.page == self._pages[page]
            self.list.setRowHidden(index, not fits)
            has_rows |= fits and bool(row.listing.group)
            shown += [row] * fits
        self._no_match_label.setVisible(not shown)
        kinds = dict.fromkeys(row.entry.kind for row in shown)
        notes = dict.fromkeys(registry.rules_of_kind(kind).unit_editing.note for kind in kinds)
        self._note.setText(" ".join(_(note) for note in notes if note))

    def _choose_first(self) -> None:
        for index, row in enumerate(self._rows):
            if row and not self.list.isRowHidden(index):
                self.list.setCurrentRow(index)
                self.chosen.emit()
                return
