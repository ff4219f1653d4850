"""The dialog that has bots play the open game many times, and shows the results as they come in."""

import time
from collections import Counter

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.document import Document
from hexwright.export import simulation_report
from hexwright.render.render_model import RenderModel
from hexwright.simulation_defaults import DEFAULT_GAMES, DEFAULT_SEED, MAX_GAMES
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.dialogs.export.file_names import default_folder, default_stem
from hexwright.ui.dialogs.replay import ReplayDialog
from hexwright.ui.dialogs.simulation.charts import GameList, LengthChart, Rate, RateTable
from hexwright.ui.dialogs.simulation.heat_map import HeatMap
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.errors import HexwrightError
from hexwright_engine.files import formats
from hexwright_engine.model.state import GM
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.session import autoplay
from hexwright_engine.session.session import Session
from hexwright_engine.simulation import games
from hexwright_engine.simulation.batch import Batch
from hexwright_engine.simulation.summary import Summary, units_at_risk
from hexwright_engine.text import _

_SIZE = QSize(1280, 760)
_SIDEBAR_WIDTH = 440
_COLLECT_MS = 10
_REDRAW_SECONDS = 0.25
_MAX_SIDES_SHOWN = 8
_NEUTRAL = "#868e96"


def show_simulation(canvas: MapView, document: Document) -> None:
    """Open the dialog. Only the GM may, since a simulation shows every secret."""
    if document.view_state.viewer != GM:
        message = _("A simulation shows every secret. Switch to Edit or to the GM's view first.")
        canvas.notice.show_message(message)
        return
    document.editor.commit_pending_edit()
    SimulationDialog(canvas, document).run()


class SimulationDialog(Dialog):
    """A dialog that runs a batch of bot games, and shows wins, lengths, survival and losses."""

    def __init__(self, parent: QWidget, document: Document) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(_("Simulate"))
        self._document = document
        session = self._document.editor.session
        self._positions = {"start": games.starting_state(session), "now": session.state}
        self._batch: Batch | None = None
        self.summary: Summary | None = None
        self._next_redraw = 0.0
        self._poll_timer = QTimer(self, interval=_COLLECT_MS)
        self._poll_timer.timeout.connect(self._collect)
        self.finished.connect(lambda: self._stop())

        origins = [("start", _("The start"))]
        has_begun = self._positions["start"] is not session.state
        if has_begun and not session.rules.result(session.state):
            origins.insert(0, ("now", _("The present position")))
        self.origin = Chooser(origins)
        self.origin.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.origin.chosen.connect(lambda: self._clear())
        self.count = basics.spin_box(1, MAX_GAMES, DEFAULT_GAMES)
        self.count.setSingleStep(100)
        self.seed = basics.spin_box(0, 2**31 - 1, DEFAULT_SEED)
        self.seed.setToolTip(_("The same seed gives the same games."))
        self.start_button = basics.button(_("Simulate"), self._start_or_stop)
        self.start_button.setDefault(True)
        self.progress = QProgressBar(textVisible=False)
        self.status = basics.label(wrap=True)
        self.heat_map = HeatMap(self._render_model())
        self.losses_filter = Chooser()
        self.losses_filter.setSizeAdjustPolicy(Chooser.SizeAdjustPolicy.AdjustToContents)
        self.losses_filter.chosen.connect(lambda: self._show_deaths())
        self.wins = RateTable(_("Side"), _("Wins"))
        self.length_label, self.length_chart = basics.label(wrap=True), LengthChart()
        self.survival = RateTable(_("Unit"), _("Survives"))
        self.survival.itemSelectionChanged.connect(self._show_selected_unit)
        self.games = GameList()
        self.games.itemActivated.connect(lambda: self._replay())
        self.replay = basics.button(_("Replay this game…"), self._replay)
        self.save = basics.button(_("Save this game…"), self._save)
        self.tabs = QTabWidget()
        self._lay_out()
        self.resize(_SIZE.boundedTo(self.screen().availableSize()))
        self._clear()

    def _lay_out(self) -> None:
        controls = QHBoxLayout()
        fields = {_("Play from"): self.origin, _("Games"): self.count, _("Seed"): self.seed}
        for text, field in fields.items():
            field.setAccessibleName(text)
            controls.addWidget(basics.label(text))
            controls.addWidget(field)
            controls.addSpacing(8)
        controls.addWidget(self.start_button)
        controls.addWidget(self.progress, 1)
        self.losses_filter.setAccessibleName(_("Show the losses of"))
        board = QVBoxLayout()
        board.addWidget(basics.row(basics.label(_("Show the losses of")), self.losses_filter, None))
        board.addWidget(self.heat_map, 1)
        played = QWidget()
        column = QVBoxLayout(played)
        column.addWidget(self.games)
        column.addWidget(basics.row(self.replay, self.save, None))
        self.tabs.addTab(self.survival, _("Survival"))
        self.tabs.addTab(played, _("Games"))
        side = QWidget()
        side.setFixedWidth(_SIDEBAR_WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        caveat = _(
            "In brackets: the 95% confidence interval. People may play better or worse than bots."
        )
        for part in (self.wins, basics.label(caveat, wrap=True, quiet=True), self.length_label):
            column.addWidget(part)
        column.addWidget(self.length_chart)
        column.addWidget(self.tabs, 1)
        results, foot = QHBoxLayout(), QHBoxLayout()
        results.addLayout(board, 1)
        results.addWidget(side)
        foot.addWidget(self.status, 1)
        foot.addWidget(basics.button(_("Close"), self.reject))
        outer = QVBoxLayout(self)
        outer.addLayout(controls)
        outer.addLayout(results, 1)
        outer.addLayout(foot)

    def _render_model(self) -> RenderModel:
        return RenderModel(
            self._positions[self.origin.key],
            self._document.view_state.image_cache,
            frozenset({"paths"}),
        )

    # Running

    @property
    def is_running(self) -> bool:
        return self._poll_timer.isActive()

    def _start_or_stop(self) -> None:
        if self.is_running:
            self._stop()
            return
        self._clear()
        for field in (self.count, self.seed):
            field.interpretText()
        try:
            position = self._positions[self.origin.key]
            self._batch = Batch(position, self.count.value(), self.seed.value())
        except HexwrightError as error:
            self.status.setText(str(error))
            return
        self.progress.setMaximum(self._batch.count)
        self._poll_timer.start()
        self._refresh()

    def _collect(self) -> None:
        assert self._batch
        try:
            self._batch.collect()
        except HexwrightError as error:
            self._stop()
            self.status.setText(str(error))
            return
        if self._batch.is_done:
            self._stop()
        elif (now := time.monotonic()) >= self._next_redraw:
            self._refresh()
            # Counting very many games takes a while, and must leave the window most of its time.
            self._next_redraw = now + max(_REDRAW_SECONDS, 10 * (time.monotonic() - now))

    def _stop(self) -> None:
        self._poll_timer.stop()
        if self._batch:
            self._batch.close()
            self._refresh()

    # Showing

    def _clear(self) -> None:
        position = self._positions[self.origin.key]
        self._batch = self.summary = None
        self.heat_map.show_board(self._render_model())
        self.losses_filter.set_choices(
            [
                ("", _("All sides")),
                *((f"side {side.id}", side.title) for side in position.sides),
                *((f"unit {u.id}", unit_name(position, u.id)) for u in units_at_risk(position)),
            ]
        )
        self.wins.set_visible_rows(min(len(position.sides), _MAX_SIDES_SHOWN) + 1)
        self.wins.show_rates([])
        self.survival.show_rates([])
        self.games.clear()
        self.length_label.clear()
        self.length_chart.show_turns([])
        self.progress.reset()
        self.status.setText(_("Bots will play every side. Your game is not changed."))
        self._show_deaths()
        self._refresh()

    def _refresh(self) -> None:
        batch = self._batch
        self.start_button.setText(_("Stop") if self.is_running else _("Simulate"))
        for field in (self.origin, self.count, self.seed):
            field.setEnabled(not self.is_running)
        for button in (self.replay, self.save):
            button.setEnabled(bool(batch and batch.games))
        if batch is None:
            return
        if len(batch.games) > (len(self.summary.games) if self.summary else 0):
            self.summary = Summary(batch.position, batch.games)
            self._show_summary(self.summary)
        self.progress.setValue(len(batch.games))
        sentences = [simulation_report.describe_progress(len(batch.games), batch.count)]
        if self.summary:
            sentences.append(simulation_report.describe_unfinished(self.summary))
            sentences.append("" if self.summary.deaths() else _("No unit was lost."))
        self.status.setText(" ".join(filter(None, sentences)))

    def _show_summary(self, summary: Summary) -> None:
        position, colour = summary.position, summary.position.side_colour
        wins = [Rate(position.side_title(s), colour(s), won) for s, won in summary.wins.items()]
        self.wins.show_rates([*wins, Rate(_("Draws"), _NEUTRAL, summary.draws)])
        self.survival.show_rates(
            [
                Rate(
                    unit_name(position, name),
                    colour(position.units[name].side),
                    share,
                )
                for name, share in summary.survival.items()
            ]
        )
        self.length_label.setText(simulation_report.describe_length(summary))
        self.length_chart.show_turns(summary.turns)
        self.games.add_new(position, summary.games)
        self._show_deaths()

    def _show_deaths(self) -> None:
        kind, _space, name = self.losses_filter.key.partition(" ")
        side, unit = ("", name) if kind == "unit" else (name, "")
        self.heat_map.show_deaths(self.summary.deaths(side, unit) if self.summary else Counter())

    def _show_selected_unit(self) -> None:
        if self.summary and (rows := self.survival.selectedIndexes()):
            self.losses_filter.set_key(f"unit {list(self.summary.survival)[rows[0].row()]}")
            self._show_deaths()

    # One of the games

    def _play_again(self) -> Session | None:
        """Return the selected game, played again from its seed, or None if cancelled."""
        batch, number = self._batch, self.games.selected_number
        if batch is None or number is None:
            return None
        session = games.set_up(batch.position, batch.seed, number)
        session.assets = dict(self._document.editor.session.assets)
        turns = batch.games[number - 1].turns

        def job(progress: common_dialogs.Progress) -> Session:
            for step in autoplay.play_out(session):
                progress(step.turn / (turns + 1))
            return session

        return common_dialogs.run_with_progress(self, _("Going through the game…"), job)

    def _replay(self) -> None:
        number = self.games.selected_number
        if session := self._play_again():
            dialog = ReplayDialog(self, self._document, other=session)
            dialog.setWindowTitle(_("Simulated game {number}").format(number=number))
            dialog.run()

    def _save(self) -> None:
        stem = default_stem(self._document)
        name = _("{name} game {number}").format(name=stem, number=self.games.selected_number)
        start = default_folder(self._document) / f"{name}.hexw"
        kinds = {".hexw": _("Game, with images and history")}
        path = common_dialogs.ask_save(self, _("Save the game"), start, kinds)
        if path and (session := self._play_again()):
            try:
                formats.save_game(session, path)
            except HexwrightError as error:
                common_dialogs.show_error(self, error)
            else:
                self.status.setText(_("Wrote {file}.").format(file=path.name))
