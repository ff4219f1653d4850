"""The clients through which the seats at this computer reach a session."""

from collections.abc import Callable

from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.session.rights import HOTSEAT_RIGHTS
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import PUBLIC_SEAT, Seat
from hexwright_engine.session.session import Session


class SeatClients:
    """Makes a session's clients, and keeps them so that their caches last."""

    def __init__(self, session: Session, pending: Callable[[], State | None] | None = None) -> None:
        self._session, self._pending = session, pending
        self._clients: dict[Seat, SeatClient] = {}

    def for_seat(self, seat: Seat) -> SeatClient:
        """Return the seat's client, or the public's if the game does not have the seat's side."""
        if seat.viewer not in (GM, PUBLIC) and not self._session.state.side(seat.viewer):
            seat = PUBLIC_SEAT
        if seat not in self._clients:
            self._clients[seat] = SeatClient(
                self._session, seat, HOTSEAT_RIGHTS, pending=self._pending
            )
        return self._clients[seat]
