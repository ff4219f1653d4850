"""Shows people to their seats: who may sit where, and when the curtain has to come first."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from hexwright.document.document import Document
from hexwright.ui.widgets import common_dialogs
from hexwright_engine.model.state import Seating
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session import seats
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT, Seat
from hexwright_engine.text import _


class SeatController(QObject):
    turn_ended = Signal()
    """After a step, the game no longer waits for whoever is sitting here."""

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self.document = window, document
        self._to_edit = False
        """The GM was called to the curtain in order to edit."""
        document.opened.connect(self._forget)
        document.changed.connect(self._check_seat)
        document.mode_changed.connect(self._check_seat)
        document.stepped.connect(self._check_turn)

    # Passing the computer on

    def next_seat(self) -> Seat | None:
        """Whom to pass to, once the game no longer waits for this seat."""
        document = self.document
        if document.is_curtain_down or not document.playing or document.state.seating == "gm":
            return None
        awaited = seats.awaited_seats(document.state)
        if not awaited or document.seat in awaited:
            return None
        # Who is awaited can be a secret, as when a spy adds orders. Then it goes through the GM.
        known = {each.who for each in document.session.rules.decisions(document.view)}
        secret = awaited[0] != PUBLIC_SEAT and awaited[0].viewer not in known
        return GM_SEAT if secret and document.state.seating == "hotseat" else awaited[0]

    def is_unattended(self) -> bool:
        """The game waits for a decision that nobody at the table can take."""
        return self.document.playing and seats.unattended_order(self.document.state) is not None

    def advance(self) -> None:
        document = self.document
        if order := seats.unattended_order(document.state):
            document.apply_change(lambda: document.session.order(order))
        elif seat := self.next_seat():
            self.pass_to(seat)

    def pass_to(self, seat: Seat) -> None:
        document = self.document
        document.commit_pending_edit()
        if seat == PUBLIC_SEAT or document.session.have_same_knowledge(
            document.viewer, seat.viewer
        ):
            self.take_seat(seat)
        else:
            document.lower_curtain(seat)

    def take_seat(self, seat: Seat) -> None:
        playing = not (self._to_edit and seat == GM_SEAT)
        self._forget()
        self.document.take_seat(seat, playing=playing)

    # What only the GM may do

    def set_playing(self, playing: bool) -> None:
        document = self.document
        if playing or document.seat == GM_SEAT:
            document.set_playing(playing)
        elif not self._is_sworn() or self.set_seating("hotseat"):
            self._to_edit = True
            self.pass_to(GM_SEAT)

    def switch_mode(self) -> None:
        self.set_playing(not self.document.playing)

    def set_seating(self, seating: Seating) -> bool:
        """Open to every seat, since each of them is told."""
        document = self.document
        if self._is_sworn() and not self._may_bring_gm():
            return False
        document.commit_pending_edit()
        was_gm = document.seat == GM_SEAT
        if was_gm:
            document.set_viewer(GM_SEAT.viewer)
        elif seating == "gm":
            # Before the change, which would otherwise put whoever sits here in the GM's seat.
            document.lower_curtain(GM_SEAT)
        return document.apply_change(
            lambda: document.session.edit(setup_edits.set_seating(document.state, seating))
        )

    def _is_sworn(self) -> bool:
        """The players have begun on the understanding that nobody sees everything."""
        return self.document.state.seating == "no-gm" and self.document.state.started

    def _may_bring_gm(self) -> bool:
        question = _(
            "This game is played with no GM. A GM sees every secret, and the history will tell "
            "all players that one came in. Bring in a GM?"
        )
        return common_dialogs.confirm(self._window, question, _("Bring in a GM"))

    # Following the game

    def _forget(self) -> None:
        self._to_edit = False

    def _check_seat(self) -> None:
        """A seat can cease to be: the GM's, above all, when play goes on with no GM."""
        document, state = self.document, self.document.state
        if document.is_curtain_down or not (document.playing or self._is_sworn()):
            return
        if document.seat not in seats.seats_of(state):
            self.pass_to(seats.first_seat(state))

    def _check_turn(self) -> None:
        if self.next_seat():
            self.turn_ended.emit()
