"""The full-screen window that shows the players their view while the GM keeps their own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from hexwright.document.view_state import ViewState
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.widgets import basics
from hexwright_engine.model.messages import with_rule_names
from hexwright_engine.ruleset.names import turn_title
from hexwright_engine.session.seats import Seat
from hexwright_engine.text import _

_LINES_OF_TEXT = 36
"""How many lines would fill the screen. So few can be read from across a room."""


class SecondScreenWindow(QWidget):
    """A map that takes no input, under the game's title and turn. It owns its view state."""

    def __init__(self, view_state: ViewState) -> None:
        super().__init__()
        self.setWindowTitle(_("Second screen – Hexwright"))
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.view_state = view_state
        view_state.setParent(self)
        self.canvas = MapView(view_state)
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
        view_state.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        view, status = self.view_state.view, self.view_state.client.status()
        turn = turn_title(view, view.turn)
        phase = with_rule_names(status.result.lines[0]) if status.result else status.phase
        self.title.setText(view.title)
        self.title.setVisible(bool(view.title))
        self.status.setText(" · ".join(filter(None, [turn, phase])))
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
