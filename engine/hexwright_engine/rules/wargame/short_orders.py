"""Reads orders as wargamers write them, by hexes: "0617-0618" and "attack 0717 with 0618"."""

import re
from collections.abc import Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.shared_orders import CommonArguments
from hexwright_engine.model.state import State, Unit
from hexwright_engine.posts.reader import Poster
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, formation_of
from hexwright_engine.ruleset.names import unit_name, units_called

_JOINS = frozenset(("-", "–", "—", "move", "moves"))
"""What stands before a move's last hex, besides an arrow or a language's word for "to"."""


def written(tokens: Sequence[Token]) -> str:
    """Return the tokens as their author wrote them."""
    pairs = zip([*tokens[:1], *tokens], tokens, strict=False)
    return "".join(("" if a.end == b.start else " ") + b.written for a, b in pairs).strip()


class ShortOrders:
    """Reads one poster's lines, knowing the orders that came before them."""

    def __init__(self, view: State, poster: Poster, so_far: Sequence[Order]) -> None:
        self._view, self._side = view, poster.side
        own = (view.units[name] for name in poster.units if name in view.units)
        self._units = [unit for unit in own if unit.kind == FORMATION.id and not unit.tray]
        self._moved_to = {
            name: order.cell("to")
            for order in so_far
            if order.verb == "move"
            for name in CommonArguments.of(order).ordered_units
        }

    def read(self, line: list[Token]) -> list[Order]:
        """Return each order that a line may mean; none if it is no such line."""
        return self._attack(line[1:]) if line[0].text == "attack" else self._moves(line)

    def _attack(self, words: list[Token]) -> list[Order]:
        """Read "HEX with HEX, HEX", where the attackers' hexes are those after their moves."""
        if len(words) < 3 or not (target := words[0].cell) or words[1].text not in ("with", "from"):
            return []
        names = []
        for token in (each for each in words[2:] if not each.means("and", "pause")):
            here = [u.id for u in self._units if self._moved_to.get(u.id, u.at) == token.cell]
            if not here:
                return []
            names += here
        return [make_order("attack", side=self._side, at=target, units=names)] if names else []

    def _moves(self, line: list[Token]) -> list[Order]:
        """Read "NAME from HEX to HEX", which needs only one of the name and the first hex."""
        *words, last = line
        while words and (words[-1].means("to") or words[-1].text in _JOINS):
            words.pop()
        if not (words and (to := last.cell)) or len(words) == len(line) - 1:
            return []
        units = [unit for unit in self._units if unit.id not in self._moved_to]
        if here := [unit for unit in units if unit.at == words[-1].cell]:
            units, words = here, words[:-1]
        while words and (words[-1].means("from", "at") or words[-1].text in (":", *_JOINS)):
            words.pop()
        if not words:
            return [_move(here, to)] if here else []
        # Counters that are alike and in one hex need no telling apart.
        kinds = {self._likeness(unit): unit for unit in self._called(written(words), units)[::-1]}
        return [_move([unit], to) for unit in reversed(kinds.values())]

    def _called(self, name: str, units: list[Unit]) -> list[Unit]:
        """Return those of the units that have this name; else those with it as a part of theirs."""
        view, part = self._view, re.compile(rf"(?<!\w){re.escape(name)}(?!\w)", re.IGNORECASE)
        if named := units_called(view, name):
            return [unit for unit in units if unit.id in named]
        return [unit for unit in units if part.search(unit_name(view, unit))]

    def _likeness(self, unit: Unit) -> tuple[object, ...]:
        name = FORMATION.values(self._view, unit)["name"] or unit.id
        return name, formation_of(self._view, unit)._replace(id="")


def _move(units: list[Unit], to: Cell) -> Order:
    first, *others = (unit.id for unit in units)
    return make_order("move", unit=first, to=to, units=others)
