"""The campaign's implementation of `PostReader`."""

from collections.abc import Iterator, Sequence

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.posts.name_matching import Name
from hexwright_engine.posts.reader import ParsedPost, Poster, PostReader, Weight
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.campaign import bots
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.asides import drop_idle_places
from hexwright_engine.rules.campaign.posts.battle_reports import read_reports
from hexwright_engine.rules.campaign.posts.places import locate_names, names_in
from hexwright_engine.rules.campaign.posts.post_parser import PostParser
from hexwright_engine.rules.campaign.posts.similar_orders import order_variants
from hexwright_engine.rules.campaign.posts.verbs import BUILD_VERBS, MISSION_VERBS
from hexwright_engine.rules.campaign.turn_state import TurnState


class CampaignReader(PostReader):
    """Reads campaign orders from posts."""

    def names(self, view: State) -> Iterator[Name]:
        return names_in(view)

    def weight(self, token: Token) -> Weight:
        if token.cell or token.means("ditto") or token.keys_of("place") or token.keys_of("unit"):
            return Weight.STRONG
        if token.in_speech or token.means("loose"):
            return Weight.NONE
        if token.means("verb") and token.means(*MISSION_VERBS, *BUILD_VERBS):
            return Weight.STRONG
        is_thing = token.means(*MISSION_VERBS, *BUILD_VERBS) and not token.means("army")
        is_other = token.means("verb", "build", "size", "ap", "roll", "rest", "hq", "largest")
        return Weight.WEAK if is_thing or is_other else Weight.NONE

    def read(
        self, view: State, poster: Poster, tokens: Sequence[Token], earlier: Sequence[Order]
    ) -> ParsedPost:
        for token in (token for token in tokens if token.means("roll")):
            token.cell = None  # A d100 is a die.
        drop_idle_places(tokens)
        locate_names(tokens, view)
        battles = [b for b in TurnState.of(view).battles if poster.side in (b.attacker, b.defender)]
        report = read_reports(battles, poster.side, tokens)
        return report or PostParser(view, poster.side, tokens, earlier).parse()

    def similar_orders(self, view: State, refused: Order) -> list[Order]:
        if not {"side", "at"} <= set(refused.args):
            return []
        orders = [refused]
        for variant in order_variants(TurnPlan(view, refused["side"]), refused):
            orders += [] if variant in orders else [variant]
        return orders[1:]

    def order_key(self, order: Order) -> tuple[object, ...]:
        # An army that splits may send a part to each of its neighbours.
        part = order.cell("to") if "size" in order.args else ()
        return order.get("side", ""), order.cell("at"), order.verb, part

    def cancel_orders(self, view: State, orders: Sequence[Order]) -> list[Order]:
        """Return cancellations from the end of the list, so that earlier numbers stay valid."""
        return [
            make_order("cancel", side=side, number=number)
            for side in dict.fromkeys(each["side"] for each in orders if "side" in each.args)
            for number, written in reversed(list(enumerate(TurnPlan(view, side).orders, 1)))
            if written in orders
        ]

    def bot_orders(self, view: State, poster: Poster) -> list[Order]:
        return bots.plan_turn(view, poster.side)
