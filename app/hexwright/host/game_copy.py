"""The copy of the game that the seats read, so that no question waits for the game's owner."""

import hashlib
from functools import cached_property
from typing import NamedTuple, Self

import msgspec

from hexwright.host.map_space import MapSpace
from hexwright_engine.model import records
from hexwright_engine.model.display import Display
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import timeline
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT, Seat
from hexwright_engine.session.session import Session, Step


def hosted_seats(state: State) -> list[Seat]:
    """Return the seats that have a link: each player, each side with none, the public, the GM."""
    seats: list[Seat] = []
    for side in state.sides:
        players = [Seat(side.id, each.name) for each in state.players if each.side == side.id]
        seats += players or [Seat(side.id)]
    return [*seats, PUBLIC_SEAT, GM_SEAT]


class Snapshot(NamedTuple):
    """A session at one moment. Nothing in it ever changes, so any thread may read it."""

    state: State
    steps: tuple[Step, ...]
    head: int

    @classmethod
    def of(cls, session: Session) -> Self:
        return cls(session.state, tuple(session.steps), session.head)

    def copy_to(self, session: Session) -> Session:
        """Put a session at this moment, and return it."""
        session.state, session.steps, session.head = self.state, list(self.steps), self.head
        return session


class Scene(NamedTuple):
    """All that a seat's map is painted from."""

    key: str
    """A digest that changes only when the picture does."""
    view: State
    display: Display

    @classmethod
    def of(cls, view: State) -> Self:
        display = display_of(view)
        drawn = State(view.rules, board=view.board, sides=view.sides, owners=view.owners)
        parts = view.viewer, display, records.to_records(drawn)
        data = msgspec.json.encode(parts, order="deterministic")
        return cls(hashlib.blake2b(data, digest_size=12).hexdigest(), view, display)


class SeatReader:
    """One seat's access to the game at one moment, in one language. It gives no orders."""

    def __init__(self, session: Session, client: SeatClient, language_code: str) -> None:
        self.session = session
        """The whole game. Take from it only what the engine cuts down for this seat."""
        self.client, self.seat, self.language_code = client, client.seat, language_code
        self._past: tuple[int, Scene] | None = None

    @cached_property
    def revision(self) -> int:
        return self.client.revision

    @cached_property
    def space(self) -> MapSpace:
        return MapSpace(self.client.view)

    @cached_property
    def _present_scene(self) -> Scene:
        return Scene.of(self.client.view)

    def scene(self, turn: int | None = None) -> Scene:
        """Return the map as it stands, or as a turn ended."""
        if turn is None:
            return self._present_scene
        if self._past is None or self._past[0] != turn:
            view = timeline.view_at_turn_end(self.session, self.seat.viewer, turn)
            self._past = turn, Scene.of(view)
        return self._past[1]

    def client_after(self, turn: int) -> SeatClient:
        """Return the seat's client of the game as a turn ended."""
        past = Snapshot.of(self.session).copy_to(Session(self.session.state))
        past.go_to(timeline.steps_to_end(past, turn))
        return SeatClient(past, self.seat)


class GameCopy:
    """A session that follows the owner's snapshots. Only one thread may use it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._session = snapshot, snapshot.copy_to(Session(snapshot.state))
        self._clients: dict[tuple[Seat, str], SeatClient] = {}
        """By seat and language, since a client keeps its sentences."""
        self._readers: dict[tuple[Seat, str], SeatReader] = {}

    def reader(self, snapshot: Snapshot, seat: Seat, language_code: str) -> SeatReader:
        """Return a seat's reader, which is good until this is called with another snapshot."""
        if snapshot is not self._snapshot:
            self._snapshot, self._readers = snapshot, {}
            snapshot.copy_to(self._session)
        key = seat, language_code
        if key not in self._clients:
            self._clients[key] = SeatClient(self._session, seat)
        if key not in self._readers:
            self._readers[key] = SeatReader(self._session, self._clients[key], language_code)
        return self._readers[key]
