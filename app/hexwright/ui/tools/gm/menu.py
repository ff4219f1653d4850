"""The menu of everything that the GM can do in play."""

from functools import partial

from PySide6.QtWidgets import QMenu

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets.order_choices import ChoicePresenter
from hexwright_engine.board.labels import Cell
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.text import _


def fill_gm_menu(
    menu: QMenu, choices: ChoicePresenter, editor: GameEditor, unit: str | None, cell: Cell | None
) -> None:
    """Add the GM's orders for a unit, a cell and the game, and the options on running it."""
    client = editor.view_state.client
    if unit is None:
        menu.addAction(_("Select a unit, or right-click one, for more")).setEnabled(False)
    choices.fill_menu(menu, client.gm_choices(unit, cell))
    menu.addSeparator()

    def add_setting(holder: QMenu, text: str, key: str, value: object, checked: bool) -> None:
        action = holder.addAction(text, partial(editor.edit, setup_edits.set_option, key, value))
        action.setCheckable(True)
        action.setChecked(checked)

    for field, current in client.gm_settings():
        if field.shape == "bool":
            add_setting(menu, _(field.label), field.key, not current, current)
        else:
            submenu = menu.addMenu(_(field.label))
            for key, name in field.choices.items():
                add_setting(submenu, _(name), field.key, key, key == current)
