"""Drawing the cells that a unit can move to."""

from collections import defaultdict
from collections.abc import Mapping

from hexwright.render.strokes import INK
from hexwright.ui.canvas.overlay import ACCENT, TONE_COLOURS, Overlay
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.preview import Destination
from hexwright_engine.text import format_percent

_LIT = "#a5e8ff"
"""The colour of a destination over an image, as the accent's own blue is lost on water."""
_MIN_CELL_FOR_BADGES = 24


def risk_colour(risk: float) -> str:
    return TONE_COLOURS["fatal" if risk >= 1 else "risky"] if risk else _LIT


def risk_text(risk: float) -> str:
    return "×" if risk >= 1 else format_percent(risk)


def paint_destinations(
    overlay: Overlay, destinations: Mapping[Cell, Destination], *, faint: bool = False
) -> None:
    """Light the destinations, each with its risk unless they are `faint`."""
    plain = _LIT if overlay.model.board.image else ACCENT
    groups: dict[tuple[str, bool], list[Cell]] = defaultdict(list)
    for cell, destination in destinations.items():
        if destination.hostile:
            colour = TONE_COLOURS["risky"]
        else:
            colour = risk_colour(destination.risk) if destination.risk else plain
        groups[colour, destination.as_dialled].append(cell)
    for (colour, as_dialled), cells in groups.items():
        fill = 0.16 if faint else 0.38
        if as_dialled:
            overlay.cells(cells, colour, fill, 0, 0.94)
        else:
            overlay.cells(cells, colour, fill * 0.8, 0 if faint else 1, 0.62)
    if not faint:
        overlay.outline(frozenset(c for c, each in destinations.items() if each.as_dialled), plain)
    overlay.redraw_labels(destinations)
    if not faint and overlay.frame.cell_size >= _MIN_CELL_FOR_BADGES:
        for cell, destination in destinations.items():
            if (risk := destination.risk) and not destination.badge:
                overlay.badge(overlay.grid.centre(cell), risk_text(risk), risk_colour(risk))


def paint_costs(overlay: Overlay, destinations: Mapping[Cell, Destination]) -> None:
    """Draw the destinations' badges. Call it last, since what else is drawn redraws counters."""
    for cell, destination in destinations.items():
        if destination.badge and overlay.frame.cell_size >= _MIN_CELL_FOR_BADGES:
            x, y = overlay.grid.centre(cell)
            colour = TONE_COLOURS["risky"] if destination.hostile else INK
            overlay.badge((x, y + 0.3), destination.badge, colour)
