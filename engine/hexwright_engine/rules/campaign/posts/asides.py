"""Uses the words of the clauses that are understood, but order nothing.

One that may contradict an order, or hide another, is left unused, so that it is asked about.
"""

from collections.abc import Sequence
from itertools import pairwise

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.reader import ParsedPost, consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means, count_unknown, group_tokens
from hexwright_engine.rules.campaign.actions import ACTIVE, PASSIVE
from hexwright_engine.rules.campaign.posts.amounts import PRICES
from hexwright_engine.rules.campaign.posts.corrections import OrderList
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction, cells_of
from hexwright_engine.rules.campaign.posts.verbs import (
    ACTION_WORDS,
    BUILD_VERBS,
    MISSION_VERBS,
    VERB_WORDS,
    buildables_in,
    is_terse,
)
from hexwright_engine.text import _

QUALIFIERS = ("if", "maybe", "or", "not", "correction", "cancel")
"""The words that are not used merely by standing beside an order."""
_MIN_STORY_WORDS = 2


def is_chat(sentence: list[Token]) -> bool:
    """Return whether a sentence is only about the club: "I can play on Friday, if that suits"."""
    acts = any(
        t.cell or (t.means("stay", *ACTION_WORDS) and not t.means("loose")) for t in sentence
    )
    return any_means(sentence, "chat") and not acts


def drop_idle_places(tokens: Sequence[Token]) -> None:
    """Drop the places from a sentence that says or asks how things are: "Is the mill free?"."""
    for sentence in group_tokens(tokens, "sentence"):
        acts = any_means(sentence, "army", "do", "to", "instead", *ACTION_WORDS, *QUALIFIERS)
        asks = sentence[-1].text == "?"
        tells = any_means(sentence, "has", "past") and count_unknown(sentence) > 0
        if (asks or tells) and not (acts or any(t.cell or t.means("not") for t in sentence)):
            for token in sentence:
                token.names = frozenset(name for name in token.names if name[0] != "place")


def use_true_sum(sentence: list[Token], spent: int, left: int, *, listens: bool) -> None:
    """Use a sentence that only gives the AP spent or left, if its numbers are right.

    If the side `listens`, a sum that is spent may be meant for the eavesdropping alone.
    """
    numbers = [token.number for token in sentence if token.number is not None]
    if not any_means(sentence, "ap", "total", "waste") or any_means(
        sentence, "if", "not", "cancel"
    ):
        return
    is_bare = count_unknown(sentence) <= _MIN_STORY_WORDS and not any(
        t.cell or t.names or t.means("extra", "again", "instead", *ACTION_WORDS) for t in sentence
    )
    sums = [[spent], [spent, spent + left]] if any_means(sentence, "total") or not listens else []
    if any_means(sentence, "left", "rest", "waste"):
        sums += [[left], [spent, left], [spent, spent + left, left]]
    if is_bare and numbers in sums:
        consume_tokens(sentence)


def use_preamble(sentence: list[Token], *, can_act: bool) -> None:
    """Use the words of story that comes before every order and names no hex.

    It cannot change the orders. It may hide another one only if the side still `can_act`.
    """
    if not count_unknown(sentence) or any(t.cell or t.number is not None for t in sentence):
        return
    if any_means(sentence, "half", "split") or sentence[0].means("rest"):
        return  # It may say which part of an army is meant.
    moot = ["rest", "size", "ap", "roll", *(() if can_act else ACTION_WORDS)]
    if not (buildables_in(sentence) or any_means(sentence, "army", "own", "rest")):
        moot.append("build")  # "Nobody builds an empire in a day."
    if not (can_act and any_means(sentence, "verb")):
        consume_tokens(token for token in sentence if token.means(*moot))


def use_story(sentence: list[Token]) -> None:
    """Use the words of a sentence that names no hex, where they cannot bear on an order.

    These are a doubt about something else, and what others did in the past.
    """
    if any(token.cell or token.in_order or token.means("hq") for token in sentence):
        return
    is_about_orders = any_means(sentence, "previous", "field", "unsettled")
    if count_unknown(sentence) >= _MIN_STORY_WORDS and not is_about_orders:
        consume_tokens(token for token in sentence if token.tags == {"maybe"})
    for clause in group_tokens(sentence, "clause"):
        if _is_past(clause):
            consume_tokens(t for t in clause if t.means(*ACTION_WORDS, "spelled", "size"))


def _is_past(clause: list[Token]) -> bool:
    """Return whether a clause tells what others did: "the attack was beaten back"."""
    is_about_orders = any_means(clause, "own", "field", "correction", "cancel", "instead", "again")
    is_wish = any(a.means("to") and b.means(*VERB_WORDS) for a, b in pairwise(clause))
    return any_means(clause, "past") and not (is_about_orders or is_wish)


def _sets_army_on_side(clause: list[Token]) -> bool:
    """Return whether an army does something to a side: "the lads give Red a good kicking"."""
    army = next((token for token in clause if token.means("army")), None)
    if army is None or any_means(clause, "past", "story", "has"):
        return False
    return any(t.keys_of("side") and t.start > army.end and not t.in_speech for t in clause)


class AsideReader:
    """Reads the clauses that are no part of an order, once the orders are known."""

    def __init__(self, armies: set[Cell], orders: OrderList, parsed: ParsedPost) -> None:
        self._armies, self._list, self._parsed = armies, orders, parsed
        self._idle = armies - {order.cell("at") for order in orders.orders}

    @property
    def has_idle_army(self) -> bool:
        return bool(self._idle)

    def read(self, part: ParsedAction, sentence: list[Token]) -> None:
        """Use the words of a clause that orders nothing, or ask if it may hide an order."""
        self._read_bookkeeping(part)
        words = [t for t in part.tokens if t.number is None and not t.means(*QUALIFIERS)]
        if is_chat(sentence):
            consume_tokens(t for t in part.tokens if not t.means("cancel", "correction", "roll"))
        elif part.kind in ("denied", "deferred"):
            self._read_non_order(part)
        elif part.kind == "reason":
            if len(part.cells) > 1 or part.says(*ACTION_WORDS, "do", "again"):
                if part.cells & self._idle:
                    return
                if self._describes_idle_army(part) and part.says(*VERB_WORDS):
                    self._ask_for_order(part)  # "To be safe HQ builds a defence."
            consume_tokens([*words, *(t for t in part.tokens if t.means("maybe", "not"))])
        elif part.kind in ("stay", "subject"):
            self._read_stay(part, words)
        elif part.kind == "plain":
            self._read_comment(part, sentence)

    def use_idle_hexes(self, sentence: list[Token], grid: Grid) -> None:
        """Use the hexes of a sentence that orders nothing, if no other order could be about them.

        These are armies that stay, and others' hexes in story that no idle army can reach.
        """
        hexes = [token for token in sentence if token.cell]
        cells = {token.cell for token in hexes if token.cell}
        doubts = (tag for tag in QUALIFIERS if tag != "not")
        if any(t.in_order for t in sentence) or any_means(sentence, "instead", *doubts):
            return
        if cells <= self._idle:
            words = [token for token in sentence if not token.means("stop", "filler")]
            is_blank = any(t.text == ":" for t in words[-2:-1]) and words[-1].means("not", "none")
            stays = any_means(sentence, "stay") and not any_means(sentence, "not")
            acts = any_means(sentence, "do", *ACTION_WORDS)
            if (stays or is_blank) and is_terse(sentence) and not acts:
                consume_tokens(hexes)
            return
        if cells & self._armies or not count_unknown(sentence):
            return
        is_before = all(each.tokens[0].start > sentence[-1].start for each in self._list.taken)
        ordered = {cell for order in self._list.orders for cell in cells_of(order)}
        for token in hexes:
            clause = [each for each in sentence if each.clause == token.clause]
            is_reached = any(token.cell in grid.neighbours(army) for army in self._idle)
            is_acted_on = any_means(clause, "army", "do", "to", *ACTION_WORDS) or any_means(
                clause[: clause.index(token)], "own"
            )
            if token.cell in ordered:
                is_idle = is_before and not (is_reached and any_means(clause, "army"))
            else:
                is_told = any_means(clause, "has", "past") and not any_means(clause, "own")
                is_idle = is_before and not is_acted_on and (is_told or not is_reached)
                # "That refinery won't capture itself."
                is_idle |= is_before and bool(token.keys_of("place")) and not is_reached
            if is_idle and self._list.taken:
                consume_tokens([token])

    def use_empty_field(self, sentence: list[Token]) -> None:
        """Use a form's line such as "Moves: none". Ask if there is such an order."""
        words = [token for token in sentence if not token.means("stop")]
        if len(words) == 3 and words[1].text == ":" and words[2].means("none"):
            verbs = {order.verb for order in self._list.orders}
            verbs |= {"attack"} if "conquer" in verbs else set()
            verbs |= {"build"} if verbs & set(BUILD_VERBS) else set()
            if words[0].means(*verbs):
                self._parsed.ask(_("Which order does this correct?"), words, dismissable=True)
            consume_tokens(words)

    def _read_bookkeeping(self, part: ParsedAction) -> None:
        """Use the turn's number, and sums of AP that cannot be meant for eavesdropping."""
        consume_tokens(each.token for each in part.amounts if each.kind == "label")
        listens = any(order.verb == "eavesdrop" for order in self._list.orders)
        is_sum = part.says("total", "left") or not listens
        if is_sum and (part.says("waste") or any(each.kind in PRICES for each in part.amounts)):
            consume_tokens(each.token for each in part.amounts if each.kind in ("", *PRICES))
        if (is_sum and part.says("ap")) or part.says("waste"):
            consume_tokens(token for token in part.tokens if token.means("ap", "rest"))

    def _read_non_order(self, part: ParsedAction) -> None:
        """Use a denial, or a plan for another turn, unless it is of an order given before it."""
        later = [o for a, o in self._list.taken.items() if a.tokens[0].start > part.tokens[0].start]
        fits = any(part.describes(order) for order in self._list.orders if order not in later)
        if fits and (part.cells or (part.verbs and part.kind == "denied")):
            return
        deeds = [t for t in part.tokens if t.means("verb", *MISSION_VERBS)]
        count = sum(map(part.says, BUILD_VERBS)) + sum(not t.means(*BUILD_VERBS) for t in deeds)
        if part.cells & self._idle and max(count, len(part.cells) - 1) > 1 + part.says("or"):
            return  # "Rather than attack I build a base in D4."
        words = [
            t for t in part.tokens if part.kind == "deferred" or not t.means("if", "correction")
        ]
        if part.cells:
            self._parsed.add_note(_("This is not read as an order for this turn."), words)
        consume_tokens(words)

    def _read_stay(self, part: ParsedAction, words: list[Token]) -> None:
        leaving = (o for o in self._list.orders if o.verb not in PASSIVE and "size" not in o.args)
        if part.kind == "stay" and part.cells & {order.cell("at") for order in leaving}:
            text = _("This army is given two orders, and acts only once. Which stands?")
            self._parsed.ask(text, part.tokens, dismissable=True)
        elif part.cells <= self._armies and not buildables_in(part.tokens):
            consume_tokens([*words, *(t for t in part.tokens if t.means("stay", "size"))])

    def _read_comment(self, part: ParsedAction, sentence: list[Token]) -> None:
        """Use the mention of a hex that is attacked. Ask if an idle army may be acting."""
        builds = buildables_in(part.tokens) and any(t.cell in self._idle for t in sentence)
        repeats = part.says("again") and self._describes_idle_army(part) and is_terse(part.tokens)
        if builds or repeats or (self._idle and _sets_army_on_side(part.tokens)):
            self._ask_for_order(part)
        elif not is_terse(part.tokens, 1) and not part.says(*ACTION_WORDS, "instead"):
            targets = {order.cell("to") for order in self._list.orders if order.verb in ACTIVE}
            consume_tokens(token for token in part.tokens if token.cell in targets)

    def _describes_idle_army(self, part: ParsedAction) -> bool:
        """Return whether a part may speak of an army with no order, without naming its hex."""
        if part.mentions:
            return any(each.is_indirect and each.cell in self._idle for each in part.mentions)
        is_theirs = any(token.means("enemy") or token.keys_of("side") for token in part.tokens[-4:])
        return bool(self._idle) and part.says("army") and not is_theirs

    def _ask_for_order(self, part: ParsedAction) -> None:
        text = _("No order was found in this. Is there one?")
        self._parsed.ask(text, part.tokens, dismissable=True)
