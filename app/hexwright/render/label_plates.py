"""Draws the labels that `label_layout` has placed, and their leader lines."""

import math

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexwright.render import fonts
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright.render.label_layout import LINE_HEIGHT, PADDING, STRIPE, Label
from hexwright.render.strokes import CENTRED, INK, NO_PEN, PAPER, contrast_colour, pen, tint

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
_DETAIL, _FADED = "#d5d9de", "#a6acb3"


def draw_leaders(painter: QPainter, frame: CoordinateFrame, labels: list[Label]) -> None:
    """Draw the labels' leader lines. They go under the counters and the plates."""
    if leading := [label for label in labels if label.leader]:
        lines = [QLineF(*map(frame.point, label.leader)) for label in leading]
        width = max(1.0, leading[0].size * frame.cell_size / 10)
        for stroke in (pen(tint(INK, 0.75), width * 2.6), pen(PAPER, width)):
            painter.setPen(stroke)
            painter.drawLines(lines)


def draw_label(painter: QPainter, frame: CoordinateFrame, label: Label) -> None:
    """Draw a label's plate and text."""
    left, top, right, bottom = label.box
    plate = QRectF(0, 0, (right - left) * frame.cell_size, (bottom - top) * frame.cell_size)
    plate.moveCenter(frame.point(((left + right) / 2, (top + bottom) / 2)))
    pixels = label.size * frame.cell_size
    if label.owner:
        _draw_unit_plate(painter, plate, label, pixels, label.owner.counter.style.destroyed)
        return
    is_link = label.kind == "link"
    colour, corner = label.colour or INK, pixels * (0.68 if is_link else 0.3)
    painter.setPen(pen(tint(INK, 0.7), pixels / 12) if is_link else NO_PEN)
    painter.setBrush(tint(colour, 1 if is_link else 0.86))
    painter.drawRoundedRect(plate, corner, corner)
    painter.setPen(QColor(contrast_colour(colour)))
    painter.setFont(fonts.font(math.floor(pixels + 0.3), bold=True))
    painter.drawText(plate, CENTRED, label.lines[0])


def _draw_unit_plate(
    painter: QPainter, plate: QRectF, label: Label, pixels: float, faded: bool
) -> None:
    corner = pixels * 0.2
    painter.setPen(pen(tint(PAPER, 0.55), pixels / 14))
    painter.setBrush(tint(INK, 0.96))
    painter.drawRoundedRect(plate, corner, corner)
    painter.setBrush(QColor(_FADED if faded else label.colour))
    stripe = QRectF(plate.left(), plate.top(), pixels * STRIPE, plate.height())
    painter.drawRoundedRect(stripe, corner / 2, corner / 2)
    height = pixels * LINE_HEIGHT
    top = plate.center().y() - height * len(label.lines) / 2
    for index, text in enumerate(label.lines):
        painter.setPen(QColor(_FADED if faded else _DETAIL if index else PAPER))
        painter.setFont(fonts.font(math.floor(pixels + 0.3), bold=index == 0))
        row = QRectF(stripe.right() + pixels * PADDING, top + index * height, plate.width(), height)
        painter.drawText(row, _LEFT, text)
