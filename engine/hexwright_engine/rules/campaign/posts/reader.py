"""The campaign behind the reader's interface."""

from collections.abc import Iterator, Sequence

from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.posts.names import Name
from hexwright_engine.game.posts.reading import Poster, Reader, Reading
from hexwright_engine.game.posts.tokens import Token
from hexwright_engine.game.state import State
from hexwright_engine.rules.campaign import bots
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.posts.nearest import alike
from hexwright_engine.rules.campaign.posts.post import Post


class CampaignReader(Reader):
    def names(self, view: State) -> Iterator[Name]:
        for side in view.sides:
            yield from (Name("side", side.id, each) for each in (side.id, side.title))
        for player in view.players:
            yield from (Name("side", player.side, each) for each in (player.name, *player.aliases))
        for unit in view.units.values():
            if name := unit.values.get("name"):
                yield Name("unit", unit.id, name)
            if unit.kind == "army" and not unit.id.startswith(f"{unit.side}-"):
                yield Name("unit", unit.id, unit.id)

    def read(self, view: State, poster: Poster, tokens: Sequence[Token]) -> Reading:
        return Post(view, poster.side, tokens).reading()

    def nearest(self, view: State, refused: Order) -> list[Order]:
        found = [refused]
        for each in alike(Plan(view, refused["side"]), refused) if "at" in refused.args else ():
            found += [] if each in found else [each]
        return found[1:]

    def slot(self, given: Order) -> tuple[object, ...]:
        # An army that splits may send a part to each of its neighbours.
        part = given.cell("to") if "size" in given.args else ()
        return given["side"], given.cell("at"), given.verb, part

    def cancelling(self, view: State, orders: Sequence[Order]) -> list[Order]:
        """From the end of the list, so that the numbers before stay as they are."""
        return [
            order("cancel", side=side, number=number)
            for side in dict.fromkeys(each["side"] for each in orders)
            for number, written in reversed(list(enumerate(Plan(view, side).orders, 1)))
            if written in orders
        ]

    def stand_in(self, view: State, poster: Poster) -> list[Order]:
        return bots.plan(view, poster.side)
