"""Reads one post: each deed becomes an order or a question, and so does whatever is left over."""

from collections.abc import Sequence

from hexwright_engine.game.orders import Order
from hexwright_engine.game.posts.reading import Reading, spans_of
from hexwright_engine.game.posts.tokens import Token
from hexwright_engine.game.state import State
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.posts.clauses import clauses_of
from hexwright_engine.rules.campaign.posts.corrections import corrections
from hexwright_engine.rules.campaign.posts.deeds import Deed
from hexwright_engine.rules.campaign.posts.figures import figured
from hexwright_engine.rules.campaign.posts.gathering import Gatherer
from hexwright_engine.rules.campaign.posts.leftovers import account_for
from hexwright_engine.rules.campaign.posts.senses import Senses
from hexwright_engine.rules.campaign.posts.stories import Prose
from hexwright_engine.rules.campaign.refusals import Refused
from hexwright_engine.text import _

_MOST_ANSWERS = 8


class Post:
    def __init__(self, view: State, side: str, tokens: Sequence[Token]) -> None:
        self._view, self._side, self._tokens = view, side, tokens
        self._reading, self._start = Reading(), Plan(view, side, [])
        self._prose = Prose(tokens, side, {army.at for army in self._start.world.armies(side)})
        self._taken: dict[Deed, Order] = {}

    def reading(self) -> Reading:
        clauses, gatherer = clauses_of(self._tokens), Gatherer(self._start.world, self._side)
        gatherer.gather(clauses)
        told = [deed for deed in gatherer.deeds if self._prose.is_story(deed, gatherer.deeds)]
        plain = {d: Senses(d, self._start).orders() for d in gatherer.deeds if d not in told}
        for deed in plain:
            others = (orders for each, orders in plain.items() if each is not deed)
            self._settle(deed, [orders[0] for orders in others if len(orders) == 1])
        for deed, given, words in list(corrections(self._tokens, self._taken, self._start.world)):
            self._reading.note(_("A correction replaces this order."), _telling(deed))
            self._taken[deed] = given
            deed.tokens = [*deed.tokens, *words]
        for deed, given in self._taken.items():
            self._reading.add(given, _telling(deed))
        for deed in (each for each in told if each.cells or not plain):
            self._reading.note(_("This is read as story, not as an order."), _telling(deed))
        for deed in gatherer.idle:
            spans_of(deed.tokens)
        account_for(clauses, self._prose, self._reading)
        return self._reading

    def _settle(self, deed: Deed, others: list[Order]) -> None:
        """`others` are what the rest of the post plainly orders."""
        corrects, doubts, words = self._corrects(deed), self._prose.doubts(deed), _telling(deed)
        if not doubts and self._is_repeated(deed):
            spans_of(words)
            return
        plan = Plan(self._view, self._side, [] if corrects else self._taken.values())
        before = None if corrects or not deed.follows else self._taken.get(deed.follows)
        senses = [figured(each, deed, plan) for each in Senses(deed, plan, before).orders()]
        orders = [given for sense in senses for given in sense.orders]
        legal = [given for given in orders if _is_legal(plan, given)]
        busy = [other["at"] for other in others]
        legal = [given for given in legal if given["at"] not in busy] or legal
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
                self._reading.note(text, words)
            elif deed.is_inferred:
                self._reading.note(_("The verb here is unknown: check the order."), words)
            self._take(deed, choice[0], corrects)

    def _is_repeated(self, deed: Deed) -> bool:
        """As when an order is told as a story, and then again in a list."""
        senses = Senses(deed, self._start).orders()
        if len(senses) != 1 or deed.says("again"):
            return False
        again = figured(senses[0], deed, self._start).orders
        return len(again) == 1 and again[0] in self._taken.values()

    def _corrects(self, deed: Deed) -> list[Token]:
        since = max((each.tokens[-1].end for each in self._taken), default=deed.tokens[-1].end)
        until = deed.tokens[-1].end
        return [t for t in self._tokens if t.means("correction") and since <= t.start < until]

    def _take(self, deed: Deed, given: Order, corrects: list[Token]) -> None:
        rivals = {each: old for each, old in self._taken.items() if old["at"] == given["at"]}
        whole = {each: old for each, old in rivals.items() if "size" not in old.args}
        if corrects and len(rivals) == 1:
            replaced = next(iter(rivals))
            self._reading.note(_("A correction replaces this order."), _telling(replaced))
            taken = self._taken.items()
            self._taken = dict((deed, given) if e is replaced else (e, old) for e, old in taken)
            spans_of(corrects)
        elif corrects and not deed.says("again"):
            text = _("Which order does this correct?")
            self._reading.ask(text, [*corrects, *_telling(deed)], [given])
        elif twins := [each for each, old in whole.items() if old.verb == given.verb]:
            # The rules would let the later replace the earlier, without a word.
            text = _("This army is given two orders, and acts only once. Which stands?")
            answers = [self._taken.pop(twins[0]), given]
            answers = answers[:1] if answers[0] == given else answers
            self._reading.ask(text, [*_telling(twins[0]), *_telling(deed)], answers)
        else:
            self._taken[deed] = given


def _telling(deed: Deed) -> list[Token]:
    borrowed = [place.token for place in deed.places if place.token not in deed.tokens]
    return borrowed + [t for t in deed.tokens if not t.means("stop", "pause", "and", "but")]


def _names_army(given: Order, deed: Deed) -> bool:
    return any(place.cell == given.cell("at") for place in deed.places)


def _has_no_aim(given: Order, deed: Deed) -> bool:
    """However few the choices, no army is sent where its player has not said."""
    if "to" not in given.args or given.cell("to") in {place.cell for place in deed.places}:
        return False
    names_foe = deed.says("enemy") or any(token.named("side") for token in deed.tokens)
    return not (names_foe and given.verb in ACTIVE)


def _leaves_out(given: Order, deed: Deed) -> bool:
    used = {given.cell(key) for key in ("at", "to") if key in given.args}
    return given.verb != "eavesdrop" and not deed.cells <= used


def _is_legal(plan: Plan, given: Order) -> bool:
    try:
        plan.price(given)
    except Refused:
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
