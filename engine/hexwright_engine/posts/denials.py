"""Drops the parts of a post that order nothing: denials, and talk of other turns.

What is plainly denied or put off is marked as used. What is only probably so is dropped unused,
and so becomes a question.
"""

from collections.abc import Sequence

from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means, count_unknown, group_tokens

_DENIAL_RANGE = 3
"""The number of words after a denial to which it still applies."""
_DENIABLE = ("roll", "hit", "outcome", "not")
"""The tags of other words that a denial may be about: "no dice yet"."""
_MINOR = frozenset(("fly", "up", "down", "usual-altitude", "particle"))
"""The tags of words that may only belong to another verb: "not going to shoot back"."""


def drop_denied_and_deferred(tokens: Sequence[Token], *actions: str) -> list[Token]:
    """Return the tokens without the clauses that deny one of `actions` or concern another turn.

    Denied tokens gain the tag "denied".
    """
    kept: list[Token] = []
    for sentence in group_tokens(tokens, "sentence"):
        is_deferred = is_plain = goes_on = False
        for clause in group_tokens(sentence, "clause"):
            mark = _other_turn(clause)
            if any_means(clause, "now") or (mark is None and not is_deferred):
                is_deferred = False
                kept += _without_denial(clause, actions)
                continue
            if mark is not None:
                is_plain = _is_plainly_deferred(clause, mark)
                goes_on = is_plain and not any_means(clause[mark + 1 :][:1], "and", "pause")
                goes_on |= is_plain and not mark
                is_last = all(token.means("stop", "pause", "but") for token in clause[mark + 1 :])
                consume_tokens(
                    t for t in clause[:mark] if is_plain and is_last and not _is_exact(t)
                )
            # Next turn's speed is set in this one (A10).
            if is_plain and not (any_means(clause, "speed") and any_means(clause, "num")):
                consume_tokens(clause[mark or 0 :])
            kept += [token for token in clause if token.means("stop")]
            is_deferred = not clause[-1].means("but")
            is_plain = goes_on and clause[-1].means("and")
    return kept


def _other_turn(clause: list[Token]) -> int | None:
    """Return the index of the words that put a clause in another turn. A comparison does not."""
    marks = (index for index, token in enumerate(clause) if token.means("elsewhen"))
    return next((n for n in marks if not any_means(clause[:n][-2:], "like")), None)


def _is_plainly_deferred(clause: list[Token], mark: int) -> bool:
    """Return whether the words for another turn must be about the clause's attack, if it has one.

    They need not be in "a moment later I fire at M4", or "guns on M4 to keep him busy next turn".
    """
    if not (any_means(clause, "weapon", "attack") and any_means(clause, "unit")):
        return True
    target = next(index for index, token in enumerate(clause) if token.means("unit"))
    if target > mark:
        return not clause[mark].means("vague")
    return not any(t.is_unknown or t.means("purpose") for t in clause[target:mark])


def _is_exact(token: Token) -> bool:
    return token.cell is not None or (token.number is not None and not token.means("ordinal"))


def _without_denial(clause: list[Token], actions: tuple[str, ...]) -> list[Token]:
    """Return a clause without the act that it denies, if any."""
    for index, token in enumerate(clause):
        if not token.means("not", "not-after"):
            continue
        before, after = clause[:index], clause[index + 1 :]
        ending = [word for word in after if word.means("stop", "pause", "but")]
        if token.means("not-after") and any(w.means(*actions) or w.names for w in before):
            if _is_one_act(before, actions) and not any_means(before, *_DENIABLE):
                _deny([word for word in clause if not _is_exact(word)])
            return ending
        for gap, word in enumerate(after[:_DENIAL_RANGE]):
            if word.means(*actions) or word.names or _is_exact(word):
                # "Without a thought I fire" denies nothing, and "no shot J17" not the hex.
                is_next = not (count_unknown(after[:gap]) or any_means(after[:gap], *_DENIABLE))
                if is_next and _is_one_act(after[gap:], actions):
                    _deny([token, word, *(each for each in after if not _is_exact(each))])
                elif _is_exact(word) and word.cell is None:
                    break
                return [*before, *ending]
    return clause


def _is_one_act(words: list[Token], actions: tuple[str, ...]) -> bool:
    """Return whether no second act may follow the denied one: "without climbing I fire at M4"."""
    acts = [t for t in words if t.means(*actions) and not t.tags <= _MINOR]
    kinds = {token.means("attack", "weapon") for token in acts}
    most = max(len({t.text for t in words if t.means(tag)}) for tag in ("weapon", "unit"))
    goes_on = any(
        t.means("self") and acts[0].start < t.start < acts[-1].start for t in words if acts
    )
    return not goes_on and max(len(kinds), most) <= 1 + sum(t.means("or", "not") for t in words)


def _deny(tokens: list[Token]) -> None:
    consume_tokens(tokens)
    for token in tokens:
        if not token.is_unknown:
            token.tags |= {"denied"}
