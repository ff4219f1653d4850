"""The public API. It is promised for ever, so only texts, numbers and plain data cross it."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import hexwright_resources
from hexwright_engine.errors import FileError, HexwrightError, IllegalOrder, MalformedOrder
from hexwright_engine.files import formats
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.orders import Order
from hexwright_engine.model.preview import Decision
from hexwright_engine.model.state import GM, PUBLIC, State
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.ruleset.view_json import view_as_json
from hexwright_engine.session.session import Session
from hexwright_engine.session.step_text import describe_steps
from hexwright_engine.session.turn_report import build_report
from hexwright_engine.text import _, using_catalogue

__all__ = [
    "FileError",
    "Game",
    "HexwrightError",
    "IllegalOrder",
    "MalformedOrder",
    "Reading",
    "Seat",
    "Wait",
    "open_game",
]


@dataclass(frozen=True, kw_only=True)
class Wait:
    """Something that the game is waiting for."""

    who: str
    """A side's id, or "gm"."""
    players: tuple[str, ...]
    """If the side has several: those who have not handed in."""
    units: tuple[str, ...]
    """Those that have no order yet, as far as this seat knows."""
    question: str
    """Empty if it just waits for orders."""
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


@dataclass(frozen=True)
class _Table:
    """What the seats at one game share."""

    session: Session
    catalogue: gettext.NullTranslations
    own_dice: bool


@contextmanager
def _refusing(
    catalogue: gettext.NullTranslations, otherwise: type[HexwrightError]
) -> Iterator[None]:
    """Speak the game's language, and let no private kind of error out."""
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
    """Somebody's place at a game: it gives only their orders, and tells only what they know."""

    def __init__(self, _table: _Table, _viewer: str, _player: str = "") -> None:
        self._table, self._viewer, self._player = _table, _viewer, _player

    def order(self, text: str, /) -> str:
        """Give one order, and return what this seat learns by it. A refusal changes nothing."""
        session = self._table.session
        with _refusing(self._table.catalogue, IllegalOrder):
            # Several, undone if the last is refused, would let that refusal tell of the future.
            if len(text.strip().splitlines()) > 1:
                raise MalformedOrder(_("Give one order at a time."))
            view = self._view()
            order = order_dispatch.parse_order(text, view)
            self._check_right(order, view)
            step = session.order(order, by=self._viewer)
            return "\n".join(describe_steps([step], self._view()))

    def read_post(self, text: str, /) -> Reading:
        """Find the orders in a player's or a side's own words. None of them is given."""
        # Slow to import.
        from hexwright_engine.files.word_lists import read_word_lists
        from hexwright_engine.posts import validation
        from hexwright_engine.posts.reader import Poster, Question, posters_of

        with _refusing(self._table.catalogue, IllegalOrder):
            view, side = self._view(), self._viewer
            if not view.side(side):
                raise IllegalOrder(_("A post is read for a player or a side."))
            units = tuple(unit.id for unit in view.sorted_units() if unit.side == side)
            posters = (each for each in posters_of(view) if each.name == self._player)
            poster = next(posters, Poster(side, side, (), units))
            read = validation.read_post(self._table.session.state, poster, text, read_word_lists())
            orders, asked = [], list(read.questions)
            for found in read.orders:
                if refusal := self._refusal(found.order, view):
                    asked.append(Question(refusal, found.spans))
                else:
                    orders.append(order_dispatch.format_order(found.order, view))
            said = [(each.blocks, validation.describe_question(view, text, each)) for each in asked]
        return Reading(
            orders=tuple(orders),
            questions=tuple(line for blocks, line in said if blocks),
            notes=tuple(line for blocks, line in said if not blocks),
        )

    def waiting(self) -> tuple[Wait, ...]:
        """What the game waits for. Empty once it is over."""
        with using_catalogue(self._table.catalogue):
            view, rules = self._view(), self._table.session.rules
            decisions = [] if rules.result(view) else rules.decisions(view)
            return tuple(self._wait(decision, view) for decision in decisions)

    def report(self, *, since: int | None = None) -> str:
        """The news from that turn on, the forces and what comes next, as plain text."""
        with using_catalogue(self._table.catalogue):
            post = build_report(self._table.session, self._viewer, since)
        blocks = ["\n".join(filter(None, (post.title, post.reader)))]
        for section in post.sections:
            items = (": ".join(filter(None, (item.lead, item.text))) for item in section.items)
            blocks.append("\n• ".join([section.heading, *items]))
        return "\n\n".join(blocks)

    def data(self) -> dict[str, Any]:
        """A fresh copy of what `hexwright show --json` prints."""
        with using_catalogue(self._table.catalogue):
            copy: dict[str, Any] = as_json_value(view_as_json(self._view()))
        return copy

    def _view(self) -> State:
        return self._table.session.view(self._viewer)

    def _check_right(self, order: Order, view: State) -> None:
        order_dispatch.check_right(order, view, self._player)
        if order.get("roll") and self._viewer != GM and not self._table.own_dice:
            raise IllegalOrder(_("The game rolls the dice here."))

    def _refusal(self, order: Order, view: State) -> str:
        try:
            self._check_right(order, view)
        except IllegalOrder as error:
            return error.message
        return ""

    def _wait(self, decision: Decision, view: State) -> Wait:
        ready = (each.order for each in decision.choices if not (each.disabled or each.asks))
        own = (order for order in ready if not self._refusal(order, view))
        return Wait(
            who=decision.who,
            players=decision.players,
            units=decision.unordered_units,
            question=decision.prompt if decision.question else "",
            answers=tuple(order_dispatch.format_order(order, view) for order in own),
        )


class Game:
    """An open game, from `open_game`. Each kind of seat has a method of its own, so that nobody
    becomes the GM by calling themselves "gm"."""

    def __init__(self, _table: _Table) -> None:
        self._table = _table

    def player(self, name: str, /) -> Seat:
        """By exactly their name, or else one of their aliases."""
        players = self._table.session.state.players
        named = [each for each in players if name == each.name]
        named = named or [each for each in players if name in each.aliases]
        if len(named) != 1:
            with using_catalogue(self._table.catalogue):
                raise HexwrightError(_("There is no player “{word}”.").format(word=name))
        return Seat(self._table, named[0].side, named[0].name)

    def side(self, name: str, /) -> Seat:
        """By its id. It commands the units of all its players."""
        if not self._table.session.state.side(name):
            with using_catalogue(self._table.catalogue):
                raise HexwrightError(_("There is no side “{word}”.").format(word=name))
        return Seat(self._table, name)

    def gm(self) -> Seat:
        """It knows every secret, and can give any order."""
        return Seat(self._table, GM)

    def public(self) -> Seat:
        """It knows what all the players' sides know, and gives no orders."""
        return Seat(self._table, PUBLIC)

    def save(self, path: str | PathLike[str], /) -> None:
        """With every secret: as .hexw, or as .toml without the history."""
        with _refusing(self._table.catalogue, FileError):
            formats.save_game(self._table.session, Path(path))


def open_game(
    path: str | PathLike[str], /, *, language: str = "en", own_dice: bool = False
) -> Game:
    """Open a game or a scenario. With `own_dice`, players may write their rolls in their orders."""
    folder = hexwright_resources.FOLDER / "translations"
    if language != "en" and not gettext.find("hexwright", folder, [language]):
        raise ValueError(f"Hexwright has no translation into {language!r}")
    catalogue = gettext.translation("hexwright", folder, [language], fallback=True)
    with _refusing(catalogue, FileError):
        return Game(_Table(formats.open_game(Path(path)), catalogue, own_dice))
