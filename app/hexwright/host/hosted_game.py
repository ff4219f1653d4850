"""The game as the routes reach it. Each kind of work goes to the thread that it belongs on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from hexwright import language
from hexwright.host import limits
from hexwright.host.changes import ChangeRequest, GameChanger, error_answer
from hexwright.host.game_copy import GameCopy, SeatReader, Snapshot, hosted_seats
from hexwright.host.owner import GameOwner
from hexwright.host.pictures import MapPainter
from hexwright.host.store import Answer, HostStore
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, using_catalogue

T = TypeVar("T")


class HostedGame:
    """Changes go to the owner's thread, questions to a second and painting to a third.

    So a preview waits neither for a save nor for a picture. Create it on the owner's thread, and
    await its coroutines in `loop`.
    """

    def __init__(self, owner: GameOwner, store: HostStore, loop: asyncio.AbstractEventLoop) -> None:
        self._owner, self._store, self._loop = owner, store, loop
        session = owner.session()
        self._assets = dict(session.assets)
        self.snapshot = Snapshot.of(session)
        self._copy, self._painter = GameCopy(self.snapshot), MapPainter(self._assets)
        self._changer = GameChanger(owner, store, lambda: self.publish(owner.session()))
        self._reading = ThreadPoolExecutor(1, "host-reading")
        self._painting = ThreadPoolExecutor(1, "host-painting")
        self.woken = asyncio.Event()
        """Set, and replaced by a new one, whenever a long poll should look again."""
        self.is_closing = False
        self.listeners: list[Callable[[Snapshot], None]] = []

    def close(self) -> None:
        """Wait for the threads to end."""
        self._reading.shutdown(cancel_futures=True)
        self._painting.shutdown(cancel_futures=True)
        self._painter.close()

    def publish(self, session: Session) -> None:
        """Let the seats read the session as it now stands. Call it on the owner's thread."""
        snapshot, last = Snapshot.of(session), self.snapshot
        has_same_history = (snapshot.steps, snapshot.head) == (last.steps, last.head)
        if snapshot.state is not last.state or not has_same_history:
            self._assets.update(session.assets)
            self.snapshot = snapshot
            self.wake()
            for listener in self.listeners:
                listener(snapshot)

    def wake(self) -> None:
        """Have every long poll look again. Any thread may call it."""

        def wake() -> None:
            self.woken.set()
            self.woken = asyncio.Event()

        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(wake)

    def seat_of(self, token: str) -> Seat | None:
        """Return the token's seat, if the token is good and the game still has that seat."""
        seat = self._store.seat_of(token)
        return seat if seat in hosted_seats(self.snapshot.state) else None

    async def read(self, seat: Seat, language_code: str, work: Callable[[SeatReader], T]) -> T:
        """Return what the work makes of the seat's reader."""

        def run() -> T:
            with using_catalogue(language.catalogue(language_code)):
                return work(self._copy.reader(self.snapshot, seat, language_code))

        return await self._loop.run_in_executor(self._reading, run)

    async def paint(self, language_code: str, work: Callable[[MapPainter], bytes]) -> bytes:
        """Return what the work paints."""

        def run() -> bytes:
            with using_catalogue(language.catalogue(language_code)):
                return work(self._painter)

        return await self._loop.run_in_executor(self._painting, run)

    async def change(self, seat: Seat, language_code: str, request: ChangeRequest) -> Answer:
        """Return the answer to a request to change the game, once the change is stored."""
        future: Future[Answer] = Future()
        stopped = error_answer(503, _("The game is no longer hosted."))

        def run() -> None:
            if not future.set_running_or_notify_cancel():
                return
            if self.is_closing:  # The owner may have another game by now.
                future.set_result(stopped)
            else:
                try:
                    future.set_result(self._changer.carry_out(seat, request, language_code))
                except Exception as error:
                    future.set_exception(error)

        self._owner.submit(run)
        answer = asyncio.wrap_future(future)
        await asyncio.wait([answer], timeout=limits.QUEUE_SECONDS)
        if future.cancel():  # It fails if the owner has begun.
            return error_answer(408, _("The host is busy. Send it again."))
        return await answer
