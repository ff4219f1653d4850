"""The hosted seats: who is connected, and who has handed in."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hexwright.ui.widgets import basics, theme
from hexwright.ui.window.hosting.hosting import Hosting
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset import registry
from hexwright_engine.session.seats import Seat, seats_of
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


def seat_name(seat: Seat, state: State) -> str:
    return _("The public, or a TV") if seat.viewer == PUBLIC else seat.title(state)


def is_run_by_game(seat: Seat, state: State) -> bool:
    side = state.side(seat.viewer)
    return side is not None and side.control != "human" and not seat.player


class SeatList(QTreeWidget):
    """A row for each seat that can have a link."""

    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self.setRootIsDecorated(False)
        self.setAllColumnsShowFocus(True)
        self._hosting = hosting
        self._seats: list[Seat] = []
        self.setAccessibleName(_("Seats"))
        self.setHeaderLabels([_("Seat"), _("Connection"), _("Orders")])
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    @property
    def seat(self) -> Seat | None:
        """The chosen seat."""
        row = self.currentIndex().row()
        return self._seats[row] if 0 <= row < len(self._seats) else None

    def refresh(self) -> None:
        hosting, session = self._hosting, self._hosting.document.storage.root_session
        state, rules = session.state, registry.rules_of(session.state)
        seats = hosting.host.seats() if hosting.host else self._seats
        # Players first, so that the code which is shown at first is never one for the GM alone.
        seats = sorted(seats, key=lambda seat: seat.viewer == GM or is_run_by_game(seat, state))
        known = state
        if state.seating == "no-gm":  # Nobody here may see all, or what the game's own side knows.
            seats = [seat for seat in seats if seat.viewer == PUBLIC or seat in seats_of(state)]
            known = session.view(PUBLIC)
        if seats != self._seats:
            chosen, self._seats = self.seat, seats
            with basics.signals_blocked(self):
                self.clear()
                items = [QTreeWidgetItem(self) for _seat in seats]
                self.setCurrentItem(items[seats.index(chosen) if chosen in seats else 0])
        decisions = [] if rules.result(state) else list(rules.decisions(known))
        handed_in, colours = _handed_in(session), theme.colours()
        for row, seat in enumerate(seats):
            item = self.topLevelItem(row)
            assert item
            item.setText(0, seat_name(seat, state))
            item.setIcon(0, _dot(seat.colour(state)))
            if hosting.host and not hosting.link(seat):
                connection = _("Revoked"), colours.fatal
            elif seat in hosting.connected:
                connection = _("Connected"), colours.good
            else:
                connection = _("Not connected"), colours.quiet
            for column, (text, colour) in enumerate(
                (connection, _progress(seat, state, decisions, handed_in)), 1
            ):
                item.setText(column, text)
                item.setForeground(column, QColor(colour))


def _progress(
    seat: Seat, state: State, decisions: list[Decision], handed_in: set[Seat]
) -> tuple[str, str]:
    """Return how far a seat is with its orders, and the colour for that."""
    colours = theme.colours()
    if any(each.who == seat.viewer and seat.is_asked(each) for each in decisions):
        return _("Awaited"), colours.risky
    if is_run_by_game(seat, state):
        return _("Run by the game"), colours.quiet
    if seat.viewer != GM and handed_in & {seat, Seat(seat.viewer)}:
        return _("Handed in"), colours.good
    return "", colours.quiet


def _handed_in(session: Session) -> set[Seat]:
    """Return the players and the whole sides that have handed in this turn."""
    seats: set[Seat] = set()
    for index in reversed(session.effective_steps()):
        step = session.steps[index]
        if step.turn < session.state.turn:
            break
        if step.order and (hand_in := HandIn.of(step.order)):
            is_player = any(each.name == hand_in.who for each in session.state.players)
            seats.add(Seat(step.side, hand_in.who if is_player else ""))
    return seats


def _dot(colour: str) -> QIcon:
    pixmap = QPixmap(32, 32)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour or theme.colours().border))
        painter.drawEllipse(4, 4, 24, 24)
    return QIcon(pixmap)
