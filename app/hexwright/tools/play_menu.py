"""The menu of a right click in play: the unit's orders, and what the GM can do there."""

from functools import partial

from hexwright.canvas.scene import Pointer
from hexwright.canvas.view import MapView
from hexwright.tools import picking
from hexwright.widgets import choices
from hexwright.widgets.gm_menu import fill_gm_menu
from hexwright_engine.game.edits import pieces
from hexwright_engine.game.state import GM
from hexwright_engine.text import _


def show_context_menu(canvas: MapView, pointer: Pointer, under: str | None) -> None:
    document = canvas.document
    unit = document.view.units[under] if under else None
    own = document.session.rules.choices(document.view, unit) if unit else []
    if not document.playing or not (own or document.viewer == GM):
        return
    menu = choices.popup_menu(canvas)
    choices.fill_menu(menu, canvas, document, own)
    if document.viewer == GM:
        for found in picking.items_at(document.render_model, pointer.point, canvas.frame.cell_size)[
            :1
        ]:
            if found.notes:
                menu.addAction(_("Delete this note"), partial(document.edit, pieces.delete, found))
        menu.addSeparator()
        fill_gm_menu(menu, canvas, document, unit, pointer.cell if pointer.on_map else None)
    canvas.card.hide()
    menu.popup(canvas.viewport().mapToGlobal(canvas.frame.point(pointer.point).toPoint()))
