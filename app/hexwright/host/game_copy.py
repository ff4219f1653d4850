"""The copy of the game that the seats read, so that no question waits for the game's owner."""

import hashlib
from functools import cached_property
from typing import NamedTuple, Self

import msgspec

from hexwright.host.map_space import MapSpace
from hexwright_engine.model import records
from hexwright_engine.model.display import Display
from hexwright_engine.model.reports import TurnReport
from hexwright_engine.model.state import State
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import timeline
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import GM_SEAT, PUBLIC_SEAT, Seat
from hexwright_engine.session.session import Session, Step
from hexwright_engine.session.turn_report import build_report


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


class _SharedView:
    """What is the same for all the seats of one side, and so is worked out once."""

    def __init__(self, client: SeatClient) -> None:
        self._client = client
        self.past: tuple[int, Scene] | None = None

    @cached_property
    def revision(self) -> int:
        return self._client.revision

    @cached_property
    def space(self) -> MapSpace:
        return MapSpace(self._client.view)

    @cached_property
    def scene(self) -> Scene:
        return Scene.of(self._client.view)


class SeatReader:
    """One seat's access to the game at one moment, in one language. It gives no orders."""

    def __init__(
        self, session: Session, client: SeatClient, shared: _SharedView, language_code: str
    ) -> None:
        self.session = session
        """The whole game. Take from it only what the engine cuts down for this seat."""
        self.client, self.seat, self.language_code = client, client.seat, language_code
        self._shared = shared

    @property
    def revision(self) -> int:
        return self._shared.revision

    @property
    def space(self) -> MapSpace:
        return self._shared.space

    def scene(self, turn: int | None = None) -> Scene:
        """Return the map as it stands, or as a turn ended."""
        shared = self._shared
        if turn is None:
            return shared.scene
        if shared.past is None or shared.past[0] != turn:
            view = timeline.view_at_turn_end(self.session, self.seat.viewer, turn)
            shared.past = turn, Scene.of(view)
        return shared.past[1]

    def report_on(self, turn: int) -> TurnReport:
        """Return the seat's report on one turn, as that turn ended."""
        past = Snapshot.of(self.session).copy_to(Session(self.session.state))
        past.go_to(timeline.steps_to_end(past, turn))
        return build_report(past, self.seat.viewer, turn, until=turn, player=self.seat.player)


class GameCopy:
    """A session that follows the owner's snapshots. Only one thread may use it."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._session = snapshot, snapshot.copy_to(Session(snapshot.state))
        self._clients: dict[tuple[Seat, str], SeatClient] = {}
        """The clients, by seat and language, since a client keeps its sentences."""
        self._readers: dict[tuple[Seat, str], SeatReader] = {}
        self._shared: dict[tuple[str, str], _SharedView] = {}

    def reader(self, snapshot: Snapshot, seat: Seat, language_code: str) -> SeatReader:
        """Return a seat's reader, which is good until this is called with another snapshot."""
        if snapshot is not self._snapshot:
            self._snapshot, self._readers, self._shared = snapshot, {}, {}
            snapshot.copy_to(self._session)
        key = seat, language_code
        if key not in self._clients:
            self._clients[key] = SeatClient(self._session, seat)
        if key not in self._readers:
            client = self._clients[key]
            shared = self._shared.setdefault((seat.viewer, language_code), _SharedView(client))
            self._readers[key] = SeatReader(self._session, client, shared, language_code)
        return self._readers[key]
