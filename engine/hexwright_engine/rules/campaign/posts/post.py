"""Reads one post: each deed becomes an order or a question, and so does whatever is left over."""

from collections.abc import Sequence
from contextlib import suppress

from hexwright_engine.game.orders import Order
from hexwright_engine.game.posts.reading import Reading, spans_of
from hexwright_engine.game.posts.tokens import Token, any_means, grouped
from hexwright_engine.game.state import State
from hexwright_engine.rules.campaign.plan import Plan
from hexwright_engine.rules.campaign.posts.clauses import Clause, clauses_of
from hexwright_engine.rules.campaign.posts.deeds import Deed, Gatherer
from hexwright_engine.rules.campaign.posts.figures import figured
from hexwright_engine.rules.campaign.posts.senses import Senses
from hexwright_engine.rules.campaign.posts.verbs import ACTION_WORDS, BUILT, LOOSE, is_terse
from hexwright_engine.rules.campaign.refusals import Refused
from hexwright_engine.text import _

_MOST_ANSWERS = 8


class Post:
    def __init__(self, view: State, side: str, tokens: Sequence[Token]) -> None:
        self._view, self._side, self._tokens = view, side, tokens
        self._sentences = {each[0].sentence: each for each in grouped(tokens, "sentence")}
        self._reading, self._start = Reading(), Plan(view, side, [])
        self._armies = {army.at for army in self._start.world.armies(side)}
        self._taken: dict[Deed, Order] = {}

    def reading(self) -> Reading:
        clauses, gatherer = clauses_of(self._tokens), Gatherer(self._start.world, self._side)
        gatherer.gather(clauses)
        deeds = [deed for deed in gatherer.deeds if not self._is_story(deed, gatherer.deeds)]
        plain = {deed: Senses(deed, self._start).orders() for deed in deeds}
        for deed in deeds:
            others = (plain[each] for each in deeds if each is not deed)
            self._settle(deed, [each[0] for each in others if len(each) == 1])
        for deed, given in self._taken.items():
            self._reading.add(given, _telling(deed))
        for deed in gatherer.idle:
            spans_of(deed.tokens)
        self._account_for(clauses)
        return self._reading

    def _sentence(self, deed: Deed) -> list[Token]:
        numbers = sorted({token.sentence for token in deed.tokens})
        return [token for number in numbers for token in self._sentences[number]]

    def _is_story(self, deed: Deed, deeds: list[Deed]) -> bool:
        action = next((t for t in deed.tokens if t.means(*ACTION_WORDS)), deed.tokens[0])
        before = [t for t in deed.tokens if t.clause == action.clause and t.start < action.start]
        foreign = any(t.means("enemy") or t.named("side") - {self._side} for t in before)
        foreign = foreign and not any(t.cell in self._armies or t.means("own") for t in before)
        asks = any(token.text == "?" for token in self._sentence(deed))
        if deed.cells:
            if not foreign or (deed.cells & self._armies and len(deed.cells) >= deed.needs):
                deed.doubts += [action] if foreign or asks else []
                return False
        elif foreign or asks or action.speech or deed.says("story"):
            return True
        elif self._is_meant(deed, deeds):
            return False
        if deed.cells or not any(each.cells for each in deeds):
            self._reading.note(_("This is read as story, not as an order."), _telling(deed))
        return True

    def _is_meant(self, deed: Deed, deeds: list[Deed]) -> bool:
        """Whether an action with no hex named is an order all the same."""
        has_verb = deed.says("verb", "build", "raise", "do")
        priced = deed.says("ap", "split", "rest") or bool(deed.follows and is_terse(deed.tokens))
        if deed.verbs <= {*BUILT, "eavesdrop", "spy"} and not deed.verbs & {"spy"}:
            repeats = any(each.verbs == deed.verbs and each.cells for each in deeds)
            named = deed.places or any(token.names for token in deed.tokens)
            return bool(priced or named or (has_verb and not repeats and is_terse(deed.tokens, 3)))
        if priced or (deed.places and is_terse(deed.tokens, 2)):
            return True
        alone = not any(each.cells for each in deeds)
        aimed = deed.says("army", "enemy", "own", "heading") or any(t.names for t in deed.tokens)
        if deed.verbs <= set(LOOSE) and not alone:
            return deed.says("heading") and is_terse(deed.tokens)
        return has_verb and aimed and is_terse(deed.tokens, 2 if alone else 0)

    def _doubts(self, deed: Deed) -> list[Token]:
        """A condition binds its sentence; a hedge or an alternative only the clauses beside it."""
        clauses = {token.clause for token in deed.tokens}
        return deed.doubts + [
            token
            for token in self._sentence(deed)
            if token.means("if")
            or (token.means("maybe", "or") and {token.clause, token.clause - 1} & clauses)
            or (token.means("story") and token in deed.tokens and token.means("verb"))
        ]

    def _settle(self, deed: Deed, others: list[Order]) -> None:
        """`others` are what the rest of the post plainly orders."""
        corrects = self._corrects(deed)
        plan = Plan(self._view, self._side, [] if corrects else self._taken.values())
        if Senses(deed, self._start).orders() == [self._same_as(deed)]:
            spans_of(deed.tokens)  # Told as a story, and again in a list.
            return
        before = None if corrects or not deed.follows else self._taken.get(deed.follows)
        senses = [figured(each, deed, plan) for each in Senses(deed, plan, before).orders()]
        orders = [given for sense in senses for given in sense.orders]
        legal = [given for given in orders if _is_legal(plan, given)]
        busy = [other["at"] for other in others if "size" not in other.args]
        legal = [given for given in legal if given["at"] not in busy] or legal
        choice = orders if len(orders) == 1 else legal
        words, answers = _telling(deed), (legal or orders)[:_MOST_ANSWERS]
        stray = [a.token for s in senses if choice and choice[0] in s.orders for a in s.stray]
        if doubts := self._doubts(deed):
            text = _("This is not a plain order. Is it meant to be carried out?")
            self._reading.ask(text, [*words, *doubts], answers)
        elif len(choice) != 1 or (len(orders) > 1 and len(deed.verbs) > 1):
            self._reading.ask(_gap_in(orders), words, answers)
        elif stray:
            self._reading.ask(_("What does this number mean for the order?"), words, answers)
        elif (
            deed.cells - {choice[0].cell(key) for key in ("at", "to") if key in choice[0].args}
            and choice[0].verb != "eavesdrop"
        ):
            self._reading.ask(_("Which of these hexes does the order mean?"), words, answers)
        else:
            if len(orders) > 1:
                text = _("The post leaves a part of this order open, but only this one is legal.")
                self._reading.note(text, words)
            self._take(deed, choice[0], corrects)

    def _same_as(self, deed: Deed) -> Order | None:
        """An order already read, which this deed only says again."""
        senses = Senses(deed, self._start).orders()
        for given in self._taken.values() if len(senses) == 1 else ():
            again = figured(senses[0], deed, self._start).orders
            if again == [given] and not deed.says("again"):
                return senses[0]
        return None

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

    def _account_for(self, clauses: list[Clause]) -> None:
        reading = self._reading
        ordered = {
            g.cell(key) for g in self._taken.values() for key in ("at", "to") if key in g.args
        }
        for clause in clauses:
            cells = [token for token in clause.aside if token.cell]
            if cells and not clause.is_reason and self._may_be_order(clause, ordered):
                reading.ask(_("Is this an order for this turn?"), clause.aside)
            spans_of(clause.aside)
        kept = [token for clause in clauses for token in clause.tokens if not token.used]
        first = min((deed.tokens[-1].end for deed in self._taken), default=None)
        for sentence in grouped(kept, "sentence"):
            whole = self._sentences[sentence[0].sentence]
            cells = [token for token in sentence if token.cell]
            acts = any_means(sentence, "build", "raise") and is_terse(whole, 1)
            late = first is not None and sentence[-1].start >= first
            if (
                late
                and any_means(sentence, "cancel", "correction")
                and (cells or any_means(sentence, "cancel") or any(t.number for t in sentence))
            ):
                reading.ask(_("Which order does this correct?"), sentence)
            elif cells and self._is_talk(whole, {t.cell for t in cells if t.cell} <= ordered):
                reading.note(_("This is read as story, not as an order."), cells)
            elif cells or acts:
                reading.ask(_("No order was found in this. Is there one?"), cells or sentence)

    def _may_be_order(self, clause: Clause, ordered: set[tuple[int, int]]) -> bool:
        """An aside that runs on, or has two actions in it, may have swallowed an order."""
        aside = clause.aside
        idle = any(token.cell in self._armies - ordered for token in aside)
        actions = sum(token.means("verb", "build", "raise") for token in aside)
        marks = [n for n, token in enumerate(aside) if token.means("elsewhen", "not", "not-after")]
        inside = bool(marks) and aside[marks[0]].means("elsewhen") and 1 < marks[0] < len(aside) - 2
        return idle and actions > 0 and (not marks or actions > 1 or inside)

    def _is_talk(self, sentence: list[Token], is_ordered: bool) -> bool:
        """Whether a sentence with hexes in it, but no action, is plainly not an order."""
        if any_means(sentence, "if", "or", "build", "raise"):
            return False
        if is_ordered and not is_terse(sentence, 1):
            return True
        told = any_means(sentence, "story", "has", "enemy") or sentence[-1].text == "?"
        told = told or any(token.named("side") - {self._side} for token in sentence)
        return told and len({token.cell for token in sentence if token.cell}) < 2


def _telling(deed: Deed) -> list[Token]:
    return [token for token in deed.tokens if not token.means("stop", "pause", "and", "but")]


def _is_legal(plan: Plan, given: Order) -> bool:
    with suppress(Refused):
        return bool(plan.price(given).terms)
    return False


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
