"""The dark band at the top of a picture, with the game's title, the turn and the reader."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from hexwright.render import fonts
from hexwright.render.strokes import PAPER
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset.names import turn_or_round, turn_title
from hexwright_engine.session.seats import Seat
from hexwright_engine.text import _

HEIGHT = 3.4
"""The band's height, in font sizes."""
_BAND, _SUBTITLE, _PUBLIC_STRIPE, _GM_STRIPE = "#1c2128", "#c9ced6", "#e8a33d", "#e03131"


def turn_text(view: State, after_turn: int) -> str:
    """Return which turn a picture shows, and whose knowledge."""
    turn = turn_title(view, view.turn)
    if after_turn:
        turn = turn_or_round(view, _("After turn {turn}"), _("After round {turn}")).format(
            turn=after_turn
        )
    if view.viewer not in (GM, PUBLIC):
        turn = _("{turn}, as {side} knows it").format(turn=turn, side=view.side_title(view.viewer))
    return turn


def draw_title_band(
    painter: QPainter, view: State, subtitle: str, band: QRectF, margin: float, player: str = ""
) -> None:
    """Draw the band, over a stripe of the reader's colour. A narrow one takes two lines."""
    size = band.height() / HEIGHT
    stripe = QRectF(band.left(), band.bottom() - size * 0.25, band.width(), size * 0.25)
    colour = Seat(view.viewer, player).colour(view)
    painter.fillRect(band, QColor(_BAND))
    painter.fillRect(stripe, QColor(_GM_STRIPE if view.viewer == GM else colour or _PUBLIC_STRIPE))

    def write(text: str, box: QRectF, pixels: float, ink: str, side: Qt.AlignmentFlag) -> None:
        painter.setPen(QColor(ink))
        painter.setFont(fonts.font(pixels, bold=True))
        text = fonts.elided(text, box.width() / round(pixels), bold=True)
        painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | side, text)

    line = band.adjusted(margin, 0, -margin, -stripe.height())
    left, right = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight
    needed = fonts.width(view.title, bold=True) * 1.8 + fonts.width(subtitle, bold=True) * 1.3
    if (needed + 2) * size <= line.width():
        write(view.title, line, size * 1.8, PAPER, left)
        write(subtitle, line, size * 1.3, _SUBTITLE, right)
    else:
        write(view.title, line.adjusted(0, 0, 0, -size * 1.1), size * 1.4, PAPER, left)
        write(subtitle, line.adjusted(0, size * 1.55, 0, 0), size * 0.95, _SUBTITLE, left)
