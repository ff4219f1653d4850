"""What every request for game data passes first: the token, and the limits."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeVar

import msgspec
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from hexwright import language
from hexwright.host import limits
from hexwright.host.changes import error_answer
from hexwright.host.hosted_game import HostedGame
from hexwright.host.page_strings import browser_language
from hexwright.host.store import Answer
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.session.seats import Seat
from hexwright_engine.text import _, using_catalogue

T = TypeVar("T")
_CONNECTED_SECONDS = 5
"""How long after its last request a seat still counts as connected."""


class Refusal(Exception):
    """A request is refused with an HTTP status of its own."""

    def __init__(self, status: int, message: str = "") -> None:
        super().__init__(message)
        self.status, self.message = status, message


class Call(NamedTuple):
    """A request whose token is good."""

    request: Request
    game: HostedGame
    token: str
    seat: Seat
    language_code: str

    def check_token(self) -> None:
        """Raise Refusal if the link has been revoked since the request came."""
        if self.game.seat_of(self.token) is None:
            raise Refusal(401)

    def query(self, shape: type[T]) -> T:
        """Return the values in the request's address."""
        values = {**self.request.query_params, **self.request.path_params}
        return msgspec.convert(values, shape, strict=False)

    async def body(self, shape: type[T]) -> T:
        """Return the request's JSON. No body at all counts as an empty object."""
        message = _("A request has at most {most} bytes.").format(most=limits.MAX_BODY_BYTES)
        if int(self.request.headers.get("content-length", 0)) > limits.MAX_BODY_BYTES:
            raise Refusal(413, message)
        data = b""
        try:
            async with asyncio.timeout(limits.BODY_SECONDS):
                async for chunk in self.request.stream():
                    if len(data := data + chunk) > limits.MAX_BODY_BYTES:
                        raise Refusal(413, message)
        except (TimeoutError, ClientDisconnect):
            raise Refusal(408, _("The request did not arrive whole.")) from None
        self.check_token()
        try:
            return msgspec.json.decode(data or b"{}", type=shape, strict=False)
        except (UnicodeDecodeError, RecursionError) as error:
            raise msgspec.DecodeError(str(error)) from None


Handler = Callable[[Call], Awaitable[Response]]


def respond(answer: Answer) -> Response:
    return Response(answer.body, answer.status, media_type="application/json")


class _Usage:
    """What one seat is asking of the host."""

    def __init__(self) -> None:
        self.rate, self.open_requests, self.last_seen = limits.RateLimit(), 0, time.monotonic()


class Gate:
    """Admits requests, and so knows who is connected.

    Each seat has limits of its own, so nobody can use up another's, or learn from them.
    """

    def __init__(self, game: HostedGame) -> None:
        self._game = game
        self._usage: defaultdict[Seat, _Usage] = defaultdict(_Usage)

    def connected(self) -> set[Seat]:
        """Return the seats that have a request open, or have just had. Any thread may ask."""
        since = time.monotonic() - _CONNECTED_SECONDS
        usage = self._usage.copy()
        return {seat for seat, own in usage.items() if own.open_requests or own.last_seen > since}

    def guard(self, handler: Handler, cost: int) -> Callable[[Request], Awaitable[Response]]:
        """Return an endpoint that runs the handler for a good token, and answers its errors."""

        async def endpoint(request: Request) -> Response:
            code = browser_language(request.headers.get("accept-language", ""))
            with using_catalogue(language.catalogue(code)):
                try:
                    return await self._admit(request, code, handler, cost)
                except Refusal as refusal:
                    return _refuse(refusal)
                except msgspec.DecodeError as error:
                    message = _("The request is malformed: {cause}").format(cause=error)
                    return respond(error_answer(400, message))
                except FileError:  # Its text names the host's folders.
                    return respond(error_answer(503, _("The map's image cannot be read.")))
                except HexwrightError as error:
                    return respond(error_answer(422, error.message, error.rule))

        return endpoint

    async def _admit(self, request: Request, code: str, handler: Handler, cost: int) -> Response:
        scheme, _space, token = request.headers.get("authorization", "").partition(" ")
        seat = self._game.seat_of(token) if scheme.lower() == "bearer" else None
        if seat is None:
            raise Refusal(401)
        usage = self._usage[seat]
        if usage.open_requests >= limits.MAX_OPEN_REQUESTS or not usage.rate.spend(cost):
            raise Refusal(429, _("This link is asking too much at once. Wait a moment."))
        usage.open_requests += 1
        try:
            return await handler(Call(request, self._game, token, seat, code))
        finally:
            usage.open_requests -= 1
            usage.last_seen = time.monotonic()


def _refuse(refusal: Refusal) -> Response:
    if refusal.status == 401:
        return Response(status_code=401, headers={"WWW-Authenticate": "Bearer"})
    response = respond(error_answer(refusal.status, refusal.message))
    if refusal.status == 429:
        response.headers["Retry-After"] = "1"
    return response
