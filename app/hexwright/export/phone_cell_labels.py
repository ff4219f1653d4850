"""The labels of free cells, and the notes in cells, at the size that a phone needs."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from hexwright.export.phone_panels import PHONE_WIDTH, TEXT, Panel
from hexwright.render import base_layers, fonts
from hexwright.render.counter_symbols import blank_image
from hexwright.render.strokes import INK, MUTED, PAPER, contrast_colour, tint
from hexwright_engine.board.labels import Cell

_ON_IMAGE = {"lit": PAPER, "plain": "#e4e7eb", "note": "#ffe066"}
_ON_PAPER = {"lit": INK, "plain": MUTED, "note": "#9c4a00"}


class CellText(NamedTuple):
    """A cell's label or note, with its box in the phone's pixels from the panel's corner."""

    cell: Cell
    text: str
    box: QRectF
    role: str


def place_cell_texts(panel: Panel) -> list[CellText]:
    """Return each free cell's label and note, unless a plate or the panel's edge would cut it.

    An order needs a lit cell's label, so that one moves down the cell until it is in sight.
    """
    frame, area = panel.frame(0, 1), QRectF(0, 0, PHONE_WIDTH, panel.height)
    grid, plates = frame.grid, [frame.rect(label.box) for label in panel.labels]
    rise = frame.cell_size * (0.4 if grid.kind == "hex-pointy" else 0.47) - TEXT * 0.58

    def first_in_sight(
        cell: Cell, text: str, role: str, x: float, middles: Iterable[float], taken: list[CellText]
    ) -> list[CellText]:
        half = fonts.width(text, bold=role != "plain") * TEXT / 2
        obstacles = [*plates, *(each.box for each in taken)]
        for middle in middles if text else ():
            box = QRectF(x - half, middle - TEXT * 0.36, 2 * half, TEXT * 0.72)
            if area.contains(box) and not any(map(box.intersects, obstacles)):
                return [CellText(cell, text, box, role)]
        return []

    placed = []
    for cell, x, y in base_layers.cell_centres_in(frame, area):
        if cell not in grid or cell in panel.model.occupied:
            continue
        role, drops = ("lit", range(int(2 * rise) + 1)) if cell in panel.notes else ("plain", [0])
        label = first_in_sight(cell, grid.name(cell), role, x, (y - rise + d for d in drops), [])
        note = first_in_sight(cell, panel.notes.get(cell, ""), "note", x, [y + TEXT / 2], label)
        placed += [*label, *note]
    return placed


def unwritten_notes(panel: Panel, placed: list[CellText]) -> dict[Cell, str]:
    """Return the notes that a unit, a plate or the panel's edge has left no room for."""
    written = {each.cell for each in placed if each.role == "note"}
    frame, area = panel.frame(0, 1), QRectF(0, 0, PHONE_WIDTH, panel.height)
    return {
        cell: note
        for cell, note in sorted(panel.notes.items())
        if note and cell not in written and area.contains(frame.centre(cell))
    }


def draw_cell_texts(
    painter: QPainter, panel: Panel, placed: list[CellText], top: float, zoom: float
) -> None:
    """Draw the texts of a panel that starts at `top`, with `zoom` pixels to each of the phone's."""
    colours = _ON_IMAGE if panel.model.board.image else _ON_PAPER
    for _cell, text, box, role in placed:
        image = _outlined_text(text, math.ceil(TEXT * zoom), colours[role], role != "plain")
        at = box.center() * zoom - QPointF(image.width(), image.height()) / 2
        painter.drawImage(round(at.x()), round(top + at.y()), image)


@lru_cache(maxsize=4000)
def _outlined_text(text: str, size: int, colour: str, bold: bool) -> QImage:
    image = blank_image(math.ceil((fonts.width(text, bold=bold) + 0.6) * size), 2 * size)
    start, reach = QPointF(size * 0.3, size * 1.36), max(1, round(size / 12))
    with QPainter(image) as painter:
        painter.setFont(fonts.font(size, bold=bold))
        painter.setPen(tint(contrast_colour(colour), 0.65))
        for dx, dy in ((x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y):
            painter.drawText(start + QPointF(dx, dy) * reach, text)
        painter.setPen(QColor(colour))
        painter.drawText(start, text)
    return image
