"""Parses one post: an action that can mean only one order becomes it, and any other a question."""

from collections.abc import Sequence
from itertools import pairwise

from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.posts.reader import ParsedPost, consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.rules.campaign.posts.asides import (
    QUALIFIERS,
    AsideReader,
    is_chat,
    use_preamble,
    use_story,
    use_true_sum,
)
from hexwright_engine.rules.campaign.posts.clause_grouping import ClauseGrouper
from hexwright_engine.rules.campaign.posts.clauses import split_clauses
from hexwright_engine.rules.campaign.posts.corrections import OrderList
from hexwright_engine.rules.campaign.posts.doubts import doubts_about, is_reversed
from hexwright_engine.rules.campaign.posts.order_amounts import apply_amounts
from hexwright_engine.rules.campaign.posts.order_candidates import OrderCandidates
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction, cells_of
from hexwright_engine.rules.campaign.posts.prices import check_prices
from hexwright_engine.rules.campaign.posts.rolls import apply_dice, take_out_dice
from hexwright_engine.rules.campaign.posts.verbs import (
    ACTION_WORDS,
    VAGUE_VERBS,
    is_terse,
)
from hexwright_engine.rules.campaign.refusals import ActionRefused
from hexwright_engine.text import _

_MAX_ANSWERS = 8


class PostParser:
    """Turns the tokens of one side's post into orders and questions."""

    def __init__(
        self, view: State, side: str, tokens: Sequence[Token], earlier: Sequence[Order]
    ) -> None:
        self._view, self._side, self._tokens = view, side, tokens
        self._context = TurnPlan(view, side, []).context
        self._armies = {army.at for army in self._context.armies(side)}
        self._parsed = ParsedPost()
        self._list = OrderList(earlier, self._parsed)
        self._sentences: dict[int, list[Token]] = {}

    def parse(self) -> ParsedPost:
        """Return the post's orders and questions."""
        dice = take_out_dice(self._tokens)
        clauses = split_clauses(self._tokens)
        for token in (token for clause in clauses for token in clause.tokens):
            self._sentences.setdefault(token.sentence, []).append(token)
        grouper = ClauseGrouper(self._context, self._side, clauses)
        remarks = [action for action in grouper.actions if not self._is_placed(action)]
        for part in sorted([*grouper.actions, *grouper.others], key=lambda p: p.tokens[0].start):
            if part.kind == "cancel":
                self._list.cancel(part, self._sentence_of(part))
            elif part in grouper.others:
                self._list.correct_hex(self._sentence_of(part), self._context)
            elif part not in remarks:
                self._read_action(part)
        for action in remarks:
            self._read_remark(action)
        words = [token for sentence in self._sentences.values() for token in sentence]
        apply_dice(dice, words, self._list.taken, self._context, self._parsed)
        asides = AsideReader(self._armies, self._list, self._parsed)
        for part in grouper.others:
            asides.read(part, self._sentence_of(part))
        for action, order in self._list.taken.items():
            rolls = {die.token for die in dice}
            rolls |= {each.token for each in action.amounts if each.kind in ("roll", "chance")}
            kept = [t for t in action.tokens if not t.means("stop", "pause", "and", "but")]
            self._parsed.add(order, (t for t in kept if t.used or not _needs_use(t, rolls)))
        left = TurnPlan(self._view, self._side, self._list.orders).ap_left
        self._use_idle_sentences(asides, left)
        self._ask_about_remainders(left)
        if not self._parsed.blocked:
            parts = [*grouper.actions, *grouper.others]
            check_prices(self._view, self._side, parts, self._list, self._parsed)
        return self._parsed

    def _use_idle_sentences(self, asides: AsideReader, left: int) -> None:
        """Use the words of true sums, empty fields and story. `left` is the AP after the orders."""
        first = min((t.sentence for t in self._tokens if t.in_order), default=0)
        budget = TurnPlan(self._view, self._side, []).ap_left
        listens = any(order.verb == "eavesdrop" for order in self._list.orders)
        for number, sentence in self._sentences.items():
            use_true_sum(sentence, budget - left, left, listens=listens)
            asides.use_empty_field(sentence)
            asides.use_idle_hexes(sentence, self._context.grid)
            if number < first:
                use_preamble(sentence, can_act=asides.has_idle_army)
            before = self._sentences.get(number - 1, [])
            if not any(token.in_order for token in before):  # It may be the order's details.
                use_story(sentence)

    def _ask_about_remainders(self, ap_left: int) -> None:
        """Ask about a move whose size comes only from a bare "1 left", which is true of the AP."""
        for action, order in self._list.taken.items():
            words = [t for t in action.tokens if not t.means("stop", "pause", "left")]
            amounts = [(each.kind, each.value, each.token) for each in action.amounts]
            is_bare = sum(t.means("left") for t in action.tokens) == 1  # Not "leaving 1 behind"
            if "size" in order.args and is_bare and amounts == [("left", ap_left, words[-1])]:
                answers = [order, order.with_args(size=None)]
                self._parsed.ask(_("How much of the army moves?"), words[-1:], answers)

    def _sentence_of(self, part: ParsedAction) -> list[Token]:
        numbers = sorted({token.sentence for token in part.tokens})
        return [token for number in numbers for token in self._sentences[number]]

    def _is_placed(self, action: ParsedAction) -> bool:
        """Return whether an action says where it happens, or carries on one that does."""
        if action.cells:
            return not (action.verb_token.in_speech and action.cells.isdisjoint(self._armies))
        if action.mentions:
            verb = action.verb_token
            is_story = verb.means("loose") and not action.says("army", "own")  # "They limp home"
            return not (verb.in_speech or (is_story and not is_terse(action.tokens, 1)))
        carries_on = action.says("rest") or is_terse(action.tokens)
        return bool(action.follows and carries_on and self._is_placed(action.follows))

    # Orders

    def _read_action(self, action: ParsedAction) -> None:
        """Add the one order that an action can mean, or else a question."""
        taken, doubts = self._list.taken, doubts_about(action, self._sentences)
        for word, following in pairwise(self._sentence_of(action)):
            # "Red wants D4 to attack", "Red says: D4 attacks"
            is_theirs = following.means("says") or (following.means("do") and word in action.tokens)
            if is_theirs and word.keys_of("side") - {self._side}:
                doubts.append(word)
        nearby = self._nearby(action)
        corrects = any_means(nearby, "correction", "cancel", "instead")
        plan = TurnPlan(self._view, self._side, [] if corrects else taken.values())
        if not doubts and self._add_repetition(action):
            return
        before = taken.get(action.follows) if action.follows else None
        candidates = OrderCandidates(action, plan, before).orders()
        results = [apply_amounts(each, action, plan) for each in candidates]
        orders = [order for result in results for order in result.orders]
        legal = [order for order in orders if _is_legal(plan, order)]
        if action.verbs == {"road"} and len(action.cells) == 2 and legal:
            orders = legal  # It is the same road, whichever end builds it.
        if doubts or any(is_reversed(action, order) for order in orders):
            question = _("This is not a plain order. Is it meant to be carried out?")
        elif len(orders) != 1 or len(action.verbs) > 1:
            question = _deciding_question(orders)
        elif any(result.stray for result in results):
            question = _("What does the number here mean for the order?")
        elif not (question := self._hex_question(action, orders[0], follows=bool(before))):
            self._list.add(action, orders[0], nearby)
            return
        answers = (legal or orders)[:_MAX_ANSWERS]
        self._parsed.ask(question, [*action.tokens, *doubts], answers, dismissable=True)

    def _nearby(self, action: ParsedAction) -> list[Token]:
        """Return the words from the last order to the end of this one, at most a sentence back."""
        first, since = action.tokens[0], [each.tokens[-1].end for each in self._list.taken]
        words = [*self._sentences.get(first.sentence - 1, []), *self._sentence_of(action)]
        return [t for t in words if max(since, default=0) <= t.start < action.tokens[-1].end]

    def _hex_question(self, action: ParsedAction, order: Order, *, follows: bool) -> str:
        """Return the question to ask if the order's hexes are not just those that are named."""
        said = {mention.cell for mention in action.mentions}
        named = sum(not mention.is_indirect for mention in action.mentions)
        sites = {m.cell for m in action.mentions if m.token.means("hq") and "to" not in order.args}
        if order.verb != "eavesdrop" and not action.cells | sites <= cells_of(order):
            return _("Which of these hexes does the order mean?")
        if "to" in order.args and order.cell("to") not in said:
            return _("Which hex is meant?")
        if order.cell("at") not in action.cells and len(action.cells) == 1 < named:
            return _("Which army does this?")  # One hex of "C4 attacks C4" is a slip.
        if order.cell("at") not in said and not follows:
            # Only one army borders the target, but "I will crush you in E4" is no order.
            is_plain = is_terse(action.tokens, 1) and not action.says("threat")
            return "" if is_plain else _("Which army does this?")
        return ""

    def _add_repetition(self, action: ParsedAction) -> bool:
        """Add the action's words to an order that it only repeats, and return whether it does."""
        start = TurnPlan(self._view, self._side, [])
        fitting = [each for each, order in self._list.taken.items() if action.describes(order)]
        if len(fitting) != 1 or action.says("again", "rest", "all"):
            return False
        order = self._list.taken[fitting[0]]
        if len(action.cells) >= action.cells_needed or action.amounts:
            again = OrderCandidates(action, start).orders()
            results = [apply_amounts(each, action, start) for each in again]
            if not any(order in result.orders and not result.stray for result in results):
                return False
            if (
                order.verb == "move"
                and "size" in order.args
                and not action.sentences_since(fitting[0])
            ):
                return False
        elif not {mention.cell for mention in action.mentions} <= cells_of(order):
            return False
        fitting[0].tokens = sorted([*fitting[0].tokens, *action.tokens], key=lambda t: t.start)
        return True

    # The rest of the post

    def _read_remark(self, action: ParsedAction) -> None:
        """Read an action with no hex. It repeats an order, or may be one that lacks its army."""
        verb = action.verb_token
        fits = any(action.describes(order) for order in self._list.taken.values())
        points = action.says("rest", "again", "heading", "ordinal", "split", "ap")
        if (fits and not points and not action.cells) or is_chat(self._sentence_of(action)):
            consume_tokens(t for t in action.tokens if t.means(*ACTION_WORDS))
        elif not verb.in_speech and not action.says("past", "elsewhen"):
            is_exact = not action.verbs <= set(VAGUE_VERBS) and not verb.means("loose")
            has_army = action.says("army", "own", "rest") and is_terse(action.tokens, 1)
            if (is_exact and is_terse(action.tokens, 2)) or (has_army and points):
                self._read_action(action)


def _needs_use(token: Token, dice: set[Token]) -> bool:
    return token.means("ditto", *QUALIFIERS) or token in dice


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
