"""The curtain, which hides the game while one person gets up and the next sits down."""

from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QGridLayout,
    QLabel,
    QLineEdit,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.widgets import basics
from hexwright.ui.window.hotseat.seat_bar import highlight_button, seat_icon, short_title
from hexwright.ui.window.hotseat.seat_controller import SeatController
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.names import turn_title
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT, Seat
from hexwright_engine.text import _

_SEATS_IN_A_ROW = 5


class Curtain(QWidget):
    """Asks who is sitting down. It shows only what is public: the title, the turn and the seats."""

    def __init__(self, seat_controller: SeatController) -> None:
        super().__init__()
        self._seat_controller, self._view_state = seat_controller, seat_controller.view_state
        self._expected_seat = GM_SEAT
        self._game = _centred_label(1.2)
        self.heading = _centred_label(2.4)
        self._advice = _centred_label(1.0)
        self.sit_button = basics.button("", lambda: seat_controller.take_seat(self._expected_seat))
        self.sit_button.setAutoDefault(True)  # So that Enter presses it.
        self._others_label = basics.label(_("Or take another seat:"), quiet=True)
        others = QWidget()
        self._others = QGridLayout(others)
        column = QVBoxLayout(self)
        column.addStretch(3)
        for line in (self._game, self.heading, self._advice):
            column.addWidget(line)
        column.addSpacing(24)
        column.addWidget(self.sit_button, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addSpacing(48)
        for part in (self._others_label, others):
            column.addWidget(part, alignment=Qt.AlignmentFlag.AlignHCenter)
        column.addStretch(4)
        self.setFocusProxy(self.sit_button)
        self._view_state.changed.connect(self._refresh)

    def _refresh(self) -> None:
        view_state, view = self._view_state, self._view_state.view
        if not view_state.is_curtain_down:
            return
        self._expected_seat = expected = view_state.seat
        turn = turn_title(view, view.turn)
        self._game.setText(" · ".join(filter(None, [view.title, turn])))
        heading, advice, sit = _texts_for(expected, view)
        self.heading.setText(heading)
        self._advice.setText(advice)
        self.sit_button.setText(basics.escape_mnemonic(sit))
        highlight_button(self.sit_button, expected.colour(view), 10)
        others = [seat for seat in self._seat_controller.all_seats() if seat != expected]
        self._others_label.setVisible(bool(others))
        basics.clear_layout(self._others)
        for index, seat in enumerate(others):
            button = basics.button(
                short_title(seat, view), partial(self._seat_controller.take_seat, seat)
            )
            button.setIcon(seat_icon(seat, view))
            self._others.addWidget(button, *divmod(index, _SEATS_IN_A_ROW))


def _centred_label(size: float) -> QLabel:
    line = basics.label(wrap=True, bold=size > 2)
    line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    font = line.font()
    font.setPointSizeF(font.pointSizeF() * size)
    line.setFont(font)
    return line


def _texts_for(seat: Seat, view: State) -> tuple[str, str, str]:
    """Return the heading, the advice and the button's text for calling a seat."""
    if seat == PUBLIC_SEAT:
        return _("Gather round"), _("What comes next is for all players."), _("Show it")
    if seat == GM_SEAT:
        advice = _("Players, look away: the GM's view shows every secret.")
        return _("Pass the computer to the GM"), advice, _("I am the GM")
    return (
        _("Pass the computer to {name}").format(name=seat.title(view)),
        _("Look away unless you play for {side}.").format(side=view.side_title(seat.viewer)),
        _("I am {name}").format(name=short_title(seat, view)),
    )


def clear_seat_traces(canvas: MapView) -> None:
    """Close the window's dialogs, and clear what was typed, pointed at and zoomed in on."""
    window = canvas.window()
    QToolTip.hideText()
    for widget in window.findChildren(QWidget):
        if widget.isWindow() and widget.isVisible():
            widget.close()
    for line in window.findChildren(QLineEdit):
        typed_in = line.isUndoAvailable() or line.isRedoAvailable()
        if typed_in and not isinstance(line.parent(), QAbstractSpinBox):
            line.setText("")  # Unlike `clear`, this cannot be undone.
    QApplication.sendEvent(canvas.viewport(), QEvent(QEvent.Type.Leave))
    canvas.notice.hide()
    canvas.fit()
