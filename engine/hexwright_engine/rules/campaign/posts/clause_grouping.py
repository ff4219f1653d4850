"""Joins the clauses that describe one action, and separates the actions that share a verb."""

from collections.abc import Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.posts.clauses import Clause
from hexwright_engine.rules.campaign.posts.mentions import CellMention, amounts_in, cell_mentions_in
from hexwright_engine.rules.campaign.posts.parsed_action import ONE_HEX_VERBS, ParsedAction
from hexwright_engine.rules.campaign.posts.verbs import (
    BUILD_VERBS,
    VAGUE_VERBS,
    buildables_in,
    has_unknown_verb,
    is_terse,
    verbs_in,
)


class ClauseGrouper:
    """Builds a post's actions from its clauses."""

    def __init__(self, context: CampaignContext, side: str) -> None:
        self._context, self._side = context, side
        self._armies = {army.at for army in context.armies(side)}
        self.actions: list[ParsedAction] = []
        self.non_orders: list[ParsedAction] = []
        """The parts that are understood but order nothing: reasons, and armies that stay."""
        self._subjects: list[ParsedAction] = []
        self._heading: set[str] = set()

    def group(self, clauses: Sequence[Clause]) -> None:
        """Read the clauses in order, and fill `actions` and `non_orders`."""
        parts = [(clause, self._parse_clause(clause.tokens)) for clause in clauses if clause.tokens]
        for number, (clause, part) in enumerate(parts):
            last = self._previous_action(part)
            lent = bool(last and last.verbs <= set(BUILD_VERBS) and is_terse(part.tokens, 1))
            part.verbs = verbs_in(part.tokens, bare=lent)
            if not part.verbs and self._actors(part) and has_unknown_verb(part.tokens):
                part.verbs, part.is_inferred = verbs_in(part.tokens, bare=True), True
            if part.verbs and not clause.is_reason:
                part.mentions += self._referenced_hex(part, clauses)
            if clause.is_reason:
                self._add_reason(part)
            elif part.verbs:
                self._add_action(part)
            elif part.says("stay") or (clause.aside and len(part.cells) == 1):
                self._add_stay(part, denies=bool(clause.aside))
            elif part.mentions:
                coming = [each for _clause, each in parts[number + 1 : number + 2]]
                self._add_hexes(part, coming)
            else:
                self._add_details(part)

    def _parse_clause(self, tokens: list[Token]) -> ParsedAction:
        mentions = list(cell_mentions_in(tokens, self._context, self._side))
        return ParsedAction(set(), tokens, mentions, list(amounts_in(tokens)))

    def _referenced_hex(self, part: ParsedAction, clauses: Sequence[Clause]) -> list[CellMention]:
        """Return the hex that "there" means: "I was going to recruit in D2, but dig in there"."""
        first = part.tokens[0]
        earlier = [
            (token, token.cell, token in clause.aside)
            for clause in clauses
            for token in (*clause.tokens, *clause.aside)
            if token.cell and token.sentence == first.sentence and token.start < first.start
        ]
        if len(earlier) != 1:
            return []
        token, cell, is_aside = earlier[0]
        if cell in self._armies:
            fits = is_aside and part.cells_needed == 1 and not part.mentions and part.says("same")
        else:
            is_raid = part.verbs <= set(ACTIVE) and part.cells <= self._armies
            is_meant = part.says("same", "its") if is_aside else not self._previous_action(part)
            fits = is_raid and is_meant and self._context.is_enemy_hex(cell, self._side)
        return [CellMention(cell, "at", token)] if fits else []

    def _previous_action(self, part: ParsedAction, sentences: int = 0) -> ParsedAction | None:
        """Return the last action, if it ended no more than `sentences` sentences ago."""
        return (
            self.actions[-1]
            if self.actions and _sentence_gap(self.actions[-1], part) <= sentences
            else None
        )

    def _actors(self, part: ParsedAction) -> set[Cell]:
        stays = part.cells_needed == 1
        own = {mention.cell for mention in part.mentions if mention.cell in self._armies}
        return own if stays else own - {p.cell for p in part.mentions if p.role == "to"}

    def _add_reason(self, part: ParsedAction) -> None:
        last = self._previous_action(part)
        if last and part.verbs and self._try_join(last, part):
            return
        unordered = self._actors(part) - (last.cells if last else set())
        if part.cells and (unordered or not last) and (part.verbs or _destinations(part)):
            part.verbs = part.verbs or {"move"}
            part.doubts = part.tokens[:1]
            self.actions.append(part)
            return
        if last:
            last.amounts += [each for each in part.amounts if each.kind in ("ap", "extra", "roll")]
        self.non_orders.append(part)

    def _add_stay(self, part: ParsedAction, *, denies: bool) -> None:
        last = self._previous_action(part)
        is_home = all(cell in self._armies for cell in part.cells)
        if denies and is_home and _destinations(part):
            self._subjects = [part]  # "For B2 not troops but a defence."
            return
        if last and last.verbs == {"move"} and part.amounts and part.cells <= last.cells:
            left = [each._replace(kind="left") for each in part.amounts if each.kind != "ap"]
            last.merge(ParsedAction(set(), [], [], left))
        elif (_destinations(part) and not (is_home and part.says("rest"))) or (
            part.says("defence", "road") and not part.says("the", "own")
        ):
            return
        subjects = [each for each in self._subjects if not _sentence_gap(each, part)]
        self.non_orders += [*(each for each in subjects if len(each.mentions) == 1), part]
        if self._actors(part):
            self._subjects = [part]

    def _add_action(self, part: ParsedAction) -> None:
        subjects = [each for each in self._subjects if _sentence_gap(each, part) <= 2]
        self._subjects = []
        actors = self._actors(part)
        if not part.mentions and not subjects and is_terse(part.tokens) and _ends_with_colon(part):
            self._heading = part.verbs
        elif part.mentions:
            self._heading = set()
        has_own = actors & part.cells or (actors and subjects and _sentence_gap(subjects[-1], part))
        if subjects and not has_own and len(part.cells) < part.cells_needed:
            subject = subjects.pop()
            if _sentence_gap(subject, part) and not is_terse(subject.tokens, 3):
                part.doubts += [] if subject.says("army", "stay") else [subject.mentions[0].token]
            part.merge(subject)
        elif subjects and self._actors(subjects[-1]) <= actors:
            part.merge(subjects.pop())
        elif (last := self._previous_action(part, 2)) and self._try_join(last, part):
            return
        for subject in subjects:
            # "B4 and C4 build bases."
            if subject.tokens[0].sentence == part.tokens[0].sentence and _is_listed(subject):
                shared = [
                    mention for mention in part.mentions if mention.cell not in self._actors(part)
                ]
                tokens = [t for t in part.tokens if not t.cell or t in (p.token for p in shared)]
                subject.merge(ParsedAction(set(), tokens, shared, []))
                subject.verbs = part.verbs
                self.actions.append(subject)
        part.follows = self._previous_action(part, 2 if part.says("rest", "same") else 0)
        self.actions.append(part)

    def _try_join(self, last: ParsedAction, part: ParsedAction) -> bool:
        """Join a part to the last action if they agree, and return whether it was joined.

        They do in "marches to C4 and merges there", and in "advances on D3 and storms it".
        """
        if part.says("rest", "correction") or last.says("or"):
            return False
        if not (self._verbs_agree(last, part) and _hexes_agree(last, part)):
            return False
        both = last.verbs | part.verbs
        last.verbs = both - set(VAGUE_VERBS) or next({verb} for verb in VAGUE_VERBS if verb in both)
        last.merge(part)
        return True

    def _verbs_agree(self, last: ParsedAction, part: ParsedAction) -> bool:
        both = last.verbs | part.verbs
        exact = both - set(VAGUE_VERBS)
        if len(exact) > 1:
            return False
        if last.verbs == part.verbs or not (exact or "attack" in both):
            return True
        if _sentence_gap(last, part) and exact - last.verbs:
            return False  # A new sentence with a new verb is a new action.
        return exact <= {*ACTIVE, "spy"} and self._is_hostile(last.cells | part.cells)

    def _is_hostile(self, cells: set[Cell]) -> bool:
        return any(self._context.is_enemy_hex(cell, self._side) for cell in cells)

    def _add_hexes(self, part: ParsedAction, coming: list[ParsedAction]) -> None:
        last, terse = self._previous_action(part), is_terse(part.tokens, 1)
        leads = any(verbs_in(each.tokens) and not each.cells for each in coming)
        leads = leads and bool(self._actors(part)) and not _sentence_gap(part, coming[0])
        room = last and len(last.cells | part.cells) <= last.cells_needed
        if last and room and not (leads and last.cells and part.cells - last.cells):
            last.merge(part)
        elif terse and (self._heading or (last and not leads)) and self._can_share_verb(part, last):
            part.verbs, part.follows = set(last.verbs if last else self._heading), last
            part.doubts = part.tokens if buildables_in(part.tokens) - part.verbs else []
            part.doubts = part.doubts or _unknown_verbs(part)
            self.actions.append(part)
        elif terse and self._is_march(part) and not leads:
            part.verbs, part.doubts = {"move"}, _unknown_verbs(part)
            self._add_action(part)
        elif len(part.cells) == 2 and self._actors(part) and is_terse(part.tokens, 4) and not leads:
            part.verbs = set(ACTIVE) if self._is_hostile(part.cells) else {"move"}
            part.doubts = [mention.token for mention in part.mentions]
            self._add_action(part)
        elif self._actors(part):
            self._subjects.append(part)

    def _can_share_verb(self, part: ParsedAction, last: ParsedAction | None) -> bool:
        """Return whether a part can use the verb before it: "bases in C4 and D5"."""
        verbs = last.verbs if last else self._heading
        if verbs <= ONE_HEX_VERBS:
            return len(part.cells) == 1
        if self._is_march(part) and verbs - {"move", "road"}:
            return self._is_hostile(part.cells)
        return len(part.cells) == 2 or bool(_destinations(part))

    def _is_march(self, part: ParsedAction) -> bool:
        """Return whether a part with no verb is a move: "B4 to C4", "B4-C4", "one dot to C4"."""
        if len(part.cells) == 2 and (part.says("dash") or part.mentions[0].role == "from"):
            return True
        if [mention.role for mention in part.mentions] == ["from", "to"]:
            return True
        subject = len(part.mentions) > 1 or self._subjects or part.says("army", "size", "rest")
        return bool(_destinations(part) and subject)

    def _add_details(self, part: ParsedAction) -> None:
        last = self._previous_action(part, 2)
        if _may_build(part) and not (last and buildables_in(part.tokens) <= last.verbs):
            return  # It is asked about, with all else that is left over.
        if self._subjects and not _sentence_gap(self._subjects[-1], part):
            self._subjects[-1].merge(part)
        elif last and not _sentence_gap(last, part):
            # A clause that is cut off by a colon still belongs with its word: "roll: 35".
            cue = last.tokens[-2:] if _ends_with_colon(last) else []
            part.amounts = [a for a in amounts_in([*cue, *part.tokens]) if a.token in part.tokens]
            if is_terse(part.tokens, 2) or part.says("roll") or any(a.kind for a in part.amounts):
                last.merge(part)
        elif last and _adds_to(last, part):
            last.merge(part)


def _hexes_agree(last: ParsedAction, part: ParsedAction) -> bool:
    if len(last.cells | part.cells) > last.cells_needed:
        return False
    if _destinations(part) and _destinations(last) - _destinations(part):
        return False
    if not _sentence_gap(last, part):
        return True
    # A later sentence has to point back: by the same hexes, or with none, by a word.
    return part.cells <= last.cells if part.cells else part.says("same", "merge")


def _adds_to(last: ParsedAction, part: ParsedAction) -> bool:
    """Return whether a separate sentence gives a number for the order before it."""
    if last.verbs == {"move"}:
        sized = any(each.kind in ("size", "left") for each in part.amounts)
        return (sized or part.says("half", "split")) and not part.says("ap", "story")
    if last.verbs & {"eavesdrop", "spy"} and part.says("ap"):
        return not part.says("total", "left")
    return part.says("roll") and (bool(part.amounts) or _ends_with_colon(part))


def _may_build(part: ParsedAction) -> bool:
    """Return whether an unknown verb may build something: "and thickens its ramparts"."""
    is_vague = any(token.is_unknown for token in part.tokens) and not part.says(
        "story", "has", "ap"
    )
    return is_vague and bool(buildables_in(part.tokens) - {"road"})


def _unknown_verbs(part: ParsedAction) -> list[Token]:
    """Return the unknown words before the last hex: "B4 tunnels to B3" need not be a march."""
    return [t for t in part.tokens if t.is_unknown and t.start < part.mentions[-1].token.start]


def _sentence_gap(earlier: ParsedAction, later: ParsedAction) -> int:
    return later.tokens[0].sentence - earlier.tokens[-1].sentence


def _destinations(part: ParsedAction) -> set[Cell]:
    return {
        mention.cell
        for mention in part.mentions
        if mention.role == "to" and not mention.is_indirect
    }


def _ends_with_colon(part: ParsedAction) -> bool:
    return part.tokens[-1].text == ":"


def _is_listed(subject: ParsedAction) -> bool:
    plain = is_terse(subject.tokens, 1) and not subject.says("stay")
    return plain and subject.tokens[-1].means("and", "pause")
