"""The panel that shows one of a rule set's overviews."""

import html
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Protocol

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.chart import ChartView
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright.ui.widgets.icons import swatch
from hexwright.ui.widgets.keyed_layout import KeyedLayout, Part
from hexwright_engine.model.overviews import Chart, Overview, OverviewRow
from hexwright_engine.text import _


class BattleWidgets(Protocol):
    """What an overview needs in order to list battles, which are games of their own."""

    def for_waiting_battle(self, row: OverviewRow) -> Iterable[QWidget]:
        """Return the status and the buttons of the battle that a row describes."""

    def for_finished_battles(self) -> Iterable[QWidget]:
        """Return the list of the battles whose results are in."""


class OverviewPanel(Panel):
    """Shows the overview with this index: a table, rows with things to do, and charts."""

    id, title, in_edit = "overview", "", False

    def __init__(self, canvas: MapView, index: int, battles: BattleWidgets) -> None:
        self._canvas, self._index, self._battles = canvas, index, battles
        super().__init__(canvas.view_state)

    @property
    def is_available(self) -> bool:
        return self._index < len(self.client.features().overviews)

    @property
    def name(self) -> str:
        """The overview's title, for its tab."""
        return self.client.features().overviews[self._index][1]

    @property
    def _key(self) -> str:
        return self.client.features().overviews[self._index][0]

    def is_urgent(self) -> bool:
        """Return whether it holds something that the game waits for from the viewer."""
        return self.client.is_overview_urgent(self._key)

    def build(self) -> None:
        self._cards, self._finished_battles = KeyedLayout(), QVBoxLayout()
        column = basics.scrolling_column(self.box)
        column.setSpacing(theme.GAP)
        column.addLayout(self._cards)
        column.addLayout(self._finished_battles)

    def refresh(self) -> None:
        overview = self.client.overview(self._key) if self.is_available else None
        self._cards.set_parts(self._parts(overview) if overview else ())
        basics.clear_layout(self._finished_battles)
        if overview and overview.lists_battles:
            for widget in self._battles.for_finished_battles():
                self._finished_battles.addWidget(widget)

    def _parts(self, overview: Overview) -> Iterator[Part]:
        if overview.table:
            yield overview.table, lambda: theme.Card(_table(overview.table))
        groups: list[list[OverviewRow]] = []
        for row in overview.rows:
            if row.heading or not groups:  # Rows with no heading belong to the one above.
                groups.append([])
            groups[-1].append(row)
        for rows in groups:
            # A battle's buttons depend on more than its row, so they are never kept.
            has_battle = any(row.engagement for row in rows)
            yield object() if has_battle else rows, partial(self._card, rows)
        for chart in overview.charts:
            yield chart, partial(_chart_card, chart)

    def _card(self, rows: list[OverviewRow]) -> QWidget:
        card = theme.Card()
        card.column.setSpacing(3)
        for row in rows:
            self._add(row, card.column)
        return card

    def _add(self, row: OverviewRow, column: QVBoxLayout) -> None:
        if row.heading:
            parts: list[QWidget] = [basics.label(row.heading, bold=True, wrap=True)]
            if row.colour:
                parts.insert(0, patch := QLabel())
                patch.setPixmap(swatch(row.colour).pixmap(14, 14))
                patch.setFixedWidth(16)
            if row.cell:
                show = partial(self._canvas.centre_on, row.cell)
                parts.append(basics.icon_button("fit", _("Show it on the map"), show))
            column.addWidget(basics.row(*parts))
        if row.messages:
            column.addWidget(self.messages_label(row.messages))
        if row.engagement:
            for widget in self._battles.for_waiting_battle(row):
                column.addWidget(widget)
        elif row.choices:
            buttons = self._canvas.choices.buttons(row.choices)
            column.addWidget(flow_row(*buttons) if buttons[1:] else basics.row(*buttons, None))


def _chart_card(chart: Chart) -> QWidget:
    return theme.Card(ChartView(chart))


def _table(rows: tuple[tuple[str, ...], ...]) -> QLabel:
    def line(cells: tuple[str, ...], tag: str) -> str:
        aligned = zip(cells, ["left"] + ["right"] * len(cells), strict=False)
        return "".join(f'<{tag} align="{way}">{html.escape(text)}</{tag}>' for text, way in aligned)

    lines = (line(cells, "td" if index else "th") for index, cells in enumerate(rows))
    body = "".join(f"<tr>{each}</tr>" for each in lines)
    text = f'<table width="100%" cellspacing="0" cellpadding="2">{body}</table>'
    return QLabel(text, textFormat=Qt.TextFormat.RichText, wordWrap=True)
