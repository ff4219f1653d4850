"""Reads a pilot's post.

`talk` follows what is being talked of, and `numbers` says what each number is about. `moves` (with
`route` and `gauges`) and `shots` make the orders, and `dice` hands the rolls out among them.
Whatever is then left over becomes a question.
"""

from collections.abc import Iterable, Sequence

from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.posts.names import Name
from hexwright_engine.game.posts.reading import Poster, Reader, Reading
from hexwright_engine.game.posts.tokens import Token
from hexwright_engine.game.state import State
from hexwright_engine.rules.air import bots
from hexwright_engine.rules.air.orders import ATTACKS, MOVES
from hexwright_engine.rules.air.play import Play
from hexwright_engine.rules.air.posts import nearest, sortie
from hexwright_engine.rules.air.tables import FIGURES, STORES


class PilotReader(Reader):
    def names(self, view: State) -> Iterable[Name]:
        for unit in view.units.values():
            yield Name("id", unit.id, unit.id)
            yield Name("type", unit.id, unit.type)
            yield Name("type", unit.id, str(unit.values.get("name", "")))
        yield from (Name("store", name, name) for name in STORES.names(view))
        yield from (Name("figure", name, name) for name in FIGURES.names(view))

    def read(self, view: State, poster: Poster, tokens: Sequence[Token]) -> Reading:
        return sortie.read(view, poster, tokens)

    def nearest(self, view: State, refused: Order) -> list[Order]:
        return nearest.orders_like(view, refused)

    def slot(self, given: Order) -> tuple[object, ...]:
        return 0 if given.verb in MOVES else 1 if given.verb in ATTACKS else 2, given.get("unit")

    def cancelling(self, view: State, orders: Sequence[Order]) -> list[Order]:
        play, units = Play.of(view), sorted({given.get("unit", "") for given in orders})
        return [order("cancel", unit=name) for name in units if play.orders_of(name)]

    def stand_in(self, view: State, poster: Poster) -> list[Order]:
        return [given for given in bots.plan(view, poster.side) if given["unit"] in poster.units]
