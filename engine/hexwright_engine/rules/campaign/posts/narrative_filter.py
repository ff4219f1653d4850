"""Separates orders from story, and plain orders from hedged ones."""

from collections.abc import Collection, Sequence
from itertools import pairwise

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.posts.verbs import (
    ACTION_WORDS,
    BUILD_VERBS,
    VAGUE_VERBS,
    is_terse,
)


class NarrativeFilter:
    """Judges from a post's sentences which of its actions are meant as orders."""

    def __init__(self, tokens: Sequence[Token], side: str, armies: Collection[Cell]) -> None:
        self.side, self.armies = side, armies
        self.sentences = {each[0].sentence: each for each in group_tokens(tokens, "sentence")}
        self._has_no_orders = any_means(tokens, "no-orders")

    def _sentence_tokens(self, action: ParsedAction) -> list[Token]:
        numbers = sorted({token.sentence for token in action.tokens})
        return [token for number in numbers for token in self.sentences[number]]

    def mentions_other_side(self, tokens: Sequence[Token]) -> bool:
        return any(token.means("enemy") or token.keys_of("side") - {self.side} for token in tokens)

    def _has_other_subject(self, action: ParsedAction) -> bool:
        before = _before_action(action)
        is_own = any(token.cell in self.armies or token.means("own") for token in before)
        return self.mentions_other_side(before) and not is_own

    def _starts_from_foreign_hex(self, action: ParsedAction) -> bool:
        """Return whether it starts where the side has no army: "Green will attack E4 from D4"."""
        starts = [
            mention.cell for mention in action.mentions if mention.role in ("from", "with", "by")
        ]
        return bool(starts) and all(cell not in self.armies for cell in starts)

    def _is_threat(self, action: ParsedAction) -> bool:
        """Return whether it is an attack that names no army, in more words than an order needs."""
        if (
            not action.verbs & {"attack", "take", *ACTIVE}
            or action.follows
            or action.says("army", "ap")
        ):
            return False
        if any(mention.cell in self.armies for mention in action.mentions):
            return False
        return action.says("threat") or not is_terse(self._sentence_tokens(action), 1)

    def _is_question(self, action: ParsedAction) -> bool:
        return any(token.text == "?" for token in self._sentence_tokens(action))

    def is_narrative(self, action: ParsedAction, actions: Sequence[ParsedAction]) -> bool:
        """Return whether an action is story, and no order. `actions` are all of the post's."""
        foreign, asks = self._has_other_subject(action), self._is_question(action)
        if action.cells:
            supposes = asks and any_means(self._sentence_tokens(action), "if", "wonder")
            is_whole = len(action.cells) >= action.cells_needed and not action.cells.isdisjoint(
                self.armies
            )
            is_listed = any(other.cells and not _action_word(other).in_speech for other in actions)
            supposes = supposes or (
                self._has_no_orders and any_means(self._sentence_tokens(action), "if")
            )
            others = {cell for other in actions if other is not action for cell in other.cells}
            is_idle = not (action.cells - others).isdisjoint(self.armies)
            is_boast = _action_word(action).in_speech and is_listed and not is_idle
            is_theirs = foreign and self._starts_from_foreign_hex(action)
            return supposes or is_theirs or ((foreign or is_boast) and not is_whole)
        if foreign or asks or _action_word(action).in_speech or action.says("story"):
            return True
        return not _is_order_without_hex(action, [other for other in actions if other.cells])

    def doubts(self, action: ParsedAction) -> list[Token]:
        """Return the words that keep an action from being a plain order.

        A condition binds its sentence; a hedge or an alternative only the clauses beside it.
        """
        clauses, verb = {token.clause for token in action.tokens}, _action_word(action)
        around = self._sentence_tokens(action)
        doubts = action.doubts + [
            token
            for token in around
            if token.means("if")
            or (token.means("maybe", "or") and {token.clause, token.clause - 1} & clauses)
        ]
        before = _before_action(action)
        # As in "I regret attacking E4".
        governed = before and before[-1].is_unknown and not action.says("army", "own", "hex")
        vague = governed and len(action.cells) < action.cells_needed and not is_terse(before, 1)
        vague = vague or (verb.in_speech and action.cells.isdisjoint(self.armies))
        is_stray = not (
            action.mentions or action.follows or action.says("verb", "build", "raise", "do")
        )
        is_stray = is_stray and any(token.is_unknown or token.means("stay") for token in around)
        waits = any(a.means("stay") and b.means("to") for a, b in pairwise(before))
        is_for_all = not action.mentions and not action.follows and any_means(before, "all")
        vague = vague or is_stray or is_for_all or waits or self._is_threat(action)
        if vague or self._has_other_subject(action) or self._is_question(action):
            doubts.append(verb)
        return doubts + self._adjacent_conditions(action)

    def _adjacent_conditions(self, action: ParsedAction) -> list[Token]:
        """Return conditions on lines of their own: "If he comes:" before, "Unless…" after."""
        numbers = [
            n
            for n, sentence in self.sentences.items()
            if len(sentence) > 1 or sentence[0].tags - {"stop"}
        ]
        earlier = [self.sentences[n] for n in numbers if n < action.tokens[0].sentence][-1:]
        later = [self.sentences[n] for n in numbers if n > action.tokens[-1].sentence][:1]
        conditions = [
            t
            for sentence in earlier
            if sentence[-2:][0].text == ":"
            for t in sentence
            if t.means("if")
        ]
        for sentence in later:
            opening = next(
                (t for t in sentence if not t.means("but", "and", "filler")), sentence[0]
            )
            is_condition = opening.means("or", "unless") or (
                opening.means("if", "maybe") and not any_means(sentence[:-1], "pause", "own")
            )
            conditions += [opening] if is_condition and not any_means(sentence, "elsewhen") else []
        return conditions


def _action_word(action: ParsedAction) -> Token:
    return next((token for token in action.tokens if token.means(*ACTION_WORDS)), action.tokens[0])


def _before_action(action: ParsedAction) -> list[Token]:
    verb = _action_word(action)
    return [t for t in action.tokens if t.clause == verb.clause and t.start < verb.start]


def _is_order_without_hex(action: ParsedAction, placed: list[ParsedAction]) -> bool:
    """Return whether an action that names no hex is an order all the same."""
    has_verb = action.says("verb", "build", "raise", "do")
    has_name = any(token.names for token in action.tokens)
    goes_on = bool(action.follows) and is_terse(action.tokens, 1)
    if action.verbs <= {*BUILD_VERBS, "eavesdrop"}:
        if goes_on or action.mentions or has_name or action.says("ap", "rest", "again"):
            return True
        if placed and not has_verb and action.says("the", "stay"):
            return False
        repeats = any(each.verbs == action.verbs for each in placed)
        return not repeats and is_terse(action.tokens, 3 if has_verb else 0)
    if action.mentions and is_terse(action.tokens, 2):
        return True
    if action.verbs <= set(VAGUE_VERBS) and placed:
        is_pointed = action.says("heading", "split", "rest", "army") or goes_on
        return is_pointed and is_terse(action.tokens) and not action.says("ap")
    aimed = has_name or goes_on or action.says("army", "enemy", "own", "heading", "split", "ap")
    return has_verb and aimed and is_terse(action.tokens, 1 if placed else 2)
