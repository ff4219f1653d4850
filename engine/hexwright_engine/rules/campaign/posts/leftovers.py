"""Whatever no order accounts for is asked about, or at least pointed out."""

from collections.abc import Collection, Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.posts.reading import Reading
from hexwright_engine.game.posts.tokens import Token, any_means, grouped
from hexwright_engine.rules.campaign.posts.clauses import Clause
from hexwright_engine.rules.campaign.posts.stories import Prose
from hexwright_engine.rules.campaign.posts.verbs import ACTION_WORDS, is_terse
from hexwright_engine.text import _


def account_for(clauses: Sequence[Clause], prose: Prose, reading: Reading) -> None:
    orders = [found.order for found in reading.found]
    ordered = {each.cell(key) for each in orders for key in ("at", "to") if key in each.args}
    first = min((found.spans[-1][1] for found in reading.found), default=None)
    for clause in (each for each in clauses if any(token.cell for token in each.aside)):
        if not clause.is_reason and _may_be_order(clause, set(prose.armies) - ordered):
            reading.ask(_("Is this an order for this turn?"), clause.aside)
        else:
            reading.note(_("This is not read as an order for this turn."), clause.aside)
    unused = [token for clause in clauses for token in clause.tokens if not token.used]
    for rest in grouped(unused, "sentence"):
        sentence, cells = prose.sentences[rest[0].sentence], [t for t in rest if t.cell]
        is_late = first is not None and rest[-1].start >= first
        exact = cells or any(token.number is not None for token in rest)
        builds = any_means(rest, "build") and not any_means(rest, "raise") and is_terse(sentence, 1)
        builds = builds and (not orders or any_means(rest, "own", "army", "ap"))
        if is_late and (any_means(rest, "cancel") or (exact and any_means(rest, "correction"))):
            reading.ask(_("Which order does this correct?"), rest)
        elif cells and _is_talk(sentence, prose, {token.cell for token in cells} <= ordered):
            reading.note(_("This is read as story, not as an order."), cells)
        elif orders and not cells and _is_figure(rest):
            reading.ask(_("Which order does the number here belong to?"), rest)
        elif cells or builds:
            reading.ask(_("No order was found in this. Is there one?"), cells or rest)


def _is_figure(tokens: list[Token]) -> bool:
    """A roll, or the size of a part, that stands too far from its order."""
    has_digits = any(t.number is not None and not t.means("spelled", "ordinal") for t in tokens)
    return has_digits and any_means(tokens, "roll", "split") and not any_means(tokens, "story")


def _may_be_order(clause: Clause, idle: Collection[Cell]) -> bool:
    """An aside may have swallowed an order, if it runs on or its denial is of something else."""
    aside = clause.aside
    actions = [n for n, token in enumerate(aside) if token.means(*ACTION_WORDS)]
    if not actions:
        return False
    if aside[0].means("not") and not any_means(aside, "elsewhen"):
        return any(token.is_unknown for token in aside[: actions[0]])
    marks = [n for n, token in enumerate(aside) if token.means("elsewhen")]
    verbs = sum(token.means("verb", "build", "raise") for token in aside)
    is_inside = bool(marks) and 1 < marks[0] < actions[-1] and verbs > 0
    return any(token.cell in idle for token in aside) and (not marks or verbs > 1 or is_inside)


def _is_talk(sentence: list[Token], prose: Prose, is_ordered: bool) -> bool:
    """Whether a sentence with hexes in it, but no action, is plainly not an order."""
    if sentence[-1].text == "?":
        return True
    if any_means(sentence, "if", "or", "build"):
        return False
    if is_ordered and not is_terse(sentence, 1):
        return True
    if any_means(sentence, "story"):
        return True
    cells = {token.cell for token in sentence if token.cell}
    is_told = any_means(sentence, "has") or prose.is_of_others(sentence)
    return is_told and (len(cells) < 2 or cells.isdisjoint(prose.armies))
