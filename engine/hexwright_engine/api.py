"""The public API. It is promised for ever, so only texts, numbers and plain data cross it."""

import gettext
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import hexwright_resources
from hexwright_engine.errors import (
    FileChangedError,
    FileError,
    HexwrightError,
    IllegalOrder,
    MalformedOrder,
    SaveWarning,
)
from hexwright_engine.files.saving import GameFiles
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.state import GM, PUBLIC
from hexwright_engine.session import seats
from hexwright_engine.session.rights import Rights
from hexwright_engine.session.seat_client import SeatClient
from hexwright_engine.session.session import Session
from hexwright_engine.text import _, using_catalogue

__all__ = [
    "FileChangedError",
    "FileError",
    "Game",
    "HexwrightError",
    "IllegalOrder",
    "MalformedOrder",
    "Reading",
    "SaveWarning",
    "Seat",
    "Wait",
    "open_game",
]


@dataclass(frozen=True, kw_only=True)
class Wait:
    """Something that the game is waiting for."""

    who: str
    """The side's id, or "gm"."""
    players: tuple[str, ...]
    """The players who have not handed in, if the side has several."""
    units: tuple[str, ...]
    """The units that have no order yet, as far as this seat knows."""
    question: str
    """What is asked. It is empty if the game just waits for orders."""
    answers: tuple[str, ...]
    """Orders with which this seat can move the game on."""


@dataclass(frozen=True, kw_only=True)
class Reading:
    """What was found in a post."""

    orders: tuple[str, ...]
    questions: tuple[str, ...]
    """What is unclear or illegal, and should be settled before the orders are given."""
    notes: tuple[str, ...]
    """What is only pointed out."""


@contextmanager
def _public_errors(
    catalogue: gettext.NullTranslations, otherwise: type[HexwrightError]
) -> Iterator[None]:
    """Use the game's language, and turn any private kind of error into a public one."""
    with using_catalogue(catalogue):
        try:
            yield
        except (FileError, IllegalOrder, MalformedOrder):
            raise
        except HexwrightError as error:
            public = otherwise(error.message, rule=error.rule)
            public.file, public.line = error.file, error.line
            raise public from None


class Seat:
    """Somebody's place at a game: it gives only their orders, and says only what they know."""

    def __init__(self, _client: SeatClient, _catalogue: gettext.NullTranslations) -> None:
        self._client, self._catalogue = _client, _catalogue

    def order(self, text: str, /) -> str:
        """Give one order, and return what this seat learns by it. A refusal changes nothing."""
        with _public_errors(self._catalogue, IllegalOrder):
            # Several, undone if the last is refused, would let that refusal reveal the future.
            if len(text.strip().splitlines()) > 1:
                raise MalformedOrder(_("Give one order at a time."))
            return "\n".join(self._client.order(text).lines)

    def read_post(self, text: str, /) -> Reading:
        """Find the orders in a player's or a side's own words. None of them is given."""
        # Slow to import.
        from hexwright_engine.files.word_lists import read_word_lists
        from hexwright_engine.posts.post_client import PostClient

        with _public_errors(self._catalogue, IllegalOrder):
            post = PostClient.of(self._client).read_post(text, read_word_lists())
        return Reading(orders=post.orders, questions=post.questions, notes=post.notes)

    def waiting(self) -> tuple[Wait, ...]:
        """Return what the game waits for, which is nothing once it is over."""
        with using_catalogue(self._catalogue):
            decisions = () if self._client.status().result else self._client.decisions()
            return tuple(map(self._wait, decisions))

    def report(self, *, since: int | None = None) -> str:
        """Return what this seat must do, and the news from that turn on, as plain text."""
        with using_catalogue(self._catalogue):
            report = self._client.report(since)
        blocks = ["\n".join(filter(None, (report.title, report.reader)))]
        for section in report.sections:
            items = [
                "\n  ".join([": ".join(filter(None, (item.lead, item.text))), *item.more])
                for item in section.items
            ]
            bulleted = "\n• ".join([section.heading, *items])
            blocks.append(bulleted if section.heading else "\n".join(items))
        return "\n\n".join(blocks)

    def data(self) -> dict[str, Any]:
        """Return a fresh copy of what `hexwright show --json` prints."""
        with using_catalogue(self._catalogue):
            return self._client.data()

    def _wait(self, decision: Decision) -> Wait:
        ready = (
            choice.order for choice in decision.choices if not (choice.disabled or choice.asks)
        )
        own = (order for order in ready if not self._client.refusal(order))
        return Wait(
            who=decision.who,
            players=decision.players,
            units=decision.unordered_units,
            question=decision.prompt if decision.question else "",
            answers=tuple(map(self._client.format_order, own)),
        )


class Game:
    """An open game, from `open_game`.

    Each kind of seat has a method of its own, so that nobody becomes the GM by being called "gm".
    """

    def __init__(
        self,
        _session: Session,
        _catalogue: gettext.NullTranslations,
        _rights: Rights,
        _files: GameFiles,
    ) -> None:
        self._session, self._catalogue, self._rights = _session, _catalogue, _rights
        self._files = _files

    def player(self, name: str, /) -> Seat:
        """Return the seat of the player with exactly this name, or else this alias."""
        players = self._session.state.players
        named = [player for player in players if name == player.name]
        named = named or [player for player in players if name in player.aliases]
        if len(named) != 1:
            with using_catalogue(self._catalogue):
                raise HexwrightError(_("There is no player “{word}”.").format(word=name))
        return self._seat(named[0].side, named[0].name)

    def side(self, name: str, /) -> Seat:
        """Return the seat of the side with this id or name. It commands all the side's units."""
        sides = self._session.state.sides
        named = [side for side in sides if name == side.id]
        named = named or [side for side in sides if name and name == side.name]
        if len(named) != 1:
            with using_catalogue(self._catalogue):
                raise HexwrightError(_("There is no side “{word}”.").format(word=name))
        return self._seat(named[0].id)

    def gm(self) -> Seat:
        """Return the seat that knows every secret, and can give any order."""
        return self._seat(GM)

    def public(self) -> Seat:
        """Return the seat that knows what all the players' sides know, and gives no orders."""
        return self._seat(PUBLIC)

    def save(self, path: str | PathLike[str], /, *, refuse_if_changed: bool = False) -> None:
        """Write the game with every secret: as .hexw, or as .toml without the history.

        If another program has changed the file since this game read or wrote it, back that version
        up and give a SaveWarning; or, with `refuse_if_changed`, raise FileChangedError.
        """
        file = Path(path)
        with _public_errors(self._catalogue, FileError):
            result = self._files.save(self._session, file, refuse_if_changed=refuse_if_changed)
            warning = result.warning(file)
        if warning:
            warnings.warn(warning, SaveWarning, stacklevel=2)

    def _seat(self, viewer: str, player: str = "") -> Seat:
        client = SeatClient(self._session, seats.Seat(viewer, player), self._rights)
        return Seat(client, self._catalogue)


def open_game(
    path: str | PathLike[str], /, *, language: str = "en", own_dice: bool = False
) -> Game:
    """Open a game or a scenario. With `own_dice`, players may write their rolls in their orders."""
    folder = hexwright_resources.FOLDER / "translations"
    if language != "en" and not gettext.find("hexwright", folder, [language]):
        raise ValueError(f"Hexwright has no translation into {language!r}")
    catalogue = gettext.translation("hexwright", folder, [language], fallback=True)
    with _public_errors(catalogue, FileError):
        files = GameFiles()
        return Game(files.open(Path(path))[0], catalogue, Rights(own_dice=own_dice), files)
