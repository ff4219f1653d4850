"""Carries out the seats' requests to change the game: each once, and stored before its answer."""

import contextlib
from collections.abc import Callable
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from hexwright import language
from hexwright.host.owner import GameOwner
from hexwright.host.store import Answer, HostStore
from hexwright_engine.errors import FileError, HexwrightError, IllegalOrder, MalformedOrder
from hexwright_engine.session import step_text, stories
from hexwright_engine.session.own_undo import undo_own_order
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import GM_SEAT, Seat
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, using_catalogue


class ChangeRequest(Struct, frozen=True):
    """What every request to change the game has."""

    id: Annotated[str, Meta(min_length=1, max_length=200)] | int
    """The sender's name for the request. One that is sent again gets its first answer."""

    def is_stale(self, client: SeatClient) -> bool:
        """Return whether the seat has learnt something since it made the request."""
        return False

    def apply(self, session: Session, client: SeatClient) -> None:
        """Change the game, or raise HexwrightError."""
        raise NotImplementedError


class _AtRevision(ChangeRequest, frozen=True):
    revision: int

    def is_stale(self, client: SeatClient) -> bool:
        return self.revision != client.revision


class OrderRequest(_AtRevision, frozen=True):
    """Gives one order."""

    text: str

    def apply(self, session: Session, client: SeatClient) -> None:
        if len(self.text.strip().splitlines()) > 1:
            raise MalformedOrder(_("Give one order at a time."))
        client.order(self.text)


class UndoRequest(_AtRevision, frozen=True):
    """Takes back the seat's latest order; or, for the GM, anyone's, which all are told of."""

    def apply(self, session: Session, client: SeatClient) -> None:
        if client.seat != GM_SEAT:
            undo_own_order(session, client.seat)
        elif orders := [each for each in session.effective_steps() if session.steps[each].order]:
            session.take_back(orders[-1])
        else:
            raise IllegalOrder(_("There is no order to take back."))


class StoryRequest(ChangeRequest, frozen=True):
    """Sends the seat's line of story for this turn."""

    text: str

    def apply(self, session: Session, client: SeatClient) -> None:
        stories.add_story(session, client.seat, self.text)


def json_answer(status: int, data: Any) -> Answer:
    return Answer(status, msgspec.json.encode(data))


def error_answer(status: int, message: str, rule: str | None = None) -> Answer:
    return json_answer(status, {"error": {"rule": rule, "message": message}})


class GameChanger:
    """Changes the owner's game for the seats. Use it on the owner's thread alone."""

    def __init__(self, owner: GameOwner, store: HostStore, publish: Callable[[], None]) -> None:
        """`publish` is called after each change, to let the seats read it."""
        self._owner, self._store, self._publish = owner, store, publish
        self._session = owner.session()
        self._clients: dict[Seat, SeatClient] = {}
        store.confirm_answer(self._client(GM_SEAT).revision)

    def _client(self, seat: Seat) -> SeatClient:
        if seat not in self._clients:
            self._clients[seat] = SeatClient(self._session, seat)
        return self._clients[seat]

    def carry_out(self, seat: Seat, request: ChangeRequest, language_code: str) -> Answer:
        """Return the answer to a request, after storing whatever it changed."""
        if (session := self._owner.session()) is not self._session:
            self._session, self._clients = session, {}
        catalogue, request_id = language.catalogue(language_code), str(request.id)
        before = list(session.steps), session.head, session.state
        is_stored = False
        try:
            if known := self._store.answer(seat, request_id):
                return known
            with using_catalogue(catalogue):
                answer = self._apply(self._client(seat), request)
            if answer.status == 200:
                self._store_change(seat, request_id, answer)
                is_stored = True
            elif answer.status == 422:
                self._store.add_answer(seat, request_id, answer)
        except FileError:
            with using_catalogue(catalogue):  # The cause names the host's folders.
                return error_answer(503, _("The game cannot be saved, so nothing was changed."))
        finally:
            if not is_stored:
                session.steps, session.head, session.state = before
        if is_stored:
            self._publish()
            self._owner.show_change()
        return answer

    def _apply(self, client: SeatClient, request: ChangeRequest) -> Answer:
        session = self._session
        if request.is_stale(client):
            return error_answer(409, _("The game has changed. Look at it again, and then order."))
        head = session.head
        try:
            request.apply(session, client)
        except HexwrightError as error:
            return error_answer(422, error.message, error.rule)
        self._owner.take_defaults()
        told = step_text.describe_steps(session.steps[head : session.head], client.view)
        return json_answer(200, {"revision": client.revision, "told": "\n".join(told)})

    def _store_change(self, seat: Seat, request_id: str, answer: Answer) -> None:
        """Store the answer and then the game, so that after a kill both count or neither does."""
        revision = self._client(GM_SEAT).revision
        self._store.add_answer(seat, request_id, answer, unconfirmed=revision)
        try:
            self._owner.store()
        except BaseException:
            self._store.confirm_answer(None)
            raise
        with contextlib.suppress(FileError):  # The order is safe, and so must not be refused now.
            self._store.confirm_answer(revision)
