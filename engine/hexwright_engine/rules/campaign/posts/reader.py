"""The campaign's implementation of `PostReader`."""

from collections.abc import Iterator, Sequence

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.posts.name_matching import Name
from hexwright_engine.posts.reader import ParsedPost, Poster, PostReader
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.campaign import bots
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.post_parser import PostParser
from hexwright_engine.rules.campaign.posts.similar_orders import order_variants


class CampaignReader(PostReader):
    """Reads campaign orders from posts."""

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

    def read(
        self, view: State, poster: Poster, tokens: Sequence[Token], earlier: Sequence[Order]
    ) -> ParsedPost:
        return PostParser(view, poster.side, tokens).parse()

    def similar_orders(self, view: State, refused: Order) -> list[Order]:
        orders = [refused]
        for variant in (
            order_variants(TurnPlan(view, refused["side"]), refused) if "at" in refused.args else ()
        ):
            orders += [] if variant in orders else [variant]
        return orders[1:]

    def order_key(self, order: Order) -> tuple[object, ...]:
        # An army that splits may send a part to each of its neighbours.
        part = order.cell("to") if "size" in order.args else ()
        return order["side"], order.cell("at"), order.verb, part

    def cancel_orders(self, view: State, orders: Sequence[Order]) -> list[Order]:
        """Return cancellations from the end of the list, so that earlier numbers stay valid."""
        return [
            make_order("cancel", side=side, number=number)
            for side in dict.fromkeys(each["side"] for each in orders)
            for number, written in reversed(list(enumerate(TurnPlan(view, side).orders, 1)))
            if written in orders
        ]

    def bot_orders(self, view: State, poster: Poster) -> list[Order]:
        return bots.plan_turn(view, poster.side)
