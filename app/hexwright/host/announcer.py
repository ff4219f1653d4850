"""Tells a Discord channel of each finished turn, and of who is awaited, from the public's view."""

import contextlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
from msgspec import Struct

from hexwright import language
from hexwright.export import fit_to_size, report_markup, size_limits
from hexwright.export.picture_settings import DEFAULT_WIDTH, PictureSettings
from hexwright.host.discord_webhook import (
    MessageRefused,
    Stopped,
    Webhook,
    WebhookGone,
    check_address,
)
from hexwright.host.game_copy import Snapshot
from hexwright.host.store import hosted_folder
from hexwright.render.image_cache import ImageCache
from hexwright_engine.errors import FileError, HexwrightError
from hexwright_engine.files import data_folder, disk
from hexwright_engine.model.assets import Asset
from hexwright_engine.model.state import PUBLIC
from hexwright_engine.ruleset.names import turn_or_round
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.seats import PUBLIC_SEAT, Seat
from hexwright_engine.session.session import Session
from hexwright_engine.session.turn_report import build_report
from hexwright_engine.text import _


class Channel(Struct):
    """A game's webhook and what it has been told, kept so that a restart repeats nothing."""

    address: str = ""
    ended_turn: int | None = None
    """The last finished turn that it knows of."""
    awaited: tuple[int, tuple[Seat, ...]] | None = None
    """The turn and the seats of the last "your turn"."""


def _channel_file(game_file: Path) -> Path:
    return hosted_folder() / f"{data_folder.storage_key(game_file)}.discord.json"


def read_channel(game_file: Path) -> Channel:
    """Return a game's channel. Its address is empty if it has none."""
    path = _channel_file(game_file)
    try:
        return msgspec.json.decode(path.read_bytes(), type=Channel)
    except FileNotFoundError:
        return Channel()
    except (OSError, msgspec.DecodeError):
        raise FileError(_("The stored webhook cannot be read. Give it again.")).at(path) from None


def _write_channel(game_file: Path, channel: Channel) -> None:
    disk.write_bytes(_channel_file(game_file), msgspec.json.encode(channel))


def set_webhook(game_file: Path, address: str) -> None:
    """Keep a hosted game's webhook. With no address, forget it."""
    address = address.strip() and check_address(address)
    with contextlib.suppress(FileError):
        if read_channel(game_file).address == address:
            return
    _write_channel(game_file, Channel(address))


class Announcer:
    """Posts on a thread of its own. If it falls behind, it skips to how the game stands now."""

    def __init__(
        self, game_file: Path, channel: Channel, report_error: Callable[[str], None]
    ) -> None:
        """`report_error` is called on that thread with each failure, and "" after a success."""
        self._game_file, self._channel, self._report_error = game_file, channel, report_error
        self._webhook = Webhook(channel.address)
        self._thread = ThreadPoolExecutor(1, "discord")
        self._latest: Snapshot | None = None
        self._is_closed = False
        self._storing = threading.Lock()

    def follow(self, session: Session) -> None:
        """Announce whatever is new in the session. Call it on the owner's thread."""
        if not self._is_closed:
            self._latest = Snapshot.of(session)
            work = self._thread.submit(self._announce, self._latest, dict(session.assets))
            work.add_done_callback(lambda done: done.cancelled() or done.result())  # Logs a fault.

    def close(self) -> None:
        """Send and store nothing more. It does not wait for the network."""
        with self._storing:
            self._is_closed = True
        self._webhook.close()
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _store(self) -> None:
        with self._storing:
            if not self._is_closed:  # The game may have another webhook by now.
                _write_channel(self._game_file, self._channel)

    def _announce(self, snapshot: Snapshot, assets: dict[str, Asset]) -> None:
        if snapshot is not self._latest or not self._channel.address:
            return
        session = snapshot.copy_to(Session(snapshot.state, assets))
        client = SeatClient(session, PUBLIC_SEAT)
        try:
            with language.report_language():
                self._announce_turn(session, client)
                self._announce_awaited(client)
        except Stopped:
            pass
        except HexwrightError as error:
            if isinstance(error, WebhookGone):
                self._channel = Channel()
                with contextlib.suppress(FileError):
                    self._store()
            self._report_error(str(error))

    def _send(self, messages: list[str], picture: fit_to_size.EncodedPicture | None = None) -> None:
        try:
            for number, text in enumerate(messages, 1):
                self._webhook.send(text, picture if number == len(messages) else None)
        except MessageRefused as error:  # It counts as sent, or it would hold up all later ones.
            self._report_error(str(error))
        else:
            self._report_error("")

    def _announce_turn(self, session: Session, client: SeatClient) -> None:
        view, known = client.view, self._channel.ended_turn
        ended = view.turn if client.status().result else view.turn - 1
        if known == ended:
            return
        if known is not None and ended < known:
            text = turn_or_round(
                view,
                _("The GM has taken the game back to turn {turn}."),
                _("The GM has taken the game back to round {turn}."),
            )
            self._send([text.format(turn=view.turn)])
        elif known is not None:
            report = build_report(session, PUBLIC, known + 1)
            self._send(report_markup.format_messages(report, "discord"), _picture(session, ended))
        self._channel.ended_turn = ended
        self._store()

    def _announce_awaited(self, client: SeatClient) -> None:
        view, seats = client.view, tuple(_awaited_seats(client))
        if self._channel.awaited == (view.turn, seats):
            return
        if seats:
            names = ", ".join(seat.title(view) for seat in seats)
            text = turn_or_round(
                view, _("Turn {turn}. Your turn: {names}"), _("Round {turn}. Your turn: {names}")
            ).format(turn=view.turn, names=names)
            self._send(report_markup.format_line(text, "discord"))
        self._channel.awaited = view.turn, seats
        self._store()


def _awaited_seats(client: SeatClient) -> list[Seat]:
    """Return the seats that the client knows the game to be waiting for."""
    view, seats = client.view, []
    for decision in () if client.status().result else client.decisions():
        own = [each.name for each in view.players if each.side == decision.who]
        seats += [Seat(decision.who, name) for name in decision.players or own or [""]]
    return list(dict.fromkeys(seats))


def _picture(session: Session, ended_turn: int) -> fit_to_size.EncodedPicture:
    view, images = session.view(PUBLIC), ImageCache(session.assets)
    settings = PictureSettings(
        DEFAULT_WIDTH, after_turn=ended_turn if ended_turn < view.turn else 0
    )
    try:
        return fit_to_size.fit_picture(view, images, settings, size_limits.PRESETS["discord"])
    finally:
        images.release()
