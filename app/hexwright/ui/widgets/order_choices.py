"""Offering a rule set's choices, as buttons or in a menu, and asking for what they need."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QMenu,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.document import Document
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.basics import escape_mnemonic, plain_tooltip
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright.ui.widgets.message_label import text_with_rule
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import defaults


class ChoiceDialog(Dialog):
    """It stays open if the order is refused, and says why."""

    def __init__(self, parent: QWidget, document: Document, choice: Choice) -> None:
        super().__init__(parent)
        self.setWindowTitle(choice.label.rstrip("…"))
        self.setMinimumWidth(420)
        self._document, self._choice = document, choice
        self._answers = defaults(choice.asks)
        self.form = FieldForm(choice.asks, document, self._set)
        self.form.display([self._answers])
        self.problem = basics.label(wrap=True, bold=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        buttons.accepted.connect(self._give)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        if choice.message:
            column.addWidget(basics.label(text_with_rule(choice.message), wrap=True))
        for widget in (self.form, self.problem, buttons):
            column.addWidget(widget)
        document.refused.connect(self.problem.setText)
        self.form.focus_field(choice.asks[0].key)

    def _set(self, key: str, value: Any) -> None:
        self._answers[key] = value
        self.form.display([self._answers])

    def _give(self) -> None:
        # So that a value which is still being typed counts.
        self.setFocus()
        for box in self.findChildren(QSpinBox):
            box.interpretText()
        if self._document.give_order(self._choice.with_answers(self._answers)):
            self.accept()


class _Preview(QObject):
    """Shows on the map whom a choice would hit, while its button is pointed at."""

    def __init__(self, button: QPushButton, document: Document, choice: Choice) -> None:
        super().__init__(button)
        self._document, self._cells = document, choice.cells
        button.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Enter, QEvent.Type.FocusIn):
            self._document.threatened.emit(self._cells)
        elif event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._document.threatened.emit(frozenset())
        return False


def choose(parent: QWidget, document: Document, choice: Choice) -> None:
    window = parent.window()
    if choice.asks:
        dialog = ChoiceDialog(window, document, choice)
        dialog.exec()
        dialog.deleteLater()
    elif not (choice.message and choice.message.tone == "fatal") or common_dialogs.confirm(
        window, text_with_rule(choice.message), choice.label.rstrip("…")
    ):
        document.give_order(choice.order)


def fill_menu(menu: QMenu, parent: QWidget, document: Document, choices: Iterable[Choice]) -> None:
    """`parent` outlives the menu, and gives any dialog its window."""
    submenus: dict[str, QMenu] = {}
    for choice in choices:
        if choice.menu and choice.menu not in submenus:
            submenus[choice.menu] = menu.addMenu(escape_mnemonic(choice.menu))
        text = f"{choice.label}\t{choice.message.text}" if choice.message else choice.label
        holder = submenus.get(choice.menu, menu)
        action = holder.addAction(escape_mnemonic(text), partial(choose, parent, document, choice))
        action.setEnabled(not choice.disabled)
        action.hovered.connect(partial(document.threatened.emit, choice.cells))
    menu.aboutToHide.connect(partial(document.threatened.emit, frozenset()))


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def show_menu_at(
    place: QPoint, parent: QWidget, document: Document, choices: Iterable[Choice]
) -> None:
    """In a menu, a little beside a place on the screen."""
    menu = popup_menu(parent)
    fill_menu(menu, parent, document, choices)
    menu.popup(place + QPoint(12, 12))


def buttons(parent: QWidget, document: Document, choices: Iterable[Choice]) -> list[QPushButton]:
    """One for each choice, and one for each menu of them."""
    made: list[QPushButton] = []
    menus: dict[str, QMenu] = {}
    for choice in choices:
        if not choice.menu:
            made.append(basics.button(choice.label, partial(choose, parent, document, choice)))
            made[-1].setToolTip(
                plain_tooltip(text_with_rule(choice.message)) if choice.message else ""
            )
            made[-1].setEnabled(not choice.disabled)
            if choice.cells:
                _Preview(made[-1], document, choice)
            continue
        if choice.menu not in menus:
            made.append(QPushButton(escape_mnemonic(choice.menu), autoDefault=False))
            menus[choice.menu] = QMenu(made[-1])
            made[-1].setMenu(menus[choice.menu])
        fill_menu(menus[choice.menu], parent, document, [replace(choice, menu="")])
    return made
