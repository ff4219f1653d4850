"""Drops the parts of a post that order nothing: denials, and talk of other turns."""

from collections.abc import Sequence

from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens

_DENIAL_RANGE = 3
"""The number of words after a denial to which it still applies."""


def drop_denied_and_deferred(tokens: Sequence[Token], *actions: str) -> list[Token]:
    """Return the tokens without the clauses that deny one of `actions` or concern another turn."""
    kept: list[Token] = []
    for sentence in group_tokens(tokens, "sentence"):
        is_deferred = False
        for clause in group_tokens(sentence, "clause"):
            is_deferred = (is_deferred or any_means(clause, "elsewhen")) and not any_means(
                clause, "now"
            )
            if is_deferred:
                kept += [token for token in clause if token.means("stop")]
            else:
                kept += _without_denial(clause, actions)
            is_deferred = is_deferred and not clause[-1].means("but")
    return kept


def _without_denial(clause: list[Token], actions: tuple[str, ...]) -> list[Token]:
    for index, token in enumerate(clause):
        before, after = clause[:index], clause[index + 1 :]
        if token.means("not-after") and any_means(before, *actions):
            return [word for word in clause if word.means("stop", "pause")]
        if token.means("not", "not-after") and any(
            word.means(*actions) or word.cell or word.names for word in after[:_DENIAL_RANGE]
        ):
            return [*before, *(word for word in after if word.means("stop", "pause"))]
    return clause
