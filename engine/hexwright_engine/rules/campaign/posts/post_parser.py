"""Parses one post: each action becomes an order or a question, and unused words are flagged."""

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

_MAX_ANSWERS = 8


class PostParser:
    """Turns the tokens of one side's post into orders and questions."""

    def __init__(self, view: State, side: str, tokens: Sequence[Token]) -> None:
        self._view, self._side, self._tokens = view, side, tokens
        self._parsed, self._start = ParsedPost(), TurnPlan(view, side, [])
        self._narrative = NarrativeFilter(
            tokens, side, {army.at for army in self._start.context.armies(side)}
        )
        self._taken: dict[ParsedAction, Order] = {}

    def parse(self) -> ParsedPost:
        clauses, grouper = (
            split_clauses(self._tokens),
            ClauseGrouper(self._start.context, self._side),
        )
        grouper.group(clauses)
        stories = [
            action
            for action in grouper.actions
            if self._narrative.is_narrative(action, grouper.actions)
        ]
        plain = {
            d: OrderCandidates(d, self._start).orders() for d in grouper.actions if d not in stories
        }
        for action in plain:
            others = (orders for each, orders in plain.items() if each is not action)
            self._choose_order(action, [orders[0] for orders in others if len(orders) == 1])
        for action, order, words in list(
            find_corrections(self._tokens, self._taken, self._start.context)
        ):
            self._parsed.add_note(_("A correction replaces this order."), _source_tokens(action))
            self._taken[action] = order
            action.tokens = [*action.tokens, *words]
        for action, order in self._taken.items():
            self._parsed.add(order, _source_tokens(action))
        for action in (each for each in stories if each.cells or not plain):
            self._parsed.add_note(
                _("This is read as story, not as an order."), _source_tokens(action)
            )
        for action in grouper.non_orders:
            consume_tokens(action.tokens)
        flag_unused_words(clauses, self._narrative, self._parsed)
        return self._parsed

    def _choose_order(self, action: ParsedAction, others: list[Order]) -> None:
        """Add the action's order, or a question. `others` are the post's other plain orders."""
        corrects, doubts, words = (
            self._correction_words(action),
            self._narrative.doubts(action),
            _source_tokens(action),
        )
        if not doubts and self._is_repeated(action):
            consume_tokens(words)
            return
        plan = TurnPlan(self._view, self._side, [] if corrects else self._taken.values())
        before = None if corrects or not action.follows else self._taken.get(action.follows)
        candidates = [
            apply_amounts(each, action, plan)
            for each in OrderCandidates(action, plan, before).orders()
        ]
        orders = [order for candidate in candidates for order in candidate.orders]
        legal = [order for order in orders if _is_legal(plan, order)]
        busy = [other["at"] for other in others]
        legal = [order for order in legal if order["at"] not in busy] or legal
        choice, answers = orders if len(orders) == 1 else legal, (legal or orders)[:_MAX_ANSWERS]
        if doubts:
            text = _("This is not a plain order. Is it meant to be carried out?")
            self._parsed.ask(text, [*words, *doubts], answers)
        elif len(choice) != 1 or len(action.verbs) > 1:
            self._parsed.ask(_deciding_question(orders), words, answers)
        elif _lacks_target(choice[0], action):
            self._parsed.ask(_("Which hex is meant?"), words, answers)
        elif any(candidate.stray for candidate in candidates if choice[0] in candidate.orders):
            self._parsed.ask(_("What does the number here mean for the order?"), words, answers)
        elif _omits_a_hex(choice[0], action):
            self._parsed.ask(_("Which of these hexes does the order mean?"), words, answers)
        else:
            if len(orders) > 1 or not (action.follows or _names_army(choice[0], action)):
                text = _("The post leaves a part of this order open, but only this one is legal.")
                self._parsed.add_note(text, words)
            elif action.is_inferred:
                self._parsed.add_note(_("The verb here is unknown: check the order."), words)
            self._add_order(action, choice[0], corrects)

    def _is_repeated(self, action: ParsedAction) -> bool:
        """Return whether the action repeats an order, as when a list follows a story."""
        candidates = OrderCandidates(action, self._start).orders()
        if len(candidates) != 1 or action.says("again"):
            return False
        again = apply_amounts(candidates[0], action, self._start).orders
        return len(again) == 1 and again[0] in self._taken.values()

    def _correction_words(self, action: ParsedAction) -> list[Token]:
        since = max((each.tokens[-1].end for each in self._taken), default=action.tokens[-1].end)
        until = action.tokens[-1].end
        return [t for t in self._tokens if t.means("correction") and since <= t.start < until]

    def _add_order(self, action: ParsedAction, order: Order, corrects: list[Token]) -> None:
        rivals = {earlier: old for earlier, old in self._taken.items() if old["at"] == order["at"]}
        whole = {earlier: old for earlier, old in rivals.items() if "size" not in old.args}
        if corrects and len(rivals) == 1:
            replaced = next(iter(rivals))
            self._parsed.add_note(_("A correction replaces this order."), _source_tokens(replaced))
            taken = self._taken.items()
            self._taken = dict(
                (action, order) if other is replaced else (other, old) for other, old in taken
            )
            consume_tokens(corrects)
        elif corrects and not action.says("again"):
            text = _("Which order does this correct?")
            self._parsed.ask(text, [*corrects, *_source_tokens(action)], [order])
        elif duplicates := [earlier for earlier, old in whole.items() if old.verb == order.verb]:
            # Ask, since the rules would silently replace the earlier order with the later.
            text = _("This army is given two orders, and acts only once. Which stands?")
            answers = [self._taken.pop(duplicates[0]), order]
            answers = answers[:1] if answers[0] == order else answers
            self._parsed.ask(
                text, [*_source_tokens(duplicates[0]), *_source_tokens(action)], answers
            )
        else:
            self._taken[action] = order


def _source_tokens(action: ParsedAction) -> list[Token]:
    borrowed = [mention.token for mention in action.mentions if mention.token not in action.tokens]
    return borrowed + [t for t in action.tokens if not t.means("stop", "pause", "and", "but")]


def _names_army(order: Order, action: ParsedAction) -> bool:
    return any(mention.cell == order.cell("at") for mention in action.mentions)


def _lacks_target(order: Order, action: ParsedAction) -> bool:
    """Return whether the post omits the target. No army is sent where its player has not said."""
    if "to" not in order.args or order.cell("to") in {mention.cell for mention in action.mentions}:
        return False
    names_foe = action.says("enemy") or any(token.keys_of("side") for token in action.tokens)
    return not (names_foe and order.verb in ACTIVE)


def _omits_a_hex(order: Order, action: ParsedAction) -> bool:
    used = {order.cell(key) for key in ("at", "to") if key in order.args}
    return order.verb != "eavesdrop" and not action.cells <= used


def _is_legal(plan: TurnPlan, order: Order) -> bool:
    try:
        plan.price(order)
    except ActionRefused:
        return False
    return True


def _deciding_question(orders: list[Order]) -> str:
    """Return the question whose answer would choose among these orders."""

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
