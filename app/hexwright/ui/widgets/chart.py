"""The line chart of an overview."""

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QWidget

from hexwright.render.strokes import pen, tint
from hexwright.ui.widgets import basics
from hexwright_engine.model.overviews import Chart
from hexwright_engine.text import _

_LEGEND_WIDTH = 84
"""The room at the right for each line's name, so that colour is not the only signal."""
_SCALE_WIDTH = 30
"""The room at the left for the values."""
_Align = Qt.AlignmentFlag


class ChartView(QWidget):
    """A widget that draws a line for each side over the turns."""

    def __init__(self, chart: Chart) -> None:
        super().__init__()
        self.chart = chart
        self.setAccessibleName(chart.title)
        self._line_height = self.fontMetrics().height()
        self.setFixedHeight(self._line_height * (max(6, len(chart.series)) + 3))

    def paintEvent(self, event: QPaintEvent) -> None:
        series, line_height = [each for each in self.chart.series if each.points], self._line_height
        points = [point for each in series for point in each.points] or [(0, 0)]
        first, last = min(turn for turn, _v in points), max(turn for turn, _v in points)
        top = max(1, *(value for _turn, value in points))
        plot = QRectF(
            _SCALE_WIDTH,
            1.8 * line_height,
            self.width() - _SCALE_WIDTH - _LEGEND_WIDTH,
            self.height() - 3 * line_height,
        )

        def position(turn: int, value: int) -> QPointF:
            across = (turn - first) / max(1, last - first)
            return QPointF(
                plot.left() + across * plot.width(), plot.bottom() - value / top * plot.height()
            )

        painter, ink = QPainter(self), self.palette().windowText().color()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(ink)
        painter.drawText(QRectF(0, 0, self.width(), line_height), self.chart.title)
        painter.setPen(tint(ink, 0.6))
        for value in (0, top):
            y = position(first, value).y()
            painter.drawText(
                QRectF(0, y - line_height / 2, _SCALE_WIDTH - 4, line_height),
                _Align.AlignRight,
                str(value),
            )
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
        under = QRectF(plot.left(), plot.bottom() + 2, plot.width(), line_height)
        start = _("turn {turn}").format(turn=first) if first else _("start")
        painter.drawText(under, _Align.AlignLeft, start)
        if last > first:
            painter.drawText(under, _Align.AlignRight, _("turn {turn}").format(turn=last))

        # Each name stands by its line's end, but is pushed aside where it would cover another.
        lowest = self.height() - line_height / 2
        for each in sorted(series, key=lambda each: each.points[-1][1]):
            polyline = QPolygonF([position(*point) for point in each.points])
            painter.setPen(pen(each.colour, 2))
            painter.setBrush(QColor(each.colour))
            painter.drawPolyline(polyline)
            painter.drawEllipse(polyline.last(), 2.5, 2.5)
            above = sum(other.points[-1][1] > each.points[-1][1] for other in series)
            y = min(lowest, max(polyline.last().y(), plot.top() + (above - 1) * line_height))
            lowest = y - line_height
            painter.drawEllipse(QPointF(plot.right() + 10, y), 2.5, 2.5)
            painter.setPen(ink)
            name = basics.elided(self, each.name, _LEGEND_WIDTH - 18)
            painter.drawText(
                QRectF(plot.right() + 17, y - line_height / 2, _LEGEND_WIDTH, line_height), name
            )
