"""Reads one post: each deed becomes an order or a question, and so does whatever is left over."""

from collections.abc import Sequence

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.reader import ParsedPost, consume_tokens
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.clause_grouping import ClauseGrouper
from hexwright_engine.rules.campaign.posts.clauses import split_clauses
from hexwright_engine.rules.campaign.posts.corrections import find_corrections
from hexwright_engine.rules.campaign.posts.narrative_filter import NarrativeFilter
from hexwright_engine.rules.campaign.posts.order_amounts import apply_amounts
from hexwright_engine.rules.campaign.posts.order_candidates import OrderCandidates
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.posts.unused_words import flag_unused_words
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.text import _

_MOST_ANSWERS = 8


class PostParser:
    def __init__(self, view: State, side: str, tokens: Sequence[Token]) -> None:
        self._view, self._side, self._tokens = view, side, tokens
        self._reading, self._start = ParsedPost(), TurnPlan(view, side, [])
        self._prose = NarrativeFilter(
            tokens, side, {army.at for army in self._start.context.armies(side)}
        )
        self._taken: dict[ParsedAction, Order] = {}

    def parse(self) -> ParsedPost:
        clauses, gatherer = (
            split_clauses(self._tokens),
            ClauseGrouper(self._start.context, self._side),
        )
        gatherer.group(clauses)
        told = [
            deed for deed in gatherer.actions if self._prose.is_narrative(deed, gatherer.actions)
        ]
        plain = {
            d: OrderCandidates(d, self._start).orders() for d in gatherer.actions if d not in told
        }
        for deed in plain:
            others = (orders for each, orders in plain.items() if each is not deed)
            self._settle(deed, [orders[0] for orders in others if len(orders) == 1])
        for deed, order, words in list(
            find_corrections(self._tokens, self._taken, self._start.context)
        ):
            self._reading.add_note(_("A correction replaces this order."), _telling(deed))
            self._taken[deed] = order
            deed.tokens = [*deed.tokens, *words]
        for deed, order in self._taken.items():
            self._reading.add(order, _telling(deed))
        for deed in (each for each in told if each.cells or not plain):
            self._reading.add_note(_("This is read as story, not as an order."), _telling(deed))
        for deed in gatherer.non_orders:
            consume_tokens(deed.tokens)
        flag_unused_words(clauses, self._prose, self._reading)
        return self._reading

    def _settle(self, deed: ParsedAction, others: list[Order]) -> None:
        """`others` are what the rest of the post plainly orders."""
        corrects, doubts, words = self._corrects(deed), self._prose.doubts(deed), _telling(deed)
        if not doubts and self._is_repeated(deed):
            consume_tokens(words)
            return
        plan = TurnPlan(self._view, self._side, [] if corrects else self._taken.values())
        before = None if corrects or not deed.follows else self._taken.get(deed.follows)
        senses = [
            apply_amounts(each, deed, plan) for each in OrderCandidates(deed, plan, before).orders()
        ]
        orders = [order for sense in senses for order in sense.orders]
        legal = [order for order in orders if _is_legal(plan, order)]
        busy = [other["at"] for other in others]
        legal = [order for order in legal if order["at"] not in busy] or legal
        choice, answers = orders if len(orders) == 1 else legal, (legal or orders)[:_MOST_ANSWERS]
        if doubts:
            text = _("This is not a plain order. Is it meant to be carried out?")
            self._reading.ask(text, [*words, *doubts], answers)
        elif len(choice) != 1 or len(deed.verbs) > 1:
            self._reading.ask(_gap_in(orders), words, answers)
        elif _has_no_aim(choice[0], deed):
            self._reading.ask(_("Which hex is meant?"), words, answers)
        elif any(sense.stray for sense in senses if choice[0] in sense.orders):
            self._reading.ask(_("What does the number here mean for the order?"), words, answers)
        elif _leaves_out(choice[0], deed):
            self._reading.ask(_("Which of these hexes does the order mean?"), words, answers)
        else:
            if len(orders) > 1 or not (deed.follows or _names_army(choice[0], deed)):
                text = _("The post leaves a part of this order open, but only this one is legal.")
                self._reading.add_note(text, words)
            elif deed.is_inferred:
                self._reading.add_note(_("The verb here is unknown: check the order."), words)
            self._take(deed, choice[0], corrects)

    def _is_repeated(self, deed: ParsedAction) -> bool:
        """As when an order is told as a story, and then again in a list."""
        senses = OrderCandidates(deed, self._start).orders()
        if len(senses) != 1 or deed.says("again"):
            return False
        again = apply_amounts(senses[0], deed, self._start).orders
        return len(again) == 1 and again[0] in self._taken.values()

    def _corrects(self, deed: ParsedAction) -> list[Token]:
        since = max((each.tokens[-1].end for each in self._taken), default=deed.tokens[-1].end)
        until = deed.tokens[-1].end
        return [t for t in self._tokens if t.means("correction") and since <= t.start < until]

    def _take(self, deed: ParsedAction, order: Order, corrects: list[Token]) -> None:
        rivals = {each: old for each, old in self._taken.items() if old["at"] == order["at"]}
        whole = {each: old for each, old in rivals.items() if "size" not in old.args}
        if corrects and len(rivals) == 1:
            replaced = next(iter(rivals))
            self._reading.add_note(_("A correction replaces this order."), _telling(replaced))
            taken = self._taken.items()
            self._taken = dict((deed, order) if e is replaced else (e, old) for e, old in taken)
            consume_tokens(corrects)
        elif corrects and not deed.says("again"):
            text = _("Which order does this correct?")
            self._reading.ask(text, [*corrects, *_telling(deed)], [order])
        elif twins := [each for each, old in whole.items() if old.verb == order.verb]:
            # The rules would let the later replace the earlier, without a word.
            text = _("This army is given two orders, and acts only once. Which stands?")
            answers = [self._taken.pop(twins[0]), order]
            answers = answers[:1] if answers[0] == order else answers
            self._reading.ask(text, [*_telling(twins[0]), *_telling(deed)], answers)
        else:
            self._taken[deed] = order


def _telling(deed: ParsedAction) -> list[Token]:
    borrowed = [place.token for place in deed.mentions if place.token not in deed.tokens]
    return borrowed + [t for t in deed.tokens if not t.means("stop", "pause", "and", "but")]


def _names_army(order: Order, deed: ParsedAction) -> bool:
    return any(place.cell == order.cell("at") for place in deed.mentions)


def _has_no_aim(order: Order, deed: ParsedAction) -> bool:
    """However few the choices, no army is sent where its player has not said."""
    if "to" not in order.args or order.cell("to") in {place.cell for place in deed.mentions}:
        return False
    names_foe = deed.says("enemy") or any(token.keys_of("side") for token in deed.tokens)
    return not (names_foe and order.verb in ACTIVE)


def _leaves_out(order: Order, deed: ParsedAction) -> bool:
    used = {order.cell(key) for key in ("at", "to") if key in order.args}
    return order.verb != "eavesdrop" and not deed.cells <= used


def _is_legal(plan: TurnPlan, order: Order) -> bool:
    try:
        plan.price(order)
    except ActionRefused:
        return False
    return True


def _gap_in(orders: list[Order]) -> str:
    """The question that would tell these apart."""

    def differ(key: str) -> bool:
        return any(each.get(key) != orders[0].get(key) for each in orders)

    if len({each.verb for each in orders}) > 1:
        return _("Which action is meant?")
    questions = {
        "at": _("Which army does this?"),
        "to": _("Which hex is meant?"),
        "victim": _("Who is to be eavesdropped on?"),
        "size": _("How much of the army moves?"),
        "ap": _("How many AP go to the eavesdropping?"),
    }
    unknown = _("Which army does this, and to which hex?")
    return next((text for key, text in questions.items() if differ(key)), unknown)
