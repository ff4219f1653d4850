"""What the Move tool shows of a move or a unit: on the map, and on the card beside the pointer."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexwright.render.strokes import INK, PAPER
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.canvas.overlay import Overlay
from hexwright.ui.tools.play.destinations import risk_colour, risk_text
from hexwright.ui.tools.play.move_planner import FACING_REACH, MovePlanner
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import CounterStyle
from hexwright_engine.model.messages import Message
from hexwright_engine.model.state import Unit
from hexwright_engine.ruleset.names import unit_heading, unit_name
from hexwright_engine.session.answers import MovePreview
from hexwright_engine.text import _


def paint_move(
    overlay: Overlay, planner: MovePlanner, move: MovePreview, style: CounterStyle
) -> None:
    """Draw a move's path, the unit at its end, what follows from it, and the facings to pick."""
    if (plan := move.plan) is None:
        return
    # A quiet area, such as a sector, matters once the facing is being picked.
    areas = tuple(area for area in move.outlook.areas if planner.cell or not area.quiet)
    overlay.preview(replace(move.outlook, areas=areas))
    overlay.path(plan.path, risk_colour(plan.risk) if plan.risk else PAPER)
    overlay.redraw_counters(plan.path[:1])
    overlay.ring(plan.path[-1])
    final_facing = plan.values.get("facing", style.facing)
    overlay.ghost(replace(style, facing=final_facing), overlay.grid.centre(plan.path[-1]))
    for facing, risk in planner.facings().items():
        text = f"{facing} · {risk_text(risk)}" if risk else str(facing)
        colour = PAPER if facing == final_facing else risk_colour(risk) if risk else INK
        overlay.badge(planner.facing_marker(facing), text, colour)


def show_move_card(canvas: MapView, planner: MovePlanner, move: MovePreview) -> None:
    """Describe a move on the card. Once its cell is chosen, the card stays and takes clicks."""
    if (plan := move.plan) is None:
        return
    grid, cell, outlook = canvas.view_state.view.board.grid, plan.path[-1], move.outlook
    # Where there are facings, plain remarks wait until the cell is chosen.
    shows_all = planner.cell or not move.facings
    remarks = plan.summary or [each for each in plan.messages if shows_all or each.tone != "plain"]
    title, messages = grid.name(cell), [*_warnings(planner), *remarks]
    messages += outlook.summary or outlook.messages
    if facing := plan.values.get("facing"):
        title = _("{cell}, facing {facing}").format(cell=title, facing=facing)
    if planner.cell:
        messages.append(Message(_("Click a facing, or press its number.")))
    shown = [
        each for area in outlook.areas if planner.cell or not area.quiet for each in area.cells
    ]
    lit = () if planner.cell else planner.destinations
    linked = [end for link in outlook.links for end in (link.start, link.end)]
    canvas.card.display(
        canvas.rect_around(grid.centre(cell), FACING_REACH if planner.cell else 0.5),
        title,
        messages,
        planner.dials,
        pinned=planner.cell is not None,
        # Listed more often, a cell matters more.
        clear_of=canvas.cell_positions([*shown, *lit, *plan.path * 8, *linked * 8]),
    )


def show_unreachable_card(canvas: MapView, planner: MovePlanner, unit: Unit, cell: Cell) -> None:
    """Say on the card why the unit cannot move to a cell."""
    grid, messages = canvas.view_state.view.board.grid, _warnings(planner)
    if cell == unit.at:
        title = _("{unit}: choose where to go").format(unit=unit_name(canvas.view_state.view, unit))
    else:
        title = _("{cell}: out of reach").format(cell=grid.name(cell))
        if refusal := planner.preview(cell).refusal:
            messages.append(refusal)
    beside = canvas.rect_around(grid.centre(cell), 0.5)
    destinations = canvas.cell_positions(planner.destinations)
    canvas.card.display(beside, title, messages, planner.dials, clear_of=destinations)


def show_unit_card(
    canvas: MapView, name: str, messages: Sequence[Message], title: str = ""
) -> None:
    """Show messages on the card beside a unit; or hide the card, if there are none."""
    if not messages:
        canvas.card.hide()
        return
    unit, model = canvas.view_state.view.units[name], canvas.view_state.render_model
    title = title or unit_heading(canvas.view_state.view, unit)
    ends = [path.cells[-1] for path in model.display.paths]
    beside = canvas.rect_around(model.counters_by_unit[name].at, 0.5)
    canvas.card.display(beside, title, messages, clear_of=canvas.cell_positions(ends))


def show_facts(canvas: MapView, name: str, warnings: Sequence[Message]) -> None:
    """Say on the card how a unit stands, or each unit of its stack."""
    view, client = canvas.view_state.view, canvas.view_state.client
    cell = view.units[name].at
    if name not in (stack := canvas.view_state.render_model.stack_at(cell)):
        show_unit_card(canvas, name, [*client.unit_facts(name), *warnings])
        return
    lines = []
    for each in stack:
        facts = " · ".join(fact.text for fact in client.unit_facts(each))
        lines.append(Message(": ".join(filter(None, (unit_name(view, each), facts)))))
    title = _("The stack in {cell}").format(cell=view.board.grid.name(cell))
    show_unit_card(canvas, name, [*warnings, *lines], title)


def _warnings(planner: MovePlanner) -> list[Message]:
    return [planner.blocked] if planner.blocked else []
