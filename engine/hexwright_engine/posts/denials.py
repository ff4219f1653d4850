"""Drops the parts of a post that order nothing: denials, and talk of other turns.

What is plainly denied or put off is marked as used. What is only probably so is dropped unused,
and so becomes a question.
"""

from collections.abc import Sequence

from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means, count_unknown, group_tokens

_DENIAL_RANGE = 3
"""The number of words after a denial to which it still applies."""


def drop_denied_and_deferred(tokens: Sequence[Token], *actions: str) -> list[Token]:
    """Return the tokens without the clauses that deny one of `actions` or concern another turn.

    Denied tokens gain the tag "denied".
    """
    kept: list[Token] = []
    for sentence in group_tokens(tokens, "sentence"):
        is_deferred = is_plain = False
        for clause in group_tokens(sentence, "clause"):
            mark = next((n for n, token in enumerate(clause) if token.means("elsewhen")), None)
            if any_means(clause, "now") or (mark is None and not is_deferred):
                is_deferred = False
                kept += _without_denial(clause, actions)
                continue
            if mark is not None:
                is_plain = True
                is_last = all(token.means("stop", "pause", "but") for token in clause[mark + 1 :])
                consume_tokens(t for t in clause[:mark] if is_last and not _is_exact(t))
            if is_plain:
                consume_tokens(clause[mark or 0 :])
            kept += [token for token in clause if token.means("stop")]
            is_deferred, is_plain = not clause[-1].means("but"), clause[-1].means("and")
    return kept


def _is_exact(token: Token) -> bool:
    return token.cell is not None or (token.number is not None and not token.means("ordinal"))


def _without_denial(clause: list[Token], actions: tuple[str, ...]) -> list[Token]:
    for index, token in enumerate(clause):
        if not token.means("not", "not-after"):
            continue
        before, after = clause[:index], clause[index + 1 :]
        ending = [word for word in after if word.means("stop", "pause", "but")]
        if token.means("not-after") and any(w.means(*actions) or w.names for w in before):
            _deny([word for word in clause if not _is_exact(word)])
            return ending
        for gap, word in enumerate(after[:_DENIAL_RANGE]):
            if word.means(*actions) or word.names or _is_exact(word):
                # "Without a thought I fire" denies nothing, and "no shot J17" not the hex.
                if not count_unknown(after[:gap]):
                    _deny([token, word, *(each for each in after if not _is_exact(each))])
                elif _is_exact(word) and word.cell is None:
                    break
                return [*before, *ending]
    return clause


def _deny(tokens: list[Token]) -> None:
    consume_tokens(tokens)
    for token in tokens:
        if not token.is_unknown:
            token.tags |= {"denied"}
