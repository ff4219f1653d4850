"""Joins the clauses that describe one action, and separates the actions that share a verb."""

from collections.abc import Sequence
from itertools import takewhile

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.posts.amounts import PRICES, amounts_in
from hexwright_engine.rules.campaign.posts.clauses import Clause
from hexwright_engine.rules.campaign.posts.mentions import cell_mentions_in
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.posts.verbs import (
    ACTION_WORDS,
    BUILD_VERBS,
    VAGUE_VERBS,
    buildables_in,
    is_terse,
    verbs_in,
)

_BETWEEN_HEXES = (
    *("to", "from", "at", "via", "with", "hex", "heading", "along", "by-road", "filler", "now"),
    *("army", "own", "hq", "all", "half", "split", "rest", "again", "field", "and"),
)
"""The words that may stand between the hexes of an order that has no verb."""


class ClauseGrouper:
    """Builds a post's actions from its clauses."""

    def __init__(self, context: CampaignContext, side: str, clauses: Sequence[Clause]) -> None:
        self._context, self._side = context, side
        self._armies = {army.at for army in context.armies(side)}
        self.actions: list[ParsedAction] = []
        self.others: list[ParsedAction] = []
        """The clauses that are no part of an action."""
        self._subjects: list[ParsedAction] = []
        """The armies that have been named, and wait for a verb."""
        self._heading: ParsedAction | None = None
        parts = [self._parse(clause) for clause in clauses]
        for index, part in enumerate(parts):
            if not self._add(part, parts[index + 1 :]):
                self.others.append(part)
                if part.kind in ("plain", "subject", "stay") and self._actors(part):
                    self._subjects.append(part)

    def _parse(self, clause: Clause) -> ParsedAction:
        tokens = clause.tokens
        mentions = list(cell_mentions_in(tokens, self._context, self._side))
        verbs = verbs_in(tokens, bare=clause.kind in ("cancel", "denied"))
        part = ParsedAction(verbs, tokens, mentions, list(amounts_in(tokens)), clause.kind)
        part.doubts = list(clause.doubts)
        if part.kind == "plain" and self._is_about_others(part):
            part.kind = "reason"
        elif part.kind == "plain" and not verbs and part.says("stay"):
            part.kind = "stay"
        return part

    def _is_about_others(self, part: ParsedAction) -> bool:
        """Return whether another side is the subject: "Red will attack D4"."""
        is_foreign = False
        for token in part.tokens:
            if token.cell in self._armies or token.means("own"):
                return False
            if token.means("verb", "build", "raise", "stay", "story", "has"):
                is_passive = any(each.role in ("by", "with") for each in part.mentions)
                return is_foreign and not is_passive and not self._is_own_march(part)
            is_foreign |= token.means("enemy") or bool(token.keys_of("side") - {self._side})
        return False

    def _is_own_march(self, part: ParsedAction) -> bool:
        """Return whether "her vanguard" is the side's own, since it leaves the side's own hex."""
        roles = [each.role for each in part.mentions]
        if part.verbs != {"move"} or roles != ["from", "to"] or self._is_hostile(part.cells):
            return False
        is_named = any(token.keys_of("side") or token.means("subject") for token in part.tokens)
        is_pronoun = all(token.means("plain") for token in part.tokens if token.means("enemy"))
        return is_pronoun and not is_named and part.mentions[0].cell in self._armies

    def _actors(self, part: ParsedAction) -> set[Cell]:
        """Return the hexes of the side's armies that may act in this part."""
        acting = (each for each in part.mentions if each.role != "to" or part.cells_needed == 1)
        return {each.cell for each in acting} & self._armies

    def _add(self, part: ParsedAction, later: list[ParsedAction]) -> bool:
        """Add a part to the actions, and return whether it found a place."""
        last = self.actions[-1] if self.actions else None
        near = last if last and not part.sentences_since(last) else None
        if part.kind == "reason":
            is_aim = part.tokens[0].means("to") and bool(part.verbs)
            return bool(is_aim and near and self._join(near, part))
        if part.kind == "stay":
            return bool(last and part.cells <= last.cells and self._add_details(last, part))
        if part.kind != "plain":
            return False
        if near and near.verbs <= set(BUILD_VERBS) and is_terse(part.tokens, 1):
            part.verbs = verbs_in(part.tokens, bare=True)  # "…and a sturdy road to C3"
        if part.verbs:
            is_heading = not part.mentions and part.tokens[-1].text == ":" and is_terse(part.tokens)
            self._heading = part if is_heading else None
            self._add_action(part, last)
            return True
        if not part.mentions:
            waiting = [each for each in self._subjects[-1:] if not part.sentences_since(each)]
            return any(self._add_details(each, part) for each in waiting or self.actions[-1:])
        later = [each for each in later if not each.sentences_since(part)]
        is_subject = any(each.verbs and not self._actors(each) for each in later[:1])
        if near and _lists_subjects([part, *later]):
            is_subject = True
            if near.cells_needed == 1 and not near.tokens[0].cell:
                part.doubts += part.tokens  # "Troops in C4, B2 and D4 build bases" reads both ways.
        completes = near and len(near.cells) < near.cells_needed and part.destinations
        if is_subject and self._actors(part) and not completes:
            return False
        return self._add_hexes(part, near)

    def _add_action(self, part: ParsedAction, last: ParsedAction | None) -> None:
        """Add a part that has a verb: with the armies named before it, or to the last action."""
        subjects = [each for each in self._subjects if _may_be_subject(each, part)]
        self._subjects = []
        actors = self._actors(part) & part.cells
        has_room = not (actors or (part.says("hq") and self._actors(part)))
        has_room = has_room and len(part.cells) < part.cells_needed
        if subjects and (has_room or self._actors(subjects[-1]) <= actors):
            subject = subjects.pop()
            if subject.kind == "plain":
                self.others.remove(subject)
            part.merge(subject)
        elif last and self._join(last, part):
            return
        for subject in filter(_is_listed, subjects):  # "B4 and C4 build bases."
            if not part.sentences_since(subject):
                shared = [each for each in part.mentions if each.cell not in self._actors(part)]
                tokens = [t for t in part.tokens if not t.cell or t in (s.token for s in shared)]
                subject.merge(ParsedAction(set(), tokens, shared, [], doubts=part.doubts))
                subject.verbs = part.verbs
                self.others.remove(subject)
                self.actions.append(subject)
        named = [each for each in self.others if each.cells and not part.sentences_since(each)]
        if part.says("same") and named:
            self._add_antecedent(part, named[-1])
        if last and part.sentences_since(last) <= part.says("rest"):
            part.follows = last
        self.actions.append(part)

    def _add_antecedent(self, raid: ParsedAction, before: ParsedAction) -> None:
        """Give a raid the target that is named before it: "I wonder about D4, so C5 scouts it"."""
        lacks_target = raid.verbs <= {*ACTIVE, "attack"} and not self._is_hostile(raid.cells)
        is_one = len(before.cells) == len(raid.cells) == 1 and self._is_hostile(before.cells)
        if lacks_target and is_one and before.kind in ("plain", "reason"):
            mentions = [each._replace(role="to") for each in before.mentions if each.token.cell]
            raid.merge(ParsedAction(set(), [each.token for each in mentions], mentions, []))

    def _join(self, last: ParsedAction, part: ParsedAction) -> bool:
        """Join a part to the last action if they agree, and return whether it was joined.

        They do in "marches to C4 and merges there", and in "advances on D3 and storms it".
        """
        both, cells, gap = (
            last.verbs | part.verbs,
            last.cells | part.cells,
            part.sentences_since(last),
        )
        exact = both - set(VAGUE_VERBS)
        if part.says("rest", "correction", "instead", "again") or last.says("or") or len(exact) > 1:
            return False
        if not last.mentions and not is_terse(last.tokens):
            return False
        if len(cells) > last.cells_needed or (part.destinations and last.destinations - part.cells):
            return False
        is_raid = exact <= {*ACTIVE, "spy"} and self._is_hostile(cells)
        if gap:  # No army can march into an enemy's hex, so the next sentence may say how it goes.
            agrees = gap == 1 and is_raid and last.verbs == {"move"} and is_terse(part.tokens)
        else:
            agrees = is_raid or last.verbs == part.verbs or not (exact or "attack" in both)
        if agrees:
            last.verbs = exact or next({verb} for verb in VAGUE_VERBS if verb in both)
            if exact - {"conquer"}:
                last.verbs |= both & {"attack"}  # "Attacks, and cuts them down" may be either.
            last.merge(part)
        return agrees

    def _is_hostile(self, cells: set[Cell]) -> bool:
        return any(self._context.is_enemy_hex(cell, self._side) for cell in cells)

    def _add_hexes(self, part: ParsedAction, near: ParsedAction | None) -> bool:
        """Add hexes that have no verb of their own: to the last action, or as a new one."""
        if near and part.cells and len(near.sites | part.cells) <= near.cells_needed:
            if not is_terse(part.tokens, 1) and part.cells - near.cells:
                part.doubts += part.tokens
            if part.cells <= near.destinations & self._armies and not part.amounts:
                part.doubts += part.tokens  # The army that is there may have an order of its own.
            if not buildables_in(part.tokens) - near.verbs or part.cells - near.cells:
                near.merge(part)
                return True
        if not is_terse(part.tokens, 2):
            return False
        model = near or (self._heading if self._heading and not self._heading.cells else None)
        has_army = len(part.mentions) > 1 or self._subjects or part.says("army", "size", "rest")
        is_march = len(part.cells) == 2 and (part.says("dash") or part.mentions[0].role == "from")
        is_march = is_march or bool(has_army and any(each.role == "to" for each in part.mentions))
        if model and self._can_share_verb(model, part, is_march=is_march):
            part.verbs = model.verbs
        elif is_march:
            part.verbs = {"move"}
        elif len(part.cells) == 2 and self._actors(part):
            part.verbs = set(ACTIVE) if self._is_hostile(part.cells) else {"move"}
            part.doubts += part.tokens
        else:
            return False
        part.doubts += _possible_verbs(part)
        part.doubts += part.tokens if buildables_in(part.tokens) - part.verbs else []
        self._add_action(part, near)
        return True

    def _can_share_verb(self, model: ParsedAction, part: ParsedAction, *, is_march: bool) -> bool:
        """Return whether a part can use the verb before it: "bases in C4 and D5"."""
        if model.cells_needed == 1:
            return len(part.cells) == len(part.mentions) == 1 and not is_march
        if model.verbs - {"move", "road"} and not self._is_hostile(part.cells):
            return False
        return len(part.cells) == 2 or bool(part.destinations)

    def _add_details(self, last: ParsedAction, part: ParsedAction) -> bool:
        """Add a clause such as "only one dot" or "on red, for 4 AP" to what it is about."""
        gap, is_move = part.sentences_since(last), last.verbs == {"move"}
        sentence = [part, *(each for each in self.others if not part.sentences_since(each))]
        if part.says("waste") or (gap and is_move and any(e.says("ap") for e in sentence[1:])):
            return False  # "Total 5 AP, 1 left" counts no army.
        is_die = part.says("roll") and not (part.says("ap") and not gap)
        if gap > 1 or ((is_die or part.says("correction")) and part.kind != "stay"):
            return False
        if not gap and last.tokens[-1].text == ":":  # The caption says what the number is.
            amounts = amounts_in([*last.tokens[-2:], *part.tokens])
            part.amounts = [each for each in amounts if each.token in part.tokens]
        kinds = {each.kind for each in part.amounts}
        if part.kind == "stay":
            is_whole = (
                part.says("rest", "all") or part.says("ap") or (gap and not part.says("left"))
            )
            fits = is_move and bool(kinds - {"label", *PRICES} or not (is_whole or part.cells))
            part.amounts = [
                each._replace(kind="left") if fits and each.kind in ("size", "fact", "") else each
                for each in part.amounts
            ]
        elif not gap:
            if part.says("again") and part.says("army"):
                return False  # "The patrol too" is another army.
            fits = not part.says(*ACTION_WORDS) and is_terse(part.tokens, 2)
            fits = fits or bool(kinds - {"", "label"}) or part.says("half", "split", "left")
        elif is_move:
            fits = bool(kinds & {"size", "left", "result"}) or part.says("half", "split")
            fits = fits and is_terse(part.tokens, 1)
        else:
            fits = bool(last.verbs & {"eavesdrop", "spy"}) and part.says("ap")
            may_be_sum = len(self.actions) > 1 and not part.says("same", "extra")
            fits = fits and not (may_be_sum or part.says("total", "left"))
        if fits:
            last.merge(part)
        return fits


def _possible_verbs(part: ParsedAction) -> list[Token]:
    """Return the words of a part with no known verb that may be its verb: "C2 points to C3"."""
    hexes = [token.start for token in part.tokens if token.cell]
    is_counted = any(token.number is not None for token in part.tokens) or part.says("all", "half")
    fitting = (*_BETWEEN_HEXES, *part.verbs, *(("size", "ap", "left") if is_counted else ()))
    return [
        token
        for token in part.tokens
        if token.is_unknown
        or (
            min(hexes, default=0) < token.start < max(hexes, default=0)
            and token.text.isalpha()
            and not (token.cell or token.names or token.number or token.means(*fitting))
        )
    ]


def _may_be_subject(subject: ParsedAction, action: ParsedAction) -> bool:
    """Return whether an army is named in the action's sentence, or is plainly meant by it."""
    gap = action.sentences_since(subject)
    is_meant = (is_terse(subject.tokens, 2) and subject.kind == "plain") or action.says("same")
    return not gap or (gap == 1 and is_meant and len(subject.cells) <= 1)


def _lists_subjects(parts: list[ParsedAction]) -> bool:
    """Return whether the parts open with hexes that share a verb: "B2, C4 and D4 build bases"."""
    listed = list(takewhile(lambda each: len(each.mentions) == 1 and not each.verbs, parts))
    rest = parts[len(listed) :]
    if not (listed and rest and rest[0].verbs and rest[0].tokens[0].cell):
        return False
    roles = {each.mentions[0].role for each in (*listed, rest[0]) if each.mentions}
    return len(roles) == 1 and listed[-1].tokens[-1].means("and")


def _is_listed(subject: ParsedAction) -> bool:
    is_bare = subject.kind == "plain" and is_terse(subject.tokens)
    return is_bare and subject.tokens[-1].means("and", "pause")
