"""A simulation's lists and charts: rates as bars, lengths as columns, and the games."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
    QWidget,
)

from hexwright.export import simulation_report
from hexwright.render.strokes import pen, tint
from hexwright.ui.widgets.basics import plain_tooltip
from hexwright_engine.model.state import State
from hexwright_engine.simulation.games import SimulatedGame
from hexwright_engine.simulation.summary import Share
from hexwright_engine.text import _, ngettext

_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_BAR_WIDTH = 110


class Rate(NamedTuple):
    """One row of a RateTable."""

    name: str
    colour: str
    share: Share


class _BarDelegate(QStyledItemDelegate):
    """A painter of a rate as a bar, with a whisker for its confidence interval."""

    def __init__(self, table: "RateTable") -> None:
        super().__init__(table)
        self._table = table

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        rate, ink = self._table.rates[index.row()], self._table.palette().text().color()
        box = QRectF(self._table.visualRect(index)).adjusted(4, 3, -4, -3)
        low, high = (box.left() + end * box.width() for end in rate.share.interval)
        painter.save()
        painter.fillRect(box, self._table.palette().base())
        painter.fillRect(box, tint(ink, 0.08))
        painter.fillRect(
            box.adjusted(0, 0, (rate.share.rate - 1) * box.width(), 0), tint(rate.colour, 0.75)
        )
        painter.setPen(pen(ink, 1))
        middle = box.center().y()
        painter.drawLine(QLineF(low, middle, high, middle))
        for end in (low, high):
            painter.drawLine(QLineF(end, middle - 3, end, middle + 3))
        painter.restore()


class _ResultList(QTreeWidget):
    """A flat table in which the column `widest` takes the spare room."""

    def __init__(self, name: str, titles: list[str], widest: int) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAccessibleName(name)
        self.setHeaderLabels(titles)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(widest, QHeaderView.ResizeMode.Stretch)


class RateTable(_ResultList):
    """A table of named rates, each as a percentage and a bar."""

    def __init__(self, name_title: str, rate_title: str) -> None:
        super().__init__(rate_title, [name_title, rate_title, ""], widest=0)
        self.rates: list[Rate] = []
        self.setItemDelegateForColumn(2, _BarDelegate(self))
        self.header().setSectionResizeMode(2, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(2, _BAR_WIDTH)

    def show_rates(self, rates: list[Rate]) -> None:
        if len(rates) != len(self.rates):
            self.clear()
        self.rates = rates
        for row, rate in enumerate(rates):
            item = self.topLevelItem(row) or QTreeWidgetItem(self)
            item.setText(0, rate.name)
            item.setToolTip(0, plain_tooltip(rate.name))
            item.setText(1, simulation_report.format_share(rate.share))
            count = ngettext(
                "In {times} of {games} game", "In {times} of {games} games", rate.share.of
            )
            item.setToolTip(1, count.format(times=rate.share.times, games=rate.share.of))
        self.viewport().update()

    def set_visible_rows(self, rows: int) -> None:
        line = self.fontMetrics().height() + 2
        self.setFixedHeight(self.header().sizeHint().height() + rows * line + 8)


class GameList(_ResultList):
    """A sortable list of the simulated games."""

    def __init__(self) -> None:
        titles = [_("Game"), _("Winner"), _("Last turn"), _("Units lost")]
        super().__init__(_("Games"), titles, widest=1)
        self.sortByColumn(0, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)

    def add_new(self, position: State, games: Sequence[SimulatedGame]) -> None:
        """Add a row for each of the games that is not listed yet."""
        items = []
        for game in games[self.topLevelItemCount() :]:
            items.append(item := QTreeWidgetItem())
            cells = (
                game.number,
                simulation_report.describe_outcome(position, game),
                game.turns,
                len(game.casualties),
            )
            for column, value in enumerate(cells):
                item.setData(column, _Role.DisplayRole, value)  # Numbers sort as numbers.
        self.addTopLevelItems(items)
        if items and self.currentItem() is None:
            self.setCurrentItem(items[0])

    @property
    def selected_number(self) -> int | None:
        item = self.currentItem()
        return item.data(0, _Role.DisplayRole) if item else None


class LengthChart(QWidget):
    """A column chart of how many games ended in each turn."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(_("Game length"))
        self.setFixedHeight(4 * self.fontMetrics().height())
        self._games: Counter[int] = Counter()

    def show_turns(self, turns: list[int]) -> None:
        self._games = Counter(turns)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._games:
            return
        painter, line = QPainter(self), self.fontMetrics().height()
        turns, tallest = range(min(self._games), max(self._games) + 1), max(self._games.values())
        width, floor = min(48, self.width() / len(turns)), self.height() - line
        label_width = self.fontMetrics().horizontalAdvance(f" {turns[-1]} ")
        every = int(label_width // width) + 1
        for index, turn in enumerate(turns):
            height = math.ceil(floor * self._games[turn] / tallest)
            column = QRectF(index * width, floor - height, max(1, width - 2), height)
            painter.fillRect(column, self.palette().highlight())
            if index % every == 0:
                under = QRectF(column.left(), floor, max(label_width, column.width()), line)
                painter.drawText(under, _Align.AlignCenter, str(turn))
