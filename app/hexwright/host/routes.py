"""The web application: the three public routes, the page's own, and the page's files.

docs/reference/hosting.md describes the public routes, and `questions.py` the private ones.
"""

import asyncio
import dataclasses
import mimetypes
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hexwright import language
from hexwright.export.picture_settings import DEFAULT_WIDTH, MIN_WIDTH
from hexwright.host import changes, limits, page_state, pictures, questions
from hexwright.host.changes import json_answer
from hexwright.host.game_copy import SeatReader
from hexwright.host.gate import Call, Gate, Handler, Refusal, respond
from hexwright.host.page_strings import PAGE_FOLDER, browser_language, page_strings
from hexwright_engine import api
from hexwright_engine.model.play_aids import charts_of
from hexwright_engine.text import _

SECURITY_HEADERS = {
    # Tiles need the token in a header, so the page fetches them and shows them as blobs.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; "
        "connect-src 'self'; font-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class _PollQuery(Struct):
    after: int | None = None


class _PictureQuery(Struct):
    width: Annotated[int, Meta(ge=MIN_WIDTH, le=limits.MAX_PICTURE_WIDTH)] = DEFAULT_WIDTH


class _TileQuery(Struct):
    zoom: Annotated[float, Meta(ge=0, le=pictures.MAX_ZOOM, multiple_of=0.5)]
    x: questions.Number
    y: questions.Number
    ratio: Annotated[int, Meta(ge=1, le=pictures.MAX_PIXEL_RATIO)] = 1
    turn: questions.Number | None = None


def _public_view(reader: SeatReader) -> dict[str, Any]:
    seat = api.Seat(reader.client, language.catalogue(reader.language_code))
    return {
        "revision": reader.revision,
        "data": seat.data(),
        "waiting": [dataclasses.asdict(wait) for wait in seat.waiting()],
        "report": seat.report(),
    }


async def _read(call: Call, work: Callable[[SeatReader], Any]) -> Response:
    def encoded(reader: SeatReader) -> Response:
        return respond(json_answer(200, work(reader)))

    return await call.game.read(call.seat, call.language_code, encoded)


async def _until_disconnected(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass


async def _wait_for_news(call: Call, after: int) -> None:
    """Return once the seat's revision is another, the time is up, or the asker has gone.

    A step that is hidden from the seat neither ends the wait nor lengthens it.
    """
    game, gone = call.game, asyncio.create_task(_until_disconnected(call.request))
    ends = {gone, asyncio.create_task(asyncio.sleep(limits.POLL_SECONDS))}
    try:
        while True:
            woken = game.woken  # Before reading, or a change in between would be missed.
            call.check_token()
            revision = await game.read(call.seat, call.language_code, lambda own: own.revision)
            if revision != after or game.is_closing or any(end.done() for end in ends):
                return
            waking = asyncio.create_task(woken.wait())
            try:
                await asyncio.wait({waking, *ends}, return_when=asyncio.FIRST_COMPLETED)
            finally:
                waking.cancel()
    finally:
        for end in ends:
            end.cancel()


def _polling(work: Callable[[SeatReader], Any]) -> Handler:
    async def handler(call: Call) -> Response:
        if (after := call.query(_PollQuery).after) is not None:
            await _wait_for_news(call, after)
        return await _read(call, work)

    return handler


def _changing(shape: type[changes.ChangeRequest]) -> Handler:
    async def handler(call: Call) -> Response:
        request = await call.body(shape)
        return respond(await call.game.change(call.seat, call.language_code, request))

    return handler


async def _ask(call: Call) -> Response:
    if (shape := questions.QUESTIONS.get(call.request.path_params["name"])) is None:
        raise Refusal(404, _("The host does not know that question."))
    question = await call.body(shape)
    return await _read(call, lambda reader: reader.space.to_json(question.answer(reader)))


async def _whole_map(call: Call) -> Response:
    width, game, code = call.query(_PictureQuery).width, call.game, call.language_code
    view, revision = await game.read(call.seat, code, lambda own: (own.client.view, own.revision))
    data = await game.paint(code, lambda painter: painter.whole_map(view, revision, width))
    return Response(data, media_type="image/png")


async def _tile(call: Call) -> Response:
    query, game, code = call.query(_TileQuery), call.game, call.language_code
    tile = pictures.Tile(query.zoom, query.x, query.y, query.ratio)
    scene = await game.read(call.seat, code, lambda reader: reader.scene(query.turn))
    data = await game.paint(code, lambda painter: painter.tile(scene, tile))
    return Response(data, media_type="image/webp")


async def _chart(call: Call) -> Response:
    key, game, code = call.request.path_params["key"], call.game, call.language_code
    charts = await game.read(call.seat, code, lambda reader: charts_of(reader.client.view))
    if all(key != picture for _name, picture in charts):
        raise Refusal(404, _("The game has no such chart."))
    data = await game.paint(code, lambda painter: painter.chart(key))
    return Response(data, media_type="image/webp")


async def _strings(request: Request) -> Response:
    code = browser_language(request.headers.get("accept-language", ""))
    return respond(json_answer(200, {"language": code, "strings": page_strings(code)}))


def _with_headers(app: ASGIApp) -> ASGIApp:
    """Add the security headers to every answer, and keep all but the page's files out of caches."""

    async def wrapped(scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SECURITY_HEADERS)
                headers["Cache-Control"] = "no-cache" if "etag" in headers else "no-store"
            await send(message)

        await app(scope, receive, send_with_headers)

    return wrapped


def game_routes(gate: Gate) -> list[Route]:
    """Return the routes that need a token."""
    guarded: list[tuple[str, str, Handler, int]] = [
        ("GET", "/api/view", _polling(_public_view), limits.QUESTION_COST),
        ("POST", "/api/order", _changing(changes.OrderRequest), limits.CHANGE_COST),
        ("GET", "/api/map.png", _whole_map, limits.PICTURE_COST),
        ("GET", "/api/page/state", _polling(page_state.game_state), limits.QUESTION_COST),
        ("GET", "/api/page/tile/{zoom}/{x}/{y}", _tile, limits.TILE_COST),
        ("GET", "/api/page/chart/{key:path}", _chart, limits.PICTURE_COST),
        ("POST", "/api/page/ask/{name}", _ask, limits.QUESTION_COST),
        ("POST", "/api/page/undo", _changing(changes.UndoRequest), limits.CHANGE_COST),
        ("POST", "/api/page/story", _changing(changes.StoryRequest), limits.CHANGE_COST),
    ]
    return [Route(path, gate.guard(run, cost), methods=[verb]) for verb, path, run, cost in guarded]


def build_app(gate: Gate) -> ASGIApp:
    """Return the application for the gate's game."""
    # Windows' registry may call a script plain text, which no browser then runs.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [
        *game_routes(gate),
        Route("/strings.json", _strings),
        Mount("/leaflet", StaticFiles(packages=[("xstatic.pkg.leaflet", "data")])),
        Mount("/", StaticFiles(directory=PAGE_FOLDER, html=True)),
    ]
    return _with_headers(GZipMiddleware(Starlette(routes=routes), compresslevel=5))
