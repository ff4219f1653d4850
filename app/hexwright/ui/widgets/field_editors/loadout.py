"""The editor of what a unit carries."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QStandardItemModel, QWheelEvent
from PySide6.QtWidgets import QGridLayout, QSpinBox, QVBoxLayout, QWidget

from hexwright import unit_libraries
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.field_editors.base import MIXED, Editor, common_value, show_number
from hexwright.ui.widgets.listing_delegate import LISTING, ListingDelegate
from hexwright_engine.model.listings import Listing
from hexwright_engine.text import _, ngettext

SLOTS = "slots"
"""The key under which a form's item may say how much room each of its loadouts has."""
_LIST_WIDTH = 400


class _SlotBar(QWidget):
    """A row of marks, one for each hardpoint, filled where it is in use."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(6)
        self.used = self.slots = 0

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours = QPainter(self), theme.colours()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        step = self.width() / max(1, self.slots)
        for slot in range(self.slots):
            painter.setBrush(QColor(colours.accent if slot < self.used else colours.border))
            mark = QRectF(slot * step, 0, step - min(3, step / 4), self.height())
            painter.drawRoundedRect(mark, 2, 2)


class _AddList(basics.Chooser):
    """A drop-down list that adds what is chosen, and so takes a choice only while it is open."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Return):
            self.showPopup()
        else:
            event.ignore()


class _Row(QWidget):
    """One weapon of a loadout, with its count."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self.name = basics.label(bold=True, wrap=True)
        self.numbers = basics.label(wrap=True, quiet=True)
        self.count = basics.spin_box(0, most)
        self.remove = basics.icon_button("discard", _("Remove"), lambda: self.count.setValue(0))
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(0)
        grid.setColumnStretch(0, 1)
        for column, widget in enumerate((self.name, self.count, self.remove)):
            grid.addWidget(widget, 0, column)
        grid.addWidget(self.numbers, 1, 0, 1, 3)

    def show_listing(self, listing: Listing) -> None:
        self.name.setText(listing.name)
        self.count.setAccessibleName(listing.name)
        self.numbers.setText(listing.numbers)


class LoadoutEditor(Editor):
    """An editor of how many there are of each entry of a table. It offers all the libraries'."""

    wide = True

    def build(self) -> None:
        self._rows: dict[str, _Row] = {}
        self._offered: Mapping[str, Listing] = {}
        self.room, self._bar = basics.label(quiet=True), _SlotBar()
        self._column = QVBoxLayout()
        self.add = _AddList()
        self.add.setItemDelegate(ListingDelegate(self.add))
        self.add.setMaxVisibleItems(14)
        self.add.view().setMinimumWidth(_LIST_WIDTH)
        self.add.setAccessibleName(_("Add a weapon…"))
        self.add.activated.connect(self._add_chosen)
        self.box.addWidget(basics.row(theme.heading(_(self.field.label)), None, self.room))
        self.box.addWidget(self._bar)
        self.box.addLayout(self._column)
        self.add_widgets(self.add)

    def count_box(self, name: str) -> QSpinBox:
        """Return the box with the count of an entry that is carried."""
        return self._rows[name].count

    def _add_chosen(self) -> None:
        name = self.add.key
        self.emit_values({**counts, name: counts.get(name, 0) + 1} for counts in self.values)
        if name in self._rows:  # So that its count can be typed at once.
            self.count_box(name).setFocus(Qt.FocusReason.TabFocusReason)
            self.count_box(name).selectAll()

    def _set(self, name: str, count: int) -> None:
        changed = ({**counts, name: count} for counts in self.values)
        self.emit_values({key: kept for key, kept in counts.items() if kept} for counts in changed)

    def display(self, value: Any) -> None:
        listings = unit_libraries.entry_listings(self.view_state.view, self.field.table)
        names = list(dict.fromkeys(name for counts in self.values for name in counts))
        self._show_rows(names)
        for name, row in self._rows.items():
            row.show_listing(listings.get(name) or Listing(name))
            show_number(row.count, 0, common_value([c.get(name, 0) for c in self.values]))
        self._offer(listings)
        self._show_room()

    def _show_rows(self, names: list[str]) -> None:
        for name in self._rows.keys() - names:
            row = self._rows.pop(name)
            row.count.blockSignals(True)  # Losing the focus would report its number again.
            row.hide()
            row.deleteLater()
        for name in names:
            if name not in self._rows:
                self._rows[name] = row = _Row(int(self.field.high))
                row.count.valueChanged.connect(lambda count, name=name: self._set(name, count))
                self._column.addWidget(row)
                QWidget.setTabOrder(self.add.previousInFocusChain() or self, row.count)
                QWidget.setTabOrder(row.count, row.remove)

    def _offer(self, listings: Mapping[str, Listing]) -> None:
        if listings != self._offered:
            self._offered, model, group = listings, self.add.model(), ""
            assert isinstance(model, QStandardItemModel)
            with basics.signals_blocked(self.add):
                self.add.clear()
                for name, listing in listings.items():
                    if listing.group != group:
                        self.add.addItem(group := listing.group)
                        model.item(self.add.count() - 1).setEnabled(False)
                    self.add.addItem(listing.name, name)
                    self.add.setItemData(self.add.count() - 1, listing, LISTING)
        self.add.set_key(None)

    def _show_room(self) -> None:
        limits = [item.get(SLOTS, {}).get(self.field.key) for item in self.items]
        loads = [sum(counts.values()) for counts in self.values]
        slots, used = common_value(limits), common_value(loads)
        is_shown = slots not in (None, MIXED) and used is not MIXED
        self.room.setVisible(is_shown)
        self._bar.setVisible(is_shown and slots > 0)
        if is_shown:
            text = ngettext("{used} of {count} hardpoint", "{used} of {count} hardpoints", slots)
            self.room.setText(text.format(used=used, count=slots))
            self._bar.used, self._bar.slots = used, slots
            self._bar.update()
        is_full = is_shown and used >= slots
        self.add.setEnabled(not is_full)
        full = _("Full: remove one, or add hardpoints")
        self.add.setPlaceholderText(full if is_full else _("Add a weapon…"))
