"""Joins the clauses that tell of one action, and parts those that share a verb."""

from collections.abc import Sequence

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.posts.tokens import Token
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.posts.clauses import Clause
from hexwright_engine.rules.campaign.posts.deeds import IN_PLACE, Deed
from hexwright_engine.rules.campaign.posts.mentions import Place, amounts_in, places_in
from hexwright_engine.rules.campaign.posts.verbs import (
    BUILT,
    LOOSE,
    is_likely_list,
    is_terse,
    things_in,
    verbs_in,
)
from hexwright_engine.rules.campaign.world import World


class Gatherer:
    def __init__(self, world: World, side: str) -> None:
        self._world, self._side = world, side
        self._armies = {army.at for army in world.armies(side)}
        self.deeds: list[Deed] = []
        self.idle: list[Deed] = []
        """Reasons, and armies that are told to stay: understood, but no orders."""
        self._subjects: list[Deed] = []
        self._heading: set[str] = set()

    def gather(self, clauses: Sequence[Clause]) -> None:
        parts = [(clause, self._part(clause.tokens)) for clause in clauses if clause.tokens]
        for number, (clause, part) in enumerate(parts):
            last = self._last(part)
            lent = bool(last and last.verbs <= set(BUILT) and is_terse(part.tokens, 1))
            part.verbs = verbs_in(part.tokens, bare=lent)
            if not part.verbs and self._actors(part) and is_likely_list(part.tokens):
                part.verbs, part.is_inferred = verbs_in(part.tokens, bare=True), True
            if part.verbs and not clause.is_reason:
                part.places += self._there(part, clauses)
            if clause.is_reason:
                self._reason(part)
            elif part.verbs:
                self._action(part)
            elif part.says("stay") or (clause.aside and len(part.cells) == 1):
                self._staying(part, denies=bool(clause.aside))
            elif part.places:
                coming = [each for _clause, each in parts[number + 1 : number + 2]]
                self._hexes(part, coming)
            else:
                self._details(part)

    def _part(self, tokens: list[Token]) -> Deed:
        places = list(places_in(tokens, self._world, self._side))
        return Deed(set(), tokens, places, list(amounts_in(tokens)))

    def _there(self, part: Deed, clauses: Sequence[Clause]) -> list[Place]:
        """A hex named before: "I was going to recruit in D2, but dig in there"."""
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
            fits = is_aside and part.needs == 1 and not part.places and part.says("same")
        else:
            is_raid = part.verbs <= set(ACTIVE) and part.cells <= self._armies
            is_meant = part.says("same", "its") if is_aside else not self._last(part)
            fits = is_raid and is_meant and self._world.is_enemys(cell, self._side)
        return [Place(cell, "at", token)] if fits else []

    def _last(self, part: Deed, sentences: int = 0) -> Deed | None:
        """The deed before, if it ended no more than so many sentences ago."""
        return self.deeds[-1] if self.deeds and _gap(self.deeds[-1], part) <= sentences else None

    def _actors(self, part: Deed) -> set[Cell]:
        stays = part.needs == 1
        own = {place.cell for place in part.places if place.cell in self._armies}
        return own if stays else own - {p.cell for p in part.places if p.role == "to"}

    def _reason(self, part: Deed) -> None:
        last = self._last(part)
        if last and part.verbs and self._join(last, part):
            return
        unordered = self._actors(part) - (last.cells if last else set())
        if part.cells and (unordered or not last) and (part.verbs or _headed(part)):
            part.verbs = part.verbs or {"move"}
            part.doubts = part.tokens[:1]
            self.deeds.append(part)
            return
        if last:
            last.amounts += [each for each in part.amounts if each.kind in ("ap", "extra", "roll")]
        self.idle.append(part)

    def _staying(self, part: Deed, *, denies: bool) -> None:
        last = self._last(part)
        is_home = all(cell in self._armies for cell in part.cells)
        if denies and is_home and _headed(part):
            self._subjects = [part]  # "For B2 not troops but a defence."
            return
        if last and last.verbs == {"move"} and part.amounts and part.cells <= last.cells:
            left = [each._replace(kind="left") for each in part.amounts if each.kind != "ap"]
            last.take_in(Deed(set(), [], [], left))
        elif (_headed(part) and not (is_home and part.says("rest"))) or (
            part.says("defence", "road") and not part.says("the", "own")
        ):
            return
        subjects = [each for each in self._subjects if not _gap(each, part)]
        self.idle += [*(each for each in subjects if len(each.places) == 1), part]
        if self._actors(part):
            self._subjects = [part]

    def _action(self, part: Deed) -> None:
        subjects = [each for each in self._subjects if _gap(each, part) <= 2]
        self._subjects = []
        actors = self._actors(part)
        if not part.places and not subjects and is_terse(part.tokens) and _ends_open(part):
            self._heading = part.verbs
        elif part.places:
            self._heading = set()
        has_own = actors & part.cells or (actors and subjects and _gap(subjects[-1], part))
        if subjects and not has_own and len(part.cells) < part.needs:
            subject = subjects.pop()
            if _gap(subject, part) and not is_terse(subject.tokens, 3):
                part.doubts += [] if subject.says("army", "stay") else [subject.places[0].token]
            part.take_in(subject)
        elif subjects and self._actors(subjects[-1]) <= actors:
            part.take_in(subjects.pop())
        elif (last := self._last(part, 2)) and self._join(last, part):
            return
        for subject in subjects:
            # "B4 and C4 build bases."
            if subject.tokens[0].sentence == part.tokens[0].sentence and _is_listed(subject):
                shared = [place for place in part.places if place.cell not in self._actors(part)]
                tokens = [t for t in part.tokens if not t.cell or t in (p.token for p in shared)]
                subject.take_in(Deed(set(), tokens, shared, []))
                subject.verbs = part.verbs
                self.deeds.append(subject)
        part.follows = self._last(part, 2 if part.says("rest", "same") else 0)
        self.deeds.append(part)

    def _join(self, last: Deed, part: Deed) -> bool:
        """As in "marches to C4 and merges there", or "advances on D3 and storms it"."""
        if part.says("rest", "correction") or last.says("or"):
            return False
        if not (self._verbs_agree(last, part) and _hexes_agree(last, part)):
            return False
        both = last.verbs | part.verbs
        last.verbs = both - set(LOOSE) or next({verb} for verb in LOOSE if verb in both)
        last.take_in(part)
        return True

    def _verbs_agree(self, last: Deed, part: Deed) -> bool:
        both = last.verbs | part.verbs
        exact = both - set(LOOSE)
        if len(exact) > 1:
            return False
        if last.verbs == part.verbs or not (exact or "attack" in both):
            return True
        if _gap(last, part) and exact - last.verbs:
            return False  # A new sentence with a new verb is a new action.
        return exact <= {*ACTIVE, "spy"} and self._is_hostile(last.cells | part.cells)

    def _is_hostile(self, cells: set[Cell]) -> bool:
        return any(self._world.is_enemys(cell, self._side) for cell in cells)

    def _hexes(self, part: Deed, coming: list[Deed]) -> None:
        last, terse = self._last(part), is_terse(part.tokens, 1)
        leads = any(verbs_in(each.tokens) and not each.cells for each in coming)
        leads = leads and bool(self._actors(part)) and not _gap(part, coming[0])
        room = last and len(last.cells | part.cells) <= last.needs
        if last and room and not (leads and last.cells and part.cells - last.cells):
            last.take_in(part)
        elif terse and (self._heading or (last and not leads)) and self._is_like(part, last):
            part.verbs, part.follows = set(last.verbs if last else self._heading), last
            part.doubts = part.tokens if things_in(part.tokens) - part.verbs else []
            part.doubts = part.doubts or _unknown_verbs(part)
            self.deeds.append(part)
        elif terse and self._is_march(part) and not leads:
            part.verbs, part.doubts = {"move"}, _unknown_verbs(part)
            self._action(part)
        elif len(part.cells) == 2 and self._actors(part) and is_terse(part.tokens, 4) and not leads:
            part.verbs = set(ACTIVE) if self._is_hostile(part.cells) else {"move"}
            part.doubts = [place.token for place in part.places]
            self._action(part)
        elif self._actors(part):
            self._subjects.append(part)

    def _is_like(self, part: Deed, last: Deed | None) -> bool:
        """Whether it can borrow the verb before it: "bases in C4 and D5"."""
        verbs = last.verbs if last else self._heading
        if verbs <= IN_PLACE:
            return len(part.cells) == 1
        if self._is_march(part) and verbs - {"move", "road"}:
            return self._is_hostile(part.cells)
        return len(part.cells) == 2 or bool(_headed(part))

    def _is_march(self, part: Deed) -> bool:
        """With no verb: "B4 to C4", "B4-C4", "one dot to C4"."""
        if len(part.cells) == 2 and (part.says("dash") or part.places[0].role == "from"):
            return True
        if [place.role for place in part.places] == ["from", "to"]:
            return True
        subject = len(part.places) > 1 or self._subjects or part.says("army", "size", "rest")
        return bool(_headed(part) and subject)

    def _details(self, part: Deed) -> None:
        last = self._last(part, 2)
        if _may_build(part) and not (last and things_in(part.tokens) <= last.verbs):
            return  # It is asked about, with all else that is left over.
        if self._subjects and not _gap(self._subjects[-1], part):
            self._subjects[-1].take_in(part)
        elif last and not _gap(last, part):
            # A clause that is cut off by a colon still belongs with its word: "roll: 35".
            cue = last.tokens[-2:] if _ends_open(last) else []
            part.amounts = [a for a in amounts_in([*cue, *part.tokens]) if a.token in part.tokens]
            if is_terse(part.tokens, 2) or part.says("roll") or any(a.kind for a in part.amounts):
                last.take_in(part)
        elif last and _adds_to(last, part):
            last.take_in(part)


def _hexes_agree(last: Deed, part: Deed) -> bool:
    if len(last.cells | part.cells) > last.needs:
        return False
    if _headed(part) and _headed(last) - _headed(part):
        return False
    if not _gap(last, part):
        return True
    # A later sentence has to point back: by the same hexes, or with none, by a word.
    return part.cells <= last.cells if part.cells else part.says("same", "merge")


def _adds_to(last: Deed, part: Deed) -> bool:
    """Whether a sentence of its own gives a number of the order before it."""
    if last.verbs == {"move"}:
        sized = any(each.kind in ("size", "left") for each in part.amounts)
        return (sized or part.says("half", "split")) and not part.says("ap", "story")
    if last.verbs & {"eavesdrop", "spy"} and part.says("ap"):
        return not part.says("total", "left")
    return part.says("roll") and (bool(part.amounts) or _ends_open(part))


def _may_build(part: Deed) -> bool:
    """As in "and thickens its ramparts"."""
    is_vague = any(token.is_unknown for token in part.tokens) and not part.says(
        "story", "has", "ap"
    )
    return is_vague and bool(things_in(part.tokens) - {"road"})


def _unknown_verbs(part: Deed) -> list[Token]:
    """The unknown words before its last hex: "B4 tunnels to B3" need not be a march."""
    return [t for t in part.tokens if t.is_unknown and t.start < part.places[-1].token.start]


def _gap(earlier: Deed, later: Deed) -> int:
    return later.tokens[0].sentence - earlier.tokens[-1].sentence


def _headed(part: Deed) -> set[Cell]:
    return {place.cell for place in part.places if place.role == "to" and not place.loose}


def _ends_open(part: Deed) -> bool:
    return part.tokens[-1].text == ":"


def _is_listed(subject: Deed) -> bool:
    plain = is_terse(subject.tokens, 1) and not subject.says("stay")
    return plain and subject.tokens[-1].means("and", "pause")
