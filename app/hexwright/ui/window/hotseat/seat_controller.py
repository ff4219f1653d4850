"""Changing seats at one computer: who may sit where, and when the curtain comes down first."""

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from hexwright.document.editor import GameEditor
from hexwright.ui.widgets import common_dialogs
from hexwright_engine.model.state import Seating
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.session import seats
from hexwright_engine.session.answers import StepSummary
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT, Seat
from hexwright_engine.text import _


class SeatController(QObject):
    """Passes the computer from seat to seat. It needs the whole game to know who is next."""

    turn_ended = Signal()
    """Emitted after a step, if the game no longer waits for the current seat."""

    def __init__(self, window: QWidget, editor: GameEditor) -> None:
        super().__init__(window)
        self._window, self._editor = window, editor
        self.view_state = editor.view_state
        self._is_edit_requested = False
        """Whether the curtain came down so that the GM can edit."""
        self.view_state.opened.connect(self._clear_edit_request)
        self.view_state.changed.connect(self._leave_missing_seat)
        self.view_state.mode_changed.connect(self._leave_missing_seat)
        self.view_state.stepped.connect(self._follow_step)

    # Passing the computer on

    def all_seats(self) -> list[Seat]:
        return seats.seats_of(self._editor.state)

    def next_seat(self) -> Seat | None:
        """Return the seat to pass to, or None while the game waits for the current one."""
        view_state, state = self.view_state, self._editor.state
        if view_state.is_curtain_down or not view_state.playing or state.seating == "gm":
            return None
        awaited = seats.awaited_seats(state)
        if not awaited or view_state.seat in awaited:
            return None
        # Who is awaited can be a secret, as when a spy adds orders. Then it goes through the GM.
        known = {decision.who for decision in view_state.client.decisions()}
        is_secret = awaited[0] != PUBLIC_SEAT and awaited[0].viewer not in known
        return GM_SEAT if is_secret and state.seating == "hotseat" else awaited[0]

    def is_unattended(self) -> bool:
        """Return whether the game waits for a decision that nobody with a seat can take."""
        return self.view_state.playing and seats.unattended_order(self._editor.state) is not None

    def can_advance(self) -> bool:
        """Return whether `advance` has anything to do."""
        return self.next_seat() is not None or self.is_unattended()

    def advance(self) -> None:
        """Take an unattended decision by default, or else pass to the next seat."""
        editor = self._editor
        if order := seats.unattended_order(editor.state):
            editor.apply_change(lambda: editor.session.order(order))
        elif seat := self.next_seat():
            self.pass_to(seat)

    def pass_to(self, seat: Seat) -> None:
        """Change to a seat, by way of the curtain unless the two seats know the same."""
        self._editor.commit_pending_edit()
        session, viewer = self._editor.session, self.view_state.viewer
        if seat == PUBLIC_SEAT or session.have_same_knowledge(viewer, seat.viewer):
            self.take_seat(seat)
        else:
            self.view_state.lower_curtain(seat)

    def take_seat(self, seat: Seat) -> None:
        """Show a seat's view at once."""
        playing = not (self._is_edit_requested and seat == GM_SEAT)
        self._clear_edit_request()
        self.view_state.take_seat(seat, playing=playing)

    # What only the GM may do

    def set_playing(self, playing: bool) -> None:
        """Switch to Play or Edit mode. A player who asks for Edit mode passes to the GM."""
        if playing or self.view_state.seat == GM_SEAT:
            self.view_state.set_playing(playing)
        elif not self._started_without_gm() or self.set_seating("hotseat"):
            self._is_edit_requested = True
            self.pass_to(GM_SEAT)

    def switch_mode(self) -> None:
        self.set_playing(not self.view_state.playing)

    def set_seating(self, seating: Seating) -> bool:
        """Change who sits at the computer, and return whether it was done.

        Any seat may do this, since the history shows it to them all.
        """
        editor, view_state = self._editor, self.view_state
        if self._started_without_gm() and not self._confirm_gm():
            return False
        editor.commit_pending_edit()
        if view_state.seat == GM_SEAT:
            view_state.set_viewer(GM_SEAT.viewer)
        elif seating == "gm":
            # Before the change, which would otherwise put whoever sits here in the GM's seat.
            view_state.lower_curtain(GM_SEAT)
        return editor.apply_change(
            lambda: editor.session.edit(setup_edits.set_seating(editor.state, seating))
        )

    def _started_without_gm(self) -> bool:
        """Return whether the players began on the understanding that nobody sees everything."""
        return self._editor.state.seating == "no-gm" and self._editor.state.started

    def _confirm_gm(self) -> bool:
        question = _(
            "This game is played with no GM. A GM sees every secret, and the history will tell "
            "all players that one came in. Bring in a GM?"
        )
        return common_dialogs.confirm(self._window, question, _("Bring in a GM"))

    # Following the game

    def _clear_edit_request(self) -> None:
        self._is_edit_requested = False

    def _leave_missing_seat(self) -> None:
        """Pass on from a seat that has ceased to exist, as the GM's does in a game with no GM."""
        view_state = self.view_state
        if view_state.is_curtain_down or not (view_state.playing or self._started_without_gm()):
            return
        if view_state.seat not in self.all_seats():
            self.pass_to(seats.first_seat(self._editor.state))

    def _follow_step(self, step: StepSummary) -> None:
        """Pass on when a player hands in, unless that set off something for them to watch."""
        if not (seat := self.next_seat()):
            return
        self.turn_ended.emit()
        is_player = self.view_state.seat != GM_SEAT
        if is_player and step.handed_in and not step.motions and seat != PUBLIC_SEAT:
            # Later, or the rest of the window would show this seat's step to the next one.
            QTimer.singleShot(0, self, self._pass_on)

    def _pass_on(self) -> None:
        if seat := self.next_seat():
            self.pass_to(seat)
