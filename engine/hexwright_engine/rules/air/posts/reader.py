"""The air game's implementation of `PostReader`."""

from collections.abc import Iterable, Sequence

from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.model.state import State
from hexwright_engine.posts.name_matching import Name
from hexwright_engine.posts.reader import ParsedPost, Poster, PostReader, Weight
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.air import bots
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant
from hexwright_engine.rules.air.move_rules import speed_risk
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.orders import ATTACK_VERBS, MOVE_VERBS
from hexwright_engine.rules.air.posts import post_parser, similar_orders, tagging
from hexwright_engine.rules.air.tables import FIGURES, STORES
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.weapons import weapon_name
from hexwright_engine.ruleset.names import unit_name

_MAX_PLACE_WORDS = 4
"""A longer text on the map is a remark, and no place's name."""


class AirPostReader(PostReader):
    """The air game's reader of forum posts."""

    def names(self, view: State) -> Iterable[Name]:
        for unit in view.units.values():
            yield Name("id", unit.id, unit.id)
            yield Name("id", unit.id, unit_name(view, unit), whole_only=True)
            yield Name("type", unit.id, unit.type)
            yield Name("type", unit.id, str(unit.values.get("name", "")))
        for store in STORES.names(view):
            yield Name("store", store, store)
            yield Name("store", store, weapon_name(store), whole_only=True)
        yield from (Name("figure", name, name) for name in FIGURES.names(view))
        grid = view.board.grid
        for note in view.board.notes.values():
            if len(note.points) == 1 and len(note.text.split()) <= _MAX_PLACE_WORDS:
                cell = grid.cell_at(note.points[0])
                if cell in grid and not note.gm_only:
                    yield Name("place", grid.name(cell), note.text)

    def weight(self, token: Token) -> Weight:
        return tagging.weight_of(token)

    def read(
        self, view: State, poster: Poster, tokens: Sequence[Token], earlier: Sequence[Order]
    ) -> ParsedPost:
        return post_parser.read_post(view, poster, tokens, earlier)

    def risk(self, view: State, order: Order) -> Message | None:
        plane = active_combatant(view, order.get("unit", ""))
        if order.verb != "fly" or not isinstance(plane, Aircraft):
            return None
        return speed_risk(plane, order.get("speed", plane.speed), options_of(view))

    def similar_orders(self, view: State, refused: Order) -> list[Order]:
        return similar_orders.orders_similar_to(view, refused)

    def order_key(self, order: Order) -> tuple[object, ...]:
        phase = 0 if order.verb in MOVE_VERBS else 1 if order.verb in ATTACK_VERBS else 2
        return phase, order.get("unit")

    def cancel_orders(self, view: State, orders: Sequence[Order]) -> list[Order]:
        turn_state, units = TurnState.of(view), sorted({order.get("unit", "") for order in orders})
        return [make_order("cancel", unit=name) for name in units if turn_state.orders_of(name)]

    def bot_orders(self, view: State, poster: Poster) -> list[Order]:
        return [
            order for order in bots.plan_turn(view, poster.side) if order["unit"] in poster.units
        ]
