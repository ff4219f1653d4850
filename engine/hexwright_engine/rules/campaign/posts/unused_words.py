"""Asks about, or points out, the words of a post that no order accounts for."""

from collections.abc import Collection, Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.reader import ParsedPost
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.posts.clauses import Clause
from hexwright_engine.rules.campaign.posts.narrative_filter import NarrativeFilter
from hexwright_engine.rules.campaign.posts.verbs import (
    ACTION_WORDS,
    MISSION_VERBS,
    VAGUE_VERBS,
    buildables_in,
    is_terse,
    verbs_in,
)
from hexwright_engine.text import _


def flag_unused_words(
    clauses: Sequence[Clause], narrative: NarrativeFilter, parsed: ParsedPost
) -> None:
    """Add a question or a note for the unused words that may have been meant as orders."""
    orders = [parsed_order.order for parsed_order in parsed.orders]
    ordered = {each.cell(key) for each in orders for key in ("at", "to") if key in each.args}
    idle, done = set(narrative.armies) - ordered, {each.verb for each in orders}
    first = min((parsed_order.spans[-1][1] for parsed_order in parsed.orders), default=None)
    for clause in (each for each in clauses if any(t.cell and not t.used for t in each.aside)):
        if not clause.is_reason and _may_be_order(clause, idle):
            parsed.ask(_("Is this an order for this turn?"), clause.aside)
        else:
            parsed.add_note(_("This is not read as an order for this turn."), clause.aside)
    unused = [token for clause in clauses for token in clause.tokens if not token.used]
    for rest in group_tokens(unused, "sentence"):
        sentence, cells = narrative.sentences[rest[0].sentence], [t for t in rest if t.cell]
        exact = cells or any(token.number is not None for token in rest)
        builds = any_means(rest, "build") and not any_means(rest, "raise") and is_terse(sentence, 1)
        builds = builds and (not orders or any_means(rest, "own", "army", "ap"))
        late = [token for token in rest if first is not None and token.start >= first]
        if any_means(late, "cancel") or (exact and any_means(late, "correction")):
            parsed.ask(_("Which order does this correct?"), rest)
        elif _may_order_idle_army(rest, sentence, idle, bool(orders)):
            parsed.ask(_("No order was found in this. Is there one?"), cells)
        elif cells and _is_narrative(
            sentence, narrative, {token.cell for token in cells} <= ordered
        ):
            parsed.add_note(_("This is read as story, not as an order."), cells)
        elif orders and not cells and _is_stray_number(rest):
            parsed.ask(_("Which order does the number here belong to?"), rest)
        elif cells or builds or (orders and _may_name_action(rest, narrative, idle, done)):
            parsed.ask(_("No order was found in this. Is there one?"), cells or rest)


def _may_order_idle_army(
    rest: list[Token], sentence: list[Token], idle: Collection[Cell], has_orders: bool
) -> bool:
    """Return whether an army that has no order is mentioned as if it were to have one."""
    if not any(token.cell in idle for token in rest) or sentence[-1].text == "?":
        return False
    if any(token.means("story") and not token.means("polite") for token in sentence):
        return False
    return any_means(rest, *ACTION_WORDS) or (has_orders and not any_means(sentence, "has"))


def _may_name_action(
    rest: list[Token], narrative: NarrativeFilter, idle: Collection[Cell], done: set[str]
) -> bool:
    """Return whether words with no hex among them name an action that no order carries out."""
    sentence = narrative.sentences[rest[0].sentence]
    owns = any_means(rest, "has") and not any_means(rest, "build", "verb")
    if sentence[-1].text == "?" or owns or any_means(rest, "story", "total"):
        return False
    is_placed = any(token.cell for token in sentence)
    for clause in group_tokens(rest, "clause") if idle or is_placed else ():
        action = next((token for token in clause if token.means(*ACTION_WORDS)), None)
        if not action or narrative.mentions_other_side(clause[: clause.index(action)]):
            continue
        is_pointed = any_means(clause, "hq", "rest", "largest") or any_means(rest, "again")
        if action.in_speech and not any_means(clause, "hq"):
            continue
        verbs = verbs_in(clause, bare=is_pointed) - set(VAGUE_VERBS)
        if any_means(clause[: clause.index(action)][-1:], "definite") and not is_pointed:
            verbs = verbs if any_means(clause, "verb", "build", "raise") else set()
        elif is_placed:
            verbs |= buildables_in(clause) - {"road"}
        if verbs and verbs.isdisjoint(done):
            return True
        if action.means("attack") and action.means("verb") and any_means(clause, "army"):
            return done.isdisjoint(MISSION_VERBS)
        if (
            action.means("verb")
            and action.tags.isdisjoint(done)
            and _has_army_before(clause, action)
        ):
            return not (action.means("attack", "take") and "conquer" in done)
    return False


def _has_army_before(clause: list[Token], action: Token) -> bool:
    return any_means(clause[: clause.index(action)], "army", "rest", "hq")


def _is_stray_number(tokens: list[Token]) -> bool:
    """Return whether the words give a roll, or the size of a part, too far from its order."""
    has_digits = any(t.number is not None and not t.means("spelled", "ordinal") for t in tokens)
    return has_digits and any_means(tokens, "roll", "split") and not any_means(tokens, "story")


def _may_be_order(clause: Clause, idle: Collection[Cell]) -> bool:
    """Return whether an aside may hide an order: it runs on, or it denies something else."""
    aside = clause.aside
    actions = [n for n, token in enumerate(aside) if token.means(*ACTION_WORDS)]
    if not actions:
        return False
    if aside[0].means("not") and not any_means(aside, "elsewhen"):
        return any(token.is_unknown or token.means("stay") for token in aside[: actions[0]])
    marks = [n for n, token in enumerate(aside) if token.means("elsewhen")]
    verbs = sum(token.means("verb", "build", "raise") for token in aside)
    is_inside = bool(marks) and 1 < marks[0] < actions[-1] and verbs > 0
    return any(token.cell in idle for token in aside) and (not marks or verbs > 1 or is_inside)


def _is_narrative(sentence: list[Token], narrative: NarrativeFilter, is_ordered: bool) -> bool:
    """Return whether a sentence with hexes in it, but no action, is plainly not an order."""
    if sentence[-1].text == "?":
        return True
    if any_means(sentence, "if", "or", "build"):
        return False
    if is_ordered and not is_terse(sentence, 1):
        return True
    if any_means(sentence, "story"):
        return True
    cells = {token.cell for token in sentence if token.cell}
    is_report = any_means(sentence, "has") or narrative.mentions_other_side(sentence)
    return is_report and (len(cells) < 2 or cells.isdisjoint(narrative.armies))
