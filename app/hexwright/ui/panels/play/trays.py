"""The Trays panel: the turn track, the charts, and the counters that are off the map."""

from functools import partial

from PySide6.QtCore import QPoint, Signal
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.panels.base import Panel
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.chart_window import ChartWindow
from hexwright.ui.widgets.counter_grid import CounterGrid
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright_engine.model.play_aids import CHARTS, TurnBox, charts_of, trays_of
from hexwright_engine.model.state import ELIMINATED, tray_name
from hexwright_engine.text import N_, _

_SIDE, _MAX_CHART_NAME_WIDTH = 50, 220
_TURNS_BEHIND, _TURNS_SHOWN = 5, 30


class TraysPanel(Panel):
    """Shows what lies beside the map. A counter is dragged from its tray to a cell."""

    id, title = "trays", N_("Trays")

    picked = Signal()
    """Emitted when a counter has been selected here."""
    dropped = Signal(object)
    """Emitted with the cell to which the selected counters have been dragged."""

    def __init__(self, canvas: MapView) -> None:
        self._canvas = canvas
        super().__init__(canvas.view_state)

    @property
    def is_available(self) -> bool:
        view = self.view_state.view
        has_any = CHARTS.key in view.tables or any(unit.tray for unit in view.units.values())
        return has_any or self.client.features().has_stacks

    def build(self) -> None:
        column = basics.scrolling_column(self.box)
        self._track, self._charts, self._trays = QVBoxLayout(), QVBoxLayout(), QVBoxLayout()
        for part in (self._trays, self._track, self._charts):
            column.addLayout(part)
        self.grids: dict[str, CounterGrid] = {}
        self._put_buttons: dict[str, QWidget] = {}
        self._shown: object = None
        self.view_state.selection_changed.connect(self._show_put_buttons)

    def refresh(self) -> None:
        view, track = self.view_state.view, self.client.turn_track()
        trays = trays_of(view)
        trays.setdefault(ELIMINATED, [])
        charts = view.tables.get(CHARTS.key, {})
        if (
            shown := (track, view.turn, charts, list(trays), self.view_state.playing)
        ) != self._shown:
            self._shown = shown
            self._show_track(track, view.turn)
            self._show_charts()
            self._show_trays(list(trays))
        for key, units in trays.items():
            units.sort(key=lambda unit: unit.side)
            self.grids[key].set_units([unit.id for unit in units])
        self._show_put_buttons()

    def _show_track(self, track: tuple[TurnBox, ...], turn: int) -> None:
        basics.clear_layout(self._track)
        if not track:
            return
        self._track.addWidget(theme.heading(_("Turn track")))
        first = max(0, min(turn - 1 - _TURNS_BEHIND, len(track) - _TURNS_SHOWN))
        boxes = track[first : first + _TURNS_SHOWN]
        self._track.addWidget(flow_row(*(_turn_label(box, turn) for box in boxes)))
        for box in (box for box in boxes if box.notes and box.turn >= turn):
            text = _("Turn {turn}: {notes}").format(turn=box.turn, notes="; ".join(box.notes))
            self._track.addWidget(basics.label(text, wrap=True, quiet=box.turn > turn))

    def _show_charts(self) -> None:
        basics.clear_layout(self._charts)
        view = self.view_state.view
        rows = [self.chart_button(name, picture) for name, picture in charts_of(view)]
        if rows:
            self._charts.addWidget(theme.heading(_("Charts")))
            self._charts.addWidget(flow_row(*rows))

    def chart_button(self, name: str, picture: str) -> QWidget:
        """Return the button that opens a chart."""
        text = basics.elided(self, name, _MAX_CHART_NAME_WIDTH)
        return basics.button(text, partial(self._open_chart, name, picture))

    def _open_chart(self, name: str, picture: str) -> None:
        ChartWindow(self.window(), name, self.view_state.image_cache.levels(picture)[0]).show()

    def _show_trays(self, keys: list[str]) -> None:
        basics.clear_layout(self._trays)
        self.grids, self._put_buttons = {}, {}
        for key in keys:
            self.grids[key] = grid = CounterGrid(self.view_state, _SIDE)
            grid.setAccessibleName(tray_name(key))
            grid.picked.connect(self.picked)
            grid.dropped.connect(self._drop)
            grid.menu_requested.connect(self._canvas.show_unit_menu)
            self._put_buttons[key] = basics.text_button(_("Put here"), partial(self.put_in, key))
            self._put_buttons[key].setToolTip(_("Put the selected counters in this tray"))
            title = basics.label(tray_name(key), bold=True, wrap=True)
            head = basics.row(title, None, self._put_buttons[key], *self.tray_buttons(key))
            self._trays.addWidget(theme.Card(head, grid))

    def tray_buttons(self, tray: str) -> list[QWidget]:
        """Return any further buttons for a tray's heading."""
        return []

    def _show_put_buttons(self) -> None:
        for tray, button in self._put_buttons.items():
            button.setVisible(self.can_put_in(tray))

    def selected_outside(self, tray: str) -> list[str]:
        """Return the selected units that are not in this tray."""
        units = self.view_state.view.units
        return sorted(name for name in self.view_state.selection.units if units[name].tray != tray)

    def can_put_in(self, tray: str) -> bool:
        order = self.client.tray_order(self.selected_outside(tray), tray)
        return order is not None and not self.client.refusal(order)

    def put_in(self, tray: str) -> None:
        """Take the selected counters off the map, or out of another tray."""
        if order := self.client.tray_order(self.selected_outside(tray), tray):
            self.view_state.give_order(order)

    def _drop(self, _unit: str, position: QPoint) -> None:
        if cell := self._canvas.cell_on_screen(position):
            self.dropped.emit(cell)


def _turn_label(box: TurnBox, turn: int) -> QLabel:
    label = basics.label(
        f"{box.turn} {box.name}".strip(), bold=box.turn == turn, quiet=box.turn < turn
    )
    label.setToolTip(basics.plain_tooltip("\n".join(box.notes)) if box.notes else "")
    label.setMargin(3)
    return theme.with_role(label, "banner" if box.turn == turn else "card")
