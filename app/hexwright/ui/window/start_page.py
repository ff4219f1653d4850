"""The start page: work to recover, ways to make a map, samples, and recent games."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtGui import QHideEvent, QPaintEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QVBoxLayout,
    QWidget,
)

import hexwright_maps
from hexwright import user_data
from hexwright.document import recovery
from hexwright.document.recovery import UnsavedWork
from hexwright.render import renderer
from hexwright.render.app_icon import app_icon
from hexwright.render.image_cache import ImageCache
from hexwright.render.render_model import RenderModel
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.basics import plain_tooltip
from hexwright.ui.widgets.flow_layout import FlowLayout
from hexwright.ui.window.sample_tile import PICTURE_SIZE, SampleTile
from hexwright_engine.files.formats import open_game
from hexwright_engine.model.state import PUBLIC
from hexwright_engine.text import _

_MAX_RECENT = 6


class StartPage(QWidget):
    """What a window shows while no game is open. It only emits requests."""

    new_requested = Signal(str)
    """Emitted with the new map's source, as `FileCommands.new_map` takes it."""
    open_requested = Signal()
    file_requested = Signal(Path)
    recovery_requested = Signal(object)
    discard_requested = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._thumbnail_timer = QTimer(self, interval=15)
        self._thumbnail_timer.timeout.connect(self._draw_next_thumbnail)

        starts = (
            (_("New from image…"), "export", partial(self.new_requested.emit, "file")),
            (_("From the clipboard"), "paste", partial(self.new_requested.emit, "clipboard")),
            (_("Generate a land…"), "relief", partial(self.new_requested.emit, "generated")),
            (_("Plain white…"), "blank", partial(self.new_requested.emit, "white")),
            (_("Open…"), "open", self.open_requested.emit),
        )
        self.buttons = [basics.button(text, action, icon) for text, icon, action in starts]
        for button in self.buttons:
            button.setObjectName("start")
            button.setIconSize(QSize(22, 22))

        content = QWidget(maximumWidth=1080)
        column = QVBoxLayout(content)
        self._banners, self._samples, self._recent = QVBoxLayout(), FlowLayout(12), FlowLayout(6)
        self._without_thumbnail = [
            (path, self._sample_button(path)) for path in hexwright_maps.scenarios()
        ]
        logo, picture = QLabel(), QPixmap.fromImage(app_icon(88))
        picture.setDevicePixelRatio(2)
        logo.setPixmap(picture)
        column.addWidget(basics.row(logo, theme.title(_("Hexwright"), 2.4), None))
        column.addWidget(
            basics.label(
                _("Lay a grid on any picture and play on it. Or drop an image or a game here."),
                quiet=True,
            )
        )
        column.addLayout(self._banners)
        starts_row = QHBoxLayout()
        for button in self.buttons:
            starts_row.addWidget(button)
        self._section(column, _("Make a scenario, or open one"), starts_row)
        self._recent_section = self._section(column, _("Recent games"), self._recent)
        self._section(column, _("Play a sample"), self._samples)
        column.addStretch()
        centred = QWidget()
        middle = QHBoxLayout(centred)
        middle.addWidget(content)
        outer = QVBoxLayout(self)
        outer.addWidget(basics.scroll_area(centred))

    @staticmethod
    def _section(column: QVBoxLayout, title: str, content: QLayout) -> QWidget:
        section = QWidget()
        box = QVBoxLayout(section)
        box.setContentsMargins(0, 14, 0, 0)
        box.addWidget(theme.heading(title))
        box.addLayout(content)
        column.addWidget(section)
        return section

    def showEvent(self, event: QShowEvent) -> None:
        self.list_unsaved_work()
        self._list_recent()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._without_thumbnail and self.isVisible():
            self._thumbnail_timer.start()  # One at a time, and only once the window is up.

    def hideEvent(self, event: QHideEvent) -> None:
        self._thumbnail_timer.stop()

    def _sample_button(self, path: Path) -> SampleTile:
        button = SampleTile()
        button.setObjectName(path.stem)
        button.clicked.connect(lambda: self.file_requested.emit(path))
        self._samples.addWidget(button)
        return button

    def _draw_next_thumbnail(self) -> None:
        if not self._without_thumbnail:
            self._thumbnail_timer.stop()
            return
        if QApplication.activeModalWidget():  # A game may be opening, which comes first.
            return
        path, button = self._without_thumbnail.pop(0)
        session = open_game(path)
        model = RenderModel(session.view(PUBLIC), ImageCache(session.assets))
        picture = renderer.thumbnail(model, 2 * PICTURE_SIZE.width(), 2 * PICTURE_SIZE.width())
        button.show_sample(picture, _(session.state.title), _(session.rules.name))

    def _list_recent(self) -> None:
        basics.clear_layout(self._recent)
        paths = [path for path in user_data.recent_files() if path.exists()][:_MAX_RECENT]
        for path in paths:
            button = basics.button(path.name, partial(self.file_requested.emit, path), "open")
            button.setToolTip(plain_tooltip(str(path)))
            self._recent.addWidget(button)
        self._recent_section.setVisible(bool(paths))

    def list_unsaved_work(self) -> None:
        """Show a banner for each unsaved game that a crash has left."""
        basics.clear_layout(self._banners)
        for work in recovery.find_unsaved_work():
            self._banners.addWidget(self._banner(work))

    def _banner(self, work: UnsavedWork) -> QFrame:
        banner = theme.with_role(QFrame(), "banner")
        line = QHBoxLayout(banner)
        line.addWidget(basics.label(work.description, wrap=True, bold=True), 1)
        if work.recovered:
            line.addWidget(basics.button(_("Recover"), lambda: self.recovery_requested.emit(work)))
        line.addWidget(basics.button(_("Discard…"), lambda: self.discard_requested.emit(work)))
        return banner
