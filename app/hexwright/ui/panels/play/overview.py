"""One of the rule set's own pages: a list with things to do, a table, and charts."""

import html
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QWidget

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.base import Panel
from hexwright.ui.panels.gm import battle_actions
from hexwright.ui.widgets import basics, order_choices
from hexwright.ui.widgets.chart import ChartView
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright.ui.widgets.icons import swatch
from hexwright.ui.widgets.message_label import messages_label
from hexwright_engine.model.overviews import Overview, OverviewRow
from hexwright_engine.text import _


class OverviewPanel(Panel):
    id, title, in_edit = "page", "", False

    def __init__(self, canvas: MapView, place: int) -> None:
        self._canvas, self._place = canvas, place
        super().__init__(canvas.document)

    @property
    def is_available(self) -> bool:
        return self._place < len(self.document.session.rules.pages)

    @property
    def name(self) -> str:
        return _(list(self.document.session.rules.pages.values())[self._place])

    def _page(self) -> Overview:
        rules = self.document.session.rules
        return rules.page(self.document.view, list(rules.pages)[self._place])

    def is_urgent(self) -> bool:
        rules = self.document.session.rules
        return rules.is_urgent(self.document.view, list(rules.pages)[self._place])

    def build(self) -> None:
        self._column = basics.scrolling_column(self.box)

    def refresh(self) -> None:
        basics.clear_layout(self._column)
        if not self.is_available:
            return
        page = self._page()
        if page.table:
            self._column.addWidget(_table(page.table))
        for row in page.rows:
            self._add(row)
        for chart in page.charts:
            self._column.addWidget(ChartView(chart))
        for widget in (
            battle_actions.finished_battle_widgets(self._canvas) if page.lists_battles else ()
        ):
            self._column.addWidget(widget)

    def _add(self, row: OverviewRow) -> None:
        if row.heading:
            parts: list[QWidget] = [basics.label(row.heading, bold=True, wrap=True)]
            if row.colour:
                parts.insert(0, patch := QLabel())
                patch.setPixmap(swatch(row.colour).pixmap(14, 14))
                patch.setFixedWidth(16)
            if row.cell:
                show = partial(self._canvas.centre_on, row.cell)
                parts.append(basics.icon_button("fit", _("Show it on the map"), show))
            self._column.addWidget(basics.row(*parts))
        if row.messages:
            self._column.addWidget(messages_label(self.document, row.messages))
        if row.engagement:
            for widget in battle_actions.waiting_battle_widgets(self._canvas, row):
                self._column.addWidget(widget)
        elif row.choices:
            buttons = order_choices.buttons(self, self.document, row.choices)
            self._column.addWidget(
                flow_row(*buttons) if buttons[1:] else basics.row(*buttons, None)
            )


def _table(rows: tuple[tuple[str, ...], ...]) -> QLabel:
    def line(cells: tuple[str, ...], tag: str) -> str:
        aligned = zip(cells, ["left"] + ["right"] * len(cells), strict=False)
        return "".join(f'<{tag} align="{way}">{html.escape(text)}</{tag}>' for text, way in aligned)

    lines = (line(cells, "td" if place else "th") for place, cells in enumerate(rows))
    body = "".join(f"<tr>{each}</tr>" for each in lines)
    text = f'<table width="100%" cellspacing="0" cellpadding="2">{body}</table>'
    return QLabel(text, textFormat=Qt.TextFormat.RichText, wordWrap=True)
