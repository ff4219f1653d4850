"""The dialog that replays a game's past, and saves it as pictures and animations."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QPixmap, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QLabel,
    QSizePolicy,
    QSlider,
    QVBoxLayout,
    QWidget,
)

from hexwright.document.document import Document
from hexwright.export import animation, picture, picture_settings
from hexwright.export.picture_settings import PictureSettings
from hexwright.ui.dialogs.export.file_names import default_folder, default_stem
from hexwright.ui.dialogs.export.picture_dialog import remembered_width
from hexwright.ui.dialogs.rule_reference import RuleReference
from hexwright.ui.widgets import basics, common_dialogs
from hexwright.ui.widgets.base_dialog import Dialog
from hexwright.ui.widgets.basics import Chooser
from hexwright.ui.widgets.rule_link_list import RuleLinkList
from hexwright_engine.errors import HexwrightError
from hexwright_engine.model.messages import with_rule_names
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset.names import turn_or_round
from hexwright_engine.session import battles, timeline
from hexwright_engine.session.seats import viewer_choices
from hexwright_engine.session.session import Session
from hexwright_engine.session.timeline import Moment
from hexwright_engine.text import _

_SIZE = QSize(1180, 720)
_SIDEBAR_WIDTH = 320
_PACE_MS = 1100


class ReplayDialog(Dialog):
    """A dialog that replays the shown game, one of its battles, or another on the same map."""

    def __init__(
        self, parent: QWidget, document: Document, battle: str = "", other: Session | None = None
    ) -> None:
        super().__init__(QApplication.activeModalWidget() or parent.window())
        self._document, self._view_state, self._battle = document, document.view_state, battle
        shown, viewer = document.editor.session, document.view_state.viewer
        self._session = shown.battles[battle] if battle else other or shown
        view = self._session.view(viewer)
        self.setWindowTitle(view.title if battle else _("Replay the game"))
        self.outcome = ""
        """What was done, for the status bar."""
        self._moments: list[Moment] = []
        self.reference: RuleReference | None = None
        self._play_timer = QTimer(self, interval=_PACE_MS)
        self._play_timer.timeout.connect(self._advance)
        # However fast the slider is dragged, only where it is now gets drawn.
        self._draw_timer = QTimer(self, singleShot=True, interval=0)
        self._draw_timer.timeout.connect(self._draw)
        self.finished.connect(lambda: self._play_timer.stop())

        self.viewer = Chooser(viewer_choices(view) if viewer == GM else ())
        self.viewer.set_key(GM if other else PUBLIC)
        self.viewer.chosen.connect(lambda: self._load())
        self.map = QLabel(alignment=Qt.AlignmentFlag.AlignCenter, wordWrap=True)
        self.map.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.map.setMinimumSize(320, 240)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(5)
        self.slider.setAccessibleName(_("Timeline"))
        self.slider.valueChanged.connect(lambda: self._show())
        self.play = basics.button(
            _("Play back"), lambda: self._set_playing(not self._play_timer.isActive())
        )
        self.play.setDefault(True)
        self.slider.actionTriggered.connect(lambda: self._set_playing(False))
        self.position_label = basics.label(bold=True)
        self.event_list = RuleLinkList()
        self.event_list.setAccessibleName(_("What happened"))
        self.event_list.rule_clicked.connect(self._show_rule)
        self.battle = basics.button(_("Replay this battle…"), self._replay_battle)
        self.span = Chooser(
            [
                ("turn", turn_or_round(view, _("This turn"), _("This round"))),
                ("game", _("The whole game")),
            ]
        )
        self.animation_width = basics.spin_box(
            picture_settings.MIN_WIDTH, picture_settings.DEFAULT_WIDTH, animation.DEFAULT_WIDTH
        )
        self.animation_width.setSingleStep(100)
        self.animation_width.setKeyboardTracking(True)
        self.facts = basics.label(wrap=True, quiet=True)
        self._lay_out(view)
        self.resize(_SIZE.boundedTo(self.screen().availableSize()))
        self._load()
        self.slider.setFocus()

    def _lay_out(self, view: State) -> None:
        controls = basics.row(
            self.play,
            basics.button(
                turn_or_round(view, _("Previous turn"), _("Previous round")),
                lambda: self._jump_to_turn_end(-1),
            ),
            basics.button(
                turn_or_round(view, _("Next turn"), _("Next round")),
                lambda: self._jump_to_turn_end(1),
            ),
            self.slider,
        )
        main = QVBoxLayout()
        main.addWidget(self.map, 1)
        main.addWidget(controls)
        side, seen_by, animation_form = QVBoxLayout(), basics.form(), basics.form()
        if self._view_state.viewer == GM:
            seen_by.addRow(_("As seen by"), self.viewer)
        animation_form.addRow(_("Animate"), self.span)
        animation_form.addRow(_("Width, px"), self.animation_width)
        self.event_list.setMinimumWidth(_SIDEBAR_WIDTH)
        side.addLayout(seen_by)
        side.addWidget(self.position_label)
        side.addWidget(self.event_list, 1)
        side.addWidget(self.battle)
        side.addWidget(basics.button(_("Save this picture…"), self._save_picture))
        side.addSpacing(8)
        side.addLayout(animation_form)
        side.addWidget(basics.button(_("Save the animation…"), self._save_animation))
        side.addWidget(self.facts)
        side.addWidget(basics.row(None, basics.button(_("Close"), self.reject)))
        whole = QHBoxLayout(self)
        whole.addLayout(main, 1)
        whole.addLayout(side)

    @property
    def moment(self) -> Moment:
        """The moment that the slider is at."""
        return self._moments[self.slider.value()]

    def _load(self) -> None:
        session, viewer = self._session, self.viewer.key or self._view_state.viewer
        turn = self.moment.turn if self.slider.value() else 0
        moments = common_dialogs.run_with_progress(
            self,
            _("Going through the game…"),
            lambda progress: timeline.moments(session, viewer, progress),
        )
        # If that was cancelled, there is still the present to show.
        self._moments = moments or [Moment(session.view(viewer), "", [], [])]
        with basics.signals_blocked(self.slider):
            self.slider.setRange(0, len(self._moments) - 1)
            self.slider.setValue(max(0, sum(each.turn <= turn for each in self._moments) - 1))
        self.play.setEnabled(len(self._moments) > 1)
        self.facts.setText(_("This shows every secret.") if viewer == GM else "")
        self._show()

    # Moving through it

    def _set_playing(self, playing: bool) -> None:
        self.play.setText(_("Pause") if playing else _("Play back"))
        if not playing:
            self._play_timer.stop()
            return
        self._play_timer.start()
        if self.slider.value() == self.slider.maximum():
            self.slider.setValue(0)
        else:
            self._advance()

    def _advance(self) -> None:
        self.slider.setValue(self.slider.value() + 1)
        if self.slider.value() == self.slider.maximum():
            self._set_playing(False)

    def _jump_to_turn_end(self, direction: int) -> None:
        """Move to the nearest end of a turn, forwards (1) or backwards (-1)."""
        ends = [0, *{each.turn: index for index, each in enumerate(self._moments)}.values()]
        now = self.slider.value()
        ahead = [end for end in ends if (end - now) * direction > 0]
        self._set_playing(False)
        self.slider.setValue(min(ahead, key=lambda end: abs(end - now), default=now))
        self.slider.setFocus()

    def _show(self) -> None:
        moment = self.moment
        position = turn_or_round(
            self._session.state,
            _("Turn {turn}, moment {number} of {count}"),
            _("Round {turn}, moment {number} of {count}"),
        )
        self.position_label.setText(
            position.format(
                turn=moment.turn, number=self.slider.value() + 1, count=len(self._moments)
            )
        )
        self.event_list.clear()
        lines = list(filter(None, [moment.title, *moment.lines])) or [_("The map changes.")]
        self.event_list.addItems(list(map(with_rule_names, lines)))
        if moment.title:
            font = self.event_list.font()
            font.setBold(True)
            self.event_list.item(0).setFont(font)
        known = battles.battle_visible_to(self._session, moment.battle, self._view_state.viewer)
        self.battle.setVisible(known is not None)
        self._draw_timer.start()

    def _replay_battle(self) -> None:
        self._set_playing(False)
        replay_battle(self, self._document, self.moment.battle)

    def _draw(self) -> None:
        view_state, view, pixel_ratio = self._view_state, self.moment.view, self.devicePixelRatioF()
        available = self.map.size() * pixel_ratio
        try:
            # No legend: its height would make the map jump from one moment to the next.
            settings = PictureSettings(
                available.width(), title=False, legend=False, hidden=view_state.hidden_layers
            )
            layout = picture.lay_out(view, view_state.image_cache, settings)
            excess_height = max(0, layout.height - available.height())
            excess_width = excess_height * layout.map_rect.width() / layout.map_rect.height()
            width = max(picture_settings.MIN_WIDTH, int(available.width() - excess_width))
            image = picture.render(view, view_state.image_cache, replace(settings, width=width))
        except HexwrightError as error:
            self.map.setText(str(error))
            return
        if image.height() > available.height():
            image = image.scaledToHeight(
                available.height(), Qt.TransformationMode.SmoothTransformation
            )
        image.setDevicePixelRatio(pixel_ratio)
        self.map.setPixmap(QPixmap.fromImage(image))

    def _show_rule(self, number: str) -> None:
        """Open a rule reference of its own. The main window's takes no clicks meanwhile."""
        self._set_playing(False)
        self.reference = self.reference or RuleReference(self)
        self.reference.show_rule(number)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw_timer.start()

    # Saving

    def _ask_path(self, title: str, kinds: dict[str, str], *, whole: bool = False) -> Path | None:
        self._set_playing(False)
        stem = default_stem(self._document, self._battle)
        if not whole:
            stem = turn_or_round(
                self._session.state, _("{name} turn {turn}"), _("{name} round {turn}")
            ).format(name=stem, turn=self.moment.turn)
        start = default_folder(self._document) / f"{stem}{next(iter(kinds))}"
        return common_dialogs.ask_save(self, title, start, kinds)

    def _write(
        self, text: str, path: Path, job: Callable[[common_dialogs.Progress], object]
    ) -> None:
        if common_dialogs.run_with_progress(self, text, job) is not None:
            self.outcome = _("Wrote {file}.").format(file=path)
            self.facts.setText(_("Wrote {file}.").format(file=path.name))

    def _save_picture(self) -> None:
        if path := self._ask_path(_("Save the picture"), picture.FORMATS):
            view, image_cache = self.moment.view, self._view_state.image_cache
            settings = PictureSettings(remembered_width(), hidden=self._view_state.hidden_layers)

            def job(progress: common_dialogs.Progress) -> Path:
                picture.render_to_file(view, image_cache, settings, path, progress)
                return path

            self._write(_("Drawing the picture…"), path, job)

    def _save_animation(self) -> None:
        view_state, whole = self._view_state, self.span.key == "game"
        if path := self._ask_path(_("Save the animation"), animation.FORMATS, whole=whole):
            viewer, turn = self.moment.view.viewer, None if whole else self.moment.turn
            settings = PictureSettings(
                self.animation_width.value(), hidden=view_state.hidden_layers
            )

            def job(progress: common_dialogs.Progress) -> animation.Animation:
                stops = animation.timeline_stops(
                    self._session, viewer, turn, lambda _n: progress(0)
                )
                return animation.save(stops, view_state.image_cache, settings, path, progress)

            self._write(_("Drawing the animation…"), path, job)


def replay_battle(parent: QWidget, document: Document, key: str) -> None:
    """Open a replay of one of the campaign's battles."""
    ReplayDialog(parent, document, key).run()
