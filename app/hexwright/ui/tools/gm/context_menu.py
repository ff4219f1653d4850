"""The menu of a right click in play: the unit's orders, and what the GM can do there."""

from functools import partial

from hexwright.ui.canvas.map_scene import Pointer
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.tools import hit_testing
from hexwright.ui.tools.gm.menu import fill_gm_menu
from hexwright.ui.widgets import order_choices
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.text import _


def show_context_menu(canvas: MapView, pointer: Pointer, under: str | None) -> None:
    document = canvas.document
    unit = document.view.units[under] if under else None
    own = document.session.rules.choices(document.view, unit) if unit else []
    if not document.playing or not (own or document.viewer == GM):
        return
    menu = order_choices.popup_menu(canvas)
    order_choices.fill_menu(menu, canvas, document, own)
    if document.viewer == GM:
        for found in hit_testing.items_at(
            document.render_model, pointer.point, canvas.frame.cell_size
        )[:1]:
            if found.notes:
                menu.addAction(
                    _("Delete this note"), partial(document.edit, selection_edits.delete, found)
                )
        menu.addSeparator()
        fill_gm_menu(menu, canvas, document, unit, pointer.cell if pointer.on_map else None)
    canvas.card.hide()
    menu.popup(canvas.viewport().mapToGlobal(canvas.frame.point(pointer.point).toPoint()))
