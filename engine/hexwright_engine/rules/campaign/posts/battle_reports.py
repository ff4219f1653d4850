"""Reads a player's report of a battle that was fought at the table, as the GM's order for it."""

from collections.abc import Iterator, Sequence

from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.posts.reader import ParsedPost
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.turn_state import Battle
from hexwright_engine.text import _

_OTHER = {"attacker": "defender", "defender": "attacker"}
_ENDS = ("stop", "pause", "and", "but", "at", "to", "by", "with", "same", "battle", "enemy")
"""What may follow "won" or "lost" where it is said of the whole battle."""
_LOSING = ("lost", "killed", "share")
_HEDGES = (
    "if",
    "maybe",
    "or",
    "not",
    "draw",
    "correction",
    "cancel",
    "query",
    "other-turn",
    "hearsay",
)


def read_reports(battles: list[Battle], side: str, tokens: Sequence[Token]) -> ParsedPost | None:
    """Return the results that a post gives for the side's battles, or None if it is no report."""
    if not battles or not any_means(tokens, "won", "lost", "draw", "losses", "percent"):
        return None
    sections: dict[int | None, list[Token]] = {}
    current = 0 if len(battles) == 1 else None
    for sentence in group_tokens(tokens, "sentence"):
        cells = {token.cell for token in sentence}
        if named := [index for index, battle in enumerate(battles) if battle.at in cells]:
            current = named[0] if len(named) == 1 else None
        sections.setdefault(current, []).extend(sentence)
    parsed = ParsedPost()
    for index, words in sections.items():
        if index is not None:
            _Report(battles[index], side, words).add_to(parsed)
        elif results := [t for t in words if t.means("won", "lost", "draw", "percent")]:
            parsed.ask(_("Which battle is this about?"), results, dismissable=True)
    return parsed if parsed.orders or parsed.questions else None


class _Report:
    """What a post says of one battle. Its two parties are "attacker" and "defender"."""

    def __init__(self, battle: Battle, side: str, tokens: list[Token]) -> None:
        self._battle, self._tokens = battle, tokens
        self._own = "attacker" if battle.attacker == side else "defender"
        self._winners: set[str | None] = set()
        self._losses: list[tuple[str | None, int]] = []
        self._sentences: list[Token] = []
        for sentence in group_tokens(tokens, "sentence"):
            winners, losses = set(self._read_winners(sentence)), list(self._read_losses(sentence))
            self._winners |= winners
            self._losses += losses
            self._sentences += sentence if winners or losses else []

    def add_to(self, parsed: ParsedPost) -> None:
        if not self._sentences:
            return
        hexes = (self._battle.at, self._battle.start)
        words = [token for token in self._tokens if token.cell in hexes] + [
            token
            for token in self._sentences
            if not token.cell and not token.means("stop", "pause", "and", "but")
        ]
        winners = [party for party in _OTHER if self._winners == {party}] or list(_OTHER)
        if any_means(self._sentences, "draw"):
            winners = ["draw", *winners]
        losses = dict(self._losses)
        is_whole = set(losses) == set(_OTHER) and len(set(self._losses)) == 2
        shares = [losses[party] for party in _OTHER] if is_whole else None
        orders = [self._order(winner, shares) for winner in winners]
        if any_means(self._sentences, *_HEDGES) or any(t.text == "?" for t in self._sentences):
            parsed.ask(_("Is this the result of the battle?"), words, orders, dismissable=True)
        elif len(orders) > 1:
            parsed.ask(_("Who won the battle?"), words, orders, dismissable=True)
        elif not is_whole:
            parsed.ask(_("What share of its force did each side lose?"), words, orders)
        else:
            parsed.add(orders[0], words)

    def _order(self, winner: str, losses: list[int] | None) -> Order:
        return make_order("gm-battle", at=self._battle.at, winner=winner, losses=losses)

    def _party(self, token: Token) -> str | None:
        if token.means("own", "enemy"):
            return self._own if token.means("own") else _OTHER[self._own]
        sides = {"attacker": self._battle.attacker, "defender": self._battle.defender}
        named = (p for p, side in sides.items() if token.means(p) or side in token.keys_of("side"))
        return next(named, None)

    def _subject(self, before: list[Token]) -> str | None:
        """Return who a verb is about: the first party of the last clause that names one."""
        for clause in reversed(group_tokens(before, "clause")):
            if party := next(filter(None, map(self._party, clause)), None):
                return party
        return None

    def _read_winners(self, sentence: list[Token]) -> Iterator[str | None]:
        """Yield the winner by each word of winning or losing, or None where it is not clear."""
        for index, token in enumerate(sentence):
            rest = [t for t in sentence[index + 1 :] if not t.means("filler") and t.text != ":"]
            if token.means("draw"):
                yield None
            if not token.means("won", "lost") or any(t.number is not None for t in rest[:1]):
                continue
            is_whole = token.means("beat") and not token.means("own") and self._subject(rest[:1])
            if not (is_whole or all(t.cell or t.names or t.means(*_ENDS) for t in rest[:1])):
                yield from [None] if token.means("won") else []  # "I won the roll-off"
                continue
            party = self._subject(sentence[: index + 1])
            if token.means("outcome"):  # "A win for red", "Winner: red"
                named = [t for t in rest if not t.means("to")][:1]
                party = None if any_means(rest[:1], "against") else self._subject(named) or party
            elif is_whole and rest[0].text.endswith("nen"):
                party = None  # Finnish may put the winner last: "punaisen voitti sininen".
            elif party is None and not any(t.is_unknown for t in sentence[:index]):
                party = self._own
            yield party and (party if token.means("won") else _OTHER[party])

    def _read_losses(self, sentence: list[Token]) -> Iterator[tuple[str | None, int]]:
        """Yield each share that is lost, with who lost it, or None where that is not clear."""
        start = 0
        for index, token in enumerate(sentence):
            if token.number is None or any_means(sentence[index - 1 : index], "label"):
                continue
            if token.means("spelled", "ordinal") and not token.means("share"):
                continue
            has_sign = any_means(sentence[index + 1 : index + 2], "percent")
            end = index + 1 + has_sign
            before = [t for t in sentence[start : index + 1] if t.clause == token.clause]
            after = [
                t for t in sentence[end:] if t.clause == token.clause and not t.means("filler")
            ]
            start = end
            if not (has_sign or token.means("share")) or any_means([*before, *after], "survive"):
                yield from (
                    [(None, token.number)] if any_means(sentence, "percent", "losses") else []
                )
            elif any_means([*before, *sentence[end : end + 2]], "each"):
                yield from ((party, token.number) for party in _OTHER)
            else:
                yield self._loser(sentence[: index + 1], before, after), token.number

    def _loser(self, so_far: list[Token], before: list[Token], after: list[Token]) -> str | None:
        """Return whose share a number is, from the words before and after it in its clause."""
        if any_means(after[:1], "of", "for") and (owner := self._subject(after[1:2])):
            return owner  # "60% of his army"
        marks = [n for n, t in enumerate(before) if self._party(t) or t.means(*_LOSING)]
        if not marks:
            return self._subject(after[:1]) if not any(t.number for t in after) else None
        mark = before[marks[-1]]
        if any(token.is_unknown or token.means("has") for token in before[marks[-1] :]):
            return None
        if not mark.means(*_LOSING):
            is_other = any_means(before, "killed", "verb", "story")  # "I took 20% off him"
            return None if is_other and not any_means(after[:1], "losses") else self._party(mark)
        party = self._subject(so_far[: so_far.index(mark) + 1]) or self._own
        return _OTHER[party] if mark.means("killed") else party
