"""Tells orders from story, and plain orders from those that are hedged."""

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
    def __init__(self, tokens: Sequence[Token], side: str, armies: Collection[Cell]) -> None:
        self.side, self.armies = side, armies
        self.sentences = {each[0].sentence: each for each in group_tokens(tokens, "sentence")}
        self._is_put_off = any_means(tokens, "no-orders")

    def _around(self, deed: ParsedAction) -> list[Token]:
        numbers = sorted({token.sentence for token in deed.tokens})
        return [token for number in numbers for token in self.sentences[number]]

    def mentions_other_side(self, tokens: Sequence[Token]) -> bool:
        return any(token.means("enemy") or token.keys_of("side") - {self.side} for token in tokens)

    def _has_other_subject(self, deed: ParsedAction) -> bool:
        before = _before_action(deed)
        is_own = any(token.cell in self.armies or token.means("own") for token in before)
        return self.mentions_other_side(before) and not is_own

    def _comes_from_afar(self, deed: ParsedAction) -> bool:
        """As in "Green will attack E4 from D4"."""
        starts = [place.cell for place in deed.mentions if place.role in ("from", "with", "by")]
        return bool(starts) and all(cell not in self.armies for cell in starts)

    def _is_threat(self, deed: ParsedAction) -> bool:
        """An attack that names no army, in words that are more than an order needs."""
        if not deed.verbs & {"attack", "take", *ACTIVE} or deed.follows or deed.says("army", "ap"):
            return False
        if any(place.cell in self.armies for place in deed.mentions):
            return False
        return deed.says("threat") or not is_terse(self._around(deed), 1)

    def _is_question(self, deed: ParsedAction) -> bool:
        return any(token.text == "?" for token in self._around(deed))

    def is_narrative(self, deed: ParsedAction, deeds: Sequence[ParsedAction]) -> bool:
        foreign, asks = self._has_other_subject(deed), self._is_question(deed)
        if deed.cells:
            supposes = asks and any_means(self._around(deed), "if", "wonder")
            is_whole = len(deed.cells) >= deed.cells_needed and not deed.cells.isdisjoint(
                self.armies
            )
            is_listed = any(each.cells and not _action(each).in_speech for each in deeds)
            supposes = supposes or (self._is_put_off and any_means(self._around(deed), "if"))
            others = {cell for each in deeds if each is not deed for cell in each.cells}
            is_idle = not (deed.cells - others).isdisjoint(self.armies)
            is_boast = _action(deed).in_speech and is_listed and not is_idle
            is_theirs = foreign and self._comes_from_afar(deed)
            return supposes or is_theirs or ((foreign or is_boast) and not is_whole)
        if foreign or asks or _action(deed).in_speech or deed.says("story"):
            return True
        return not _is_meant(deed, [each for each in deeds if each.cells])

    def doubts(self, deed: ParsedAction) -> list[Token]:
        """A condition binds its sentence; a hedge or an alternative only the clauses beside it."""
        clauses, action = {token.clause for token in deed.tokens}, _action(deed)
        around = self._around(deed)
        found = deed.doubts + [
            token
            for token in around
            if token.means("if")
            or (token.means("maybe", "or") and {token.clause, token.clause - 1} & clauses)
        ]
        before = _before_action(deed)
        # As in "I regret attacking E4".
        governed = before and before[-1].is_unknown and not deed.says("army", "own", "hex")
        vague = governed and len(deed.cells) < deed.cells_needed and not is_terse(before, 1)
        vague = vague or (action.in_speech and deed.cells.isdisjoint(self.armies))
        is_stray = not (deed.mentions or deed.follows or deed.says("verb", "build", "raise", "do"))
        is_stray = is_stray and any(token.is_unknown or token.means("stay") for token in around)
        waits = any(a.means("stay") and b.means("to") for a, b in pairwise(before))
        is_for_all = not deed.mentions and not deed.follows and any_means(before, "all")
        vague = vague or is_stray or is_for_all or waits or self._is_threat(deed)
        if vague or self._has_other_subject(deed) or self._is_question(deed):
            found.append(action)
        return found + self._riders(deed)

    def _riders(self, deed: ParsedAction) -> list[Token]:
        """A condition on a line of its own: "If he comes:" before, or "Unless he comes." after."""
        numbers = [
            n for n, each in self.sentences.items() if len(each) > 1 or each[0].tags - {"stop"}
        ]
        earlier = [self.sentences[n] for n in numbers if n < deed.tokens[0].sentence][-1:]
        later = [self.sentences[n] for n in numbers if n > deed.tokens[-1].sentence][:1]
        found = [t for each in earlier if each[-2:][0].text == ":" for t in each if t.means("if")]
        for each in later:
            opening = next((t for t in each if not t.means("but", "and", "filler")), each[0])
            is_rider = opening.means("or", "unless") or (
                opening.means("if", "maybe") and not any_means(each[:-1], "pause", "own")
            )
            found += [opening] if is_rider and not any_means(each, "elsewhen") else []
        return found


def _action(deed: ParsedAction) -> Token:
    return next((token for token in deed.tokens if token.means(*ACTION_WORDS)), deed.tokens[0])


def _before_action(deed: ParsedAction) -> list[Token]:
    action = _action(deed)
    return [t for t in deed.tokens if t.clause == action.clause and t.start < action.start]


def _is_meant(deed: ParsedAction, placed: list[ParsedAction]) -> bool:
    """Whether an action with no hex named is an order all the same."""
    has_verb = deed.says("verb", "build", "raise", "do")
    has_name = any(token.names for token in deed.tokens)
    goes_on = bool(deed.follows) and is_terse(deed.tokens, 1)
    if deed.verbs <= {*BUILD_VERBS, "eavesdrop"}:
        if goes_on or deed.mentions or has_name or deed.says("ap", "rest", "again"):
            return True
        if placed and not has_verb and deed.says("the", "stay"):
            return False
        repeats = any(each.verbs == deed.verbs for each in placed)
        return not repeats and is_terse(deed.tokens, 3 if has_verb else 0)
    if deed.mentions and is_terse(deed.tokens, 2):
        return True
    if deed.verbs <= set(VAGUE_VERBS) and placed:
        is_pointed = deed.says("heading", "split", "rest", "army") or goes_on
        return is_pointed and is_terse(deed.tokens) and not deed.says("ap")
    aimed = has_name or goes_on or deed.says("army", "enemy", "own", "heading", "split", "ap")
    return has_verb and aimed and is_terse(deed.tokens, 1 if placed else 2)
