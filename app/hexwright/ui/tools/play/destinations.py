"""The cells that a unit can move to, lit up."""

from collections import defaultdict

from hexwright.render.strokes import INK
from hexwright.ui.canvas.overlay import ACCENT, TONE_COLOURS, Overlay
from hexwright_engine.board.labels import Cell
from hexwright_engine.model.preview import MoveRange
from hexwright_engine.text import format_percent

_LIT = "#d0f4ff"
"""Over an image, as the accent's own blue is lost on water."""


def risk_colour(risk: float) -> str:
    return TONE_COLOURS["fatal" if risk >= 1 else "risky"] if risk else _LIT


def risk_text(risk: float) -> str:
    return "×" if risk >= 1 else format_percent(risk)


def paint_destinations(overlay: Overlay, reach: MoveRange, *, faint: bool = False) -> None:
    plain = _LIT if overlay.sheet.board.image else ACCENT
    groups: dict[tuple[str, bool], list[Cell]] = defaultdict(list)
    for cell, spot in reach.destinations.items():
        groups[
            TONE_COLOURS["risky"]
            if spot.hostile
            else risk_colour(spot.risk)
            if spot.risk
            else plain,
            spot.as_dialled,
        ].append(cell)
    for (colour, as_dialled), cells in groups.items():
        fill = 0.2 if faint else 0.36
        overlay.cells(cells, colour, fill if as_dialled else 0.1, 1, 0.9 if as_dialled else 0.62)
    overlay.redraw_counters(reach.destinations)
    if not faint and overlay.frame.cell_size >= 24:
        for cell, spot in reach.destinations.items():
            if spot.badge:
                x, y = overlay.grid.centre(cell)
                overlay.badge(
                    (x, y + 0.3), spot.badge, TONE_COLOURS["risky"] if spot.hostile else INK
                )
            elif spot.risk:
                overlay.badge(
                    overlay.grid.centre(cell), risk_text(spot.risk), risk_colour(spot.risk)
                )
