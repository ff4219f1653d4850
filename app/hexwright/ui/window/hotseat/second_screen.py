"""A second, full-screen window that shows the players their view while the GM keeps theirs."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent, QScreen
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from hexwright.document.document import Document
from hexwright.ui.widgets import basics
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.session import seats
from hexwright_engine.session.seats import GM_SEAT, Seat
from hexwright_engine.text import _

_LINES_OF_TEXT = 36
"""How many would fill the screen: large enough to read from across a room."""


class Mirror(Document):
    """Another document's game through other eyes. It changes nothing, and keeps no copy."""

    def __init__(self, source: Document, viewer: str, parent: QObject) -> None:
        super().__init__(parent)
        self.session, self.image_cache = source.session, source.image_cache
        self.viewer, self.playing = viewer, True
        self._shown = self.state
        self._redraw()
        source.changed.connect(self._follow)
        source.stepped.connect(self.stepped)

    def _follow(self) -> None:
        if self.state is not self._shown:
            self._shown = self.state
            self._announce()

    def apply_change(self, action: Callable[[], object]) -> bool:
        return False


class SecondScreenWindow(QWidget):
    def __init__(self, source: Document, viewer: str) -> None:
        super().__init__()
        self.setWindowTitle(_("Second screen – Hexwright"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.document = Mirror(source, viewer, self)
        from hexwright.ui.canvas.map_view import MapView  # The start page comes up without it.

        self.canvas = MapView(self.document)
        self.canvas.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.canvas.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.title, self.status = basics.label(bold=True), basics.label()
        self._hint = basics.label(quiet=True)
        heading = QHBoxLayout()
        heading.setContentsMargins(16, 6, 16, 6)
        heading.setSpacing(24)
        for label in (self.title, self.status, self._hint):
            label.setMinimumWidth(1)
            heading.addWidget(label, int(label is self.status))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addLayout(heading)
        column.addWidget(self.canvas, 1)
        self.document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view, rules = self.document.view, self.document.session.rules
        result = rules.result(view)
        turn = _("Turn {turn}").format(turn=view.turn)
        now = result.lines[0] if result else rules.phase(view)
        self.title.setText(view.title)
        self.title.setVisible(bool(view.title))
        self.status.setText(" · ".join(filter(None, [turn, now])))
        self._hint.setText(_("{viewer} · Esc closes").format(viewer=Seat(view.viewer).title(view)))
        self.canvas.fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        for label in (self.title, self.status):
            font = label.font()
            font.setPixelSize(max(14, self.height() // _LINES_OF_TEXT))
            label.setFont(font)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()


class SecondScreen(QObject):
    """Opens and closes the one projector that a window can have."""

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.window: SecondScreenWindow | None = None
        document.closed.connect(self.close)
        document.opened.connect(self._follow)

    def _follow(self) -> None:
        """Into a battle and out of it."""
        if viewer := self.viewer:
            self.show(viewer if self._document.state.side(viewer) else PUBLIC)

    @property
    def viewer(self) -> str | None:
        """Whose view is up."""
        up = self.window
        return up.document.viewer if up and up.isVisible() else None

    def viewer_choices(self) -> list[tuple[str, str]]:
        """It stays up when the seat changes, so a player can put up only what is shared."""
        view = self._document.view
        choices = [choice for choice in seats.viewer_choices(view) if choice[0] != GM]
        if self._document.seat == GM_SEAT:
            return choices
        shares = view.viewer in (PUBLIC, *view.player_sides())
        return [choice for choice in choices if shares and choice[0] == PUBLIC]

    def show(self, viewer: str) -> None:
        self.close()
        self.window = SecondScreenWindow(self._document, viewer)
        screen = self._other_screen()
        self.window.setScreen(screen)
        self.window.setGeometry(screen.geometry())
        self.window.showFullScreen()

    def close(self) -> None:
        if self.window:
            self.window.close()
            self.window.deleteLater()
        self.window = None

    def _other_screen(self) -> QScreen:
        own = self._window.screen()
        return next((screen for screen in own.virtualSiblings() if screen is not own), own)
