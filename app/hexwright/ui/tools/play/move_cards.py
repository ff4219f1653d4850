"""What the card beside the pointer says about a move, or about a unit."""

from hexwright.ui.canvas.map_view import MapView
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import MovePlan, MoveRange, Preview
from hexwright_engine.model.state import Unit
from hexwright_engine.text import _


def show_move(
    canvas: MapView,
    reach: MoveRange,
    ending: MovePlan,
    outlook: Preview,
    warnings: list[Message],
    facing_ring: float | None,
) -> None:
    """`facing_ring` is the room that the facings take, in cells, once the cell has been chosen."""
    grid, cell = canvas.document.view.board.grid, ending.path[-1]
    title, remarks = grid.name(cell), [*warnings, *ending.messages, *outlook.messages]
    if facing := ending.values.get("facing"):
        title = _("{cell}, facing {facing}").format(cell=title, facing=facing)
    if facing_ring:
        remarks.append(Message(_("Click a facing, or press its number.")))
    ahead = [each for area in outlook.areas[:1] for each in area.cells]
    linked = [end for link in outlook.links for end in (link.start, link.end)]
    canvas.card.display(
        canvas.rect_around(grid.centre(cell), facing_ring or 0.5),
        title,
        remarks,
        reach.dials,
        pinned=facing_ring is not None,
        # Listed more often, a cell matters more.
        clear_of=canvas.cell_positions([*ahead, *ending.path * 4, *linked * 8]),
        areas=outlook.areas,
    )


def show_unreachable(
    canvas: MapView, reach: MoveRange, unit: Unit, cell: Cell, warnings: list[Message]
) -> None:
    grid = canvas.document.view.board.grid
    if cell == unit.at:
        title, remarks = _("{unit}: choose a lit cell").format(unit=unit.id), warnings
    else:
        title = _("{cell}: out of reach").format(cell=grid.name(cell))
        remarks = [*warnings, reach.why_not(cell)]
    beside = canvas.rect_around(grid.centre(cell), 0.5)
    canvas.card.display(
        beside, title, remarks, reach.dials, clear_of=canvas.cell_positions(reach.destinations)
    )


def show_unit(canvas: MapView, name: str, remarks: list[Message], title: str = "") -> None:
    document = canvas.document
    if not remarks:
        canvas.card.hide()
        return
    unit = document.view.units[name]
    title = title or (f"{name}: {unit.type}" if unit.type else name)
    ends = [path.cells[-1] for path in document.render_model.display.paths]
    beside = canvas.rect_around(document.render_model.counters_by_unit[name].at, 0.5)
    canvas.card.display(beside, title, remarks, clear_of=canvas.cell_positions(ends))
