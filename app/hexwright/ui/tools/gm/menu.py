"""Everything that the GM can do in play, in one menu."""

from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from hexwright.document.document import Document
from hexwright.ui.widgets.order_choices import fill_menu
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.state import Unit
from hexwright_engine.ruleset import gm_orders
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.text import _


def fill_gm_menu(
    menu: QMenu, parent: QWidget, document: Document, unit: Unit | None, cell: Cell | None
) -> None:
    view, rules = document.view, document.session.rules
    if unit is None:
        menu.addAction(_("Select a unit, or right-click one, for more")).setEnabled(False)
    fill_menu(menu, parent, document, gm_orders.choices(view, unit, cell))
    menu.addSeparator()
    settings = rules.settings(view)

    def offer(holder: QMenu, text: str, key: str, value: object, checked: bool) -> None:
        action = holder.addAction(text, partial(document.edit, setup_edits.set_option, key, value))
        action.setCheckable(True)
        action.setChecked(checked)

    for field in (field for field in rules.options if field.key in rules.gm_settings):
        now = settings[field.key]
        if field.shape == "bool":
            offer(menu, _(field.label), field.key, not now, now)
        else:
            submenu = menu.addMenu(_(field.label))
            for key, name in field.choices.items():
                offer(submenu, _(name), field.key, key, key == now)
