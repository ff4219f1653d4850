"""What a post says without ordering it: denials, and talk of other turns."""

from collections.abc import Sequence

from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens

_REACH = 3
"""How many words away a denial still applies."""


def drop_denied_and_deferred(tokens: Sequence[Token], *actions: str) -> list[Token]:
    """Less the clauses that deny one of `actions`, or are about another turn."""
    kept: list[Token] = []
    for sentence in group_tokens(tokens, "sentence"):
        elsewhen = False
        for clause in group_tokens(sentence, "clause"):
            elsewhen = (elsewhen or any_means(clause, "elsewhen")) and not any_means(clause, "now")
            if elsewhen:
                kept += [token for token in clause if token.means("stop")]
            else:
                kept += _undenied(clause, actions)
            elsewhen = elsewhen and not clause[-1].means("but")
    return kept


def _undenied(clause: list[Token], actions: tuple[str, ...]) -> list[Token]:
    for place, token in enumerate(clause):
        before, after = clause[:place], clause[place + 1 :]
        if token.means("not-after") and any_means(before, *actions):
            return [each for each in clause if each.means("stop", "pause")]
        if token.means("not", "not-after") and any(
            each.means(*actions) or each.cell or each.names for each in after[:_REACH]
        ):
            return [*before, *(each for each in after if each.means("stop", "pause"))]
    return clause
