"""Showing orders that need no gesture as buttons and menus, and asking for their arguments."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QMenu,
    QPushButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.view_state import ViewState
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.basics import escape_mnemonic, plain_tooltip
from hexwright.ui.widgets.field_editors import FieldForm
from hexwright.ui.widgets.hover_watcher import HoverWatcher
from hexwright.ui.widgets.message_label import text_with_rule
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.fields import defaults


class ChoiceDialog(Dialog):
    """A form for a choice's arguments. If the order is refused, it stays open and says why."""

    def __init__(self, parent: QWidget, view_state: ViewState, choice: Choice) -> None:
        super().__init__(parent)
        self.setWindowTitle(choice.title or choice.label.rstrip("…"))
        self.setMinimumWidth(420)
        self._view_state, self._choice = view_state, choice
        self._answers = defaults(choice.asks)
        self.form = FieldForm(choice.asks, view_state, self._set)
        self.preview = basics.label(wrap=True)
        self.preview.setParent(self)
        self._display()
        if self.preview.text():
            for box in self.form.findChildren(QSpinBox):
                box.setKeyboardTracking(True)  # So that the preview follows what is typed.
        self.problem = basics.label(wrap=True, bold=True)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        buttons.accepted.connect(self._give_order)
        buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        if choice.message:
            column.addWidget(basics.label(text_with_rule(choice.message), wrap=True))
        for widget in (self.form, self.preview, self.problem, buttons):
            column.addWidget(widget)
        view_state.refused.connect(self.problem.setText)
        self.form.input_rejected.connect(self.problem.setText)
        self.form.focus_field(choice.asks[0].key)

    def _set(self, key: str, value: Any) -> None:
        self._answers[key] = value
        self._display()

    def _display(self) -> None:
        self.form.display([self._answers])
        messages = self._view_state.client.gm_preview(self._choice.with_answers(self._answers))
        self.preview.setText("\n".join(message.text for message in messages))
        self.preview.setHidden(not messages)

    def _give_order(self) -> None:
        self.finish_typing()
        if self._view_state.give_order(self._choice.with_answers(self._answers)):
            self.accept()


def choose(parent: QWidget, view_state: ViewState, choice: Choice) -> None:
    """Give a choice's order, after asking for its arguments, or for a yes if it is fatal."""
    window = parent.window()
    warning = choice.message if choice.message and choice.message.tone == "fatal" else None
    if choice.asks:
        ChoiceDialog(window, view_state, choice).run()
    elif warning is None or common_dialogs.confirm(
        window, text_with_rule(warning), choice.label.rstrip("…")
    ):
        view_state.give_order(choice.order)


class ChoicePresenter(QObject):
    """Makes the buttons and menus by which a seat gives the orders of choices."""

    threatened_changed = Signal(object)
    """Emitted with the cells that the choice under the pointer would hit, and then with none."""

    def __init__(self, owner: QWidget, view_state: ViewState) -> None:
        """`owner` outlives the buttons and menus, and gives any dialog its window."""
        super().__init__(owner)
        self._owner, self._view_state = owner, view_state

    def _choose(self, choice: Choice) -> None:
        choose(self._owner, self._view_state, choice)

    def popup_menu(self, choices: Iterable[Choice]) -> QMenu:
        """Return a menu of the choices, which deletes itself when it closes."""
        menu = QMenu(self._owner)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.fill_menu(menu, choices)
        return menu

    def fill_menu(self, menu: QMenu, choices: Iterable[Choice]) -> None:
        """Add an action for each choice, in a submenu if the choice names one."""
        submenus: dict[str, QMenu] = {}
        for choice in choices:
            if choice.menu and choice.menu not in submenus:
                submenus[choice.menu] = menu.addMenu(escape_mnemonic(choice.menu))
            text = f"{choice.label}\t{choice.message.text}" if choice.message else choice.label
            holder = submenus.get(choice.menu, menu)
            action = holder.addAction(escape_mnemonic(text), partial(self._choose, choice))
            action.setEnabled(not choice.disabled)
            action.hovered.connect(partial(self.threatened_changed.emit, choice.cells))
        menu.aboutToHide.connect(partial(self.threatened_changed.emit, frozenset()))

    def buttons(self, choices: Iterable[Choice]) -> list[QPushButton]:
        """Return a button for each choice, but only one for all that name the same menu."""
        buttons: list[QPushButton] = []
        menus: dict[str, QMenu] = {}
        for choice in choices:
            if not choice.menu:
                buttons.append(self._button(choice))
                continue
            if choice.menu not in menus:
                buttons.append(QPushButton(escape_mnemonic(choice.menu), autoDefault=False))
                menus[choice.menu] = QMenu(buttons[-1])
                buttons[-1].setMenu(menus[choice.menu])
            self.fill_menu(menus[choice.menu], [replace(choice, menu="")])
        return buttons

    def _button(self, choice: Choice) -> QPushButton:
        button = basics.button(choice.label, partial(self._choose, choice))
        button.setToolTip(plain_tooltip(text_with_rule(choice.message)) if choice.message else "")
        button.setEnabled(not choice.disabled)
        if choice.cells:
            HoverWatcher(button, partial(self._point_at, choice))
        return button

    def _point_at(self, choice: Choice, is_pointed: bool) -> None:
        self.threatened_changed.emit(choice.cells if is_pointed else frozenset())
