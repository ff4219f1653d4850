"""Splits a post into clauses, and marks those that order nothing, such as denials and reasons."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import Literal

from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.posts.verbs import (
    ACTION_WORDS,
    MISSION_VERBS,
    ONE_HEX_VERBS,
    VERB_WORDS,
    is_terse,
    verbs_in,
)

_FIELDS = ("field", "army", "hex", "from", "to", "size", "ap", "cost", "roll")
_CONNECTIVES = ("filler", "stop", "pause", "and", "but")


@dataclass
class Clause:
    """One clause of a post."""

    tokens: list[Token]
    kind: Literal["plain", "subject", "denied", "deferred", "reason", "cancel"] = "plain"
    """A "subject" is what stands before a denial: "B4" in "B4 does not move, but builds"."""
    doubts: list[Token] = field(default_factory=list)
    """The words elsewhere that may keep it from being an order."""


def split_clauses(tokens: Sequence[Token]) -> list[Clause]:
    """Return the clauses. Sentences are numbered anew: a form is one, and empty lines are none."""
    _join_pairs(tokens)
    for clause in group_tokens(tokens, "clause"):
        for index, token in enumerate(clause):  # "Builds a defence in case…" is no condition.
            if token.means("precaution") and any_means(clause[:index], "defence"):
                token.tags = frozenset({"because"})
    for token in (token for token in tokens if token.means("because") and token.means("but")):
        token.clause += 1  # It opens the reason, and does not close the order.
    clauses: list[Clause] = []
    sentences = _sentences(tokens)
    for token in tokens:
        token.sentence = -1  # The signs that are left out must not share a sentence's new number.
    for number, sentence in enumerate(sentences):
        for token in sentence:
            token.sentence = number
        clauses += _marked([each for run in _runs(sentence) for each in _cut(run)])
    return clauses


def _join_pairs(tokens: Sequence[Token]) -> None:
    """Make the "että" of "sekä F4 että H3" an "and". Elsewhere it opens a reason."""
    is_open = False
    for index, token in enumerate(tokens):
        if is_open and token.means("pair-end"):
            token.tags = frozenset({"and"})
            for later in tokens[index + 1 :]:
                later.clause += 1
        is_open = token.means("pair-start") or (is_open and not token.means("stop", "pause", "and"))


def _sentences(tokens: Sequence[Token]) -> list[list[Token]]:
    """Return the sentences, with the lines of a form joined: "Army: D4", "Target: E4"."""
    sentences: list[list[Token]] = []
    captions: list[str] = []
    for line in group_tokens(tokens, "sentence"):
        if all(token.means("stop") for token in line):
            continue
        caption = _caption(line)
        if caption and captions and caption not in captions:
            form = [t for t in (*sentences[-1], *line) if t.text != ":" and not t.means("stop")]
            for token in form:
                token.clause = form[0].clause
            sentences[-1] = form
            captions.append(caption)
        else:
            sentences.append(line)
            captions = [caption] if caption else []
    return sentences


def _caption(line: list[Token]) -> str:
    """Return the caption of a line that is one field of a form, or nothing."""
    colon = next((index for index, token in enumerate(line[:4]) if token.text == ":"), 0)
    caption, value = line[:colon], line[colon + 1 :]
    is_field = any_means(caption, *_FIELDS) and not any(token.cell for token in caption)
    is_field = is_field and not any_means(caption, "total")
    is_listed = any(token.number for token in caption) and any_means(value, *ACTION_WORDS)
    is_order = any(token.cell for token in value) and (is_listed or any_means(value, "verb"))
    is_order = is_order or (any_means(caption, "roll") and any_means(caption, *MISSION_VERBS))
    is_field = is_field and not is_order and not any_means(value[:1], "stop")
    return " ".join(token.text for token in caption) if is_field else ""


def _runs(sentence: list[Token]) -> Iterator[list[Token]]:
    """Yield the tokenizer's clauses, but for a dash between two bare hexes: "D2 - C2"."""
    run: list[Token] = []
    for _number, tokens in groupby(sentence, key=lambda token: token.clause):
        clause = list(tokens)
        is_dashed = len(run) > 1 and run[-2].cell and run[-1].text in "-–—" and clause[0].cell
        if is_dashed and len(_cells(run)) == 1 and not any_means(clause[1:], *ACTION_WORDS):
            run[-1].tags = frozenset(("dash",))
            run += clause
            continue
        if run:
            yield run
        run = clause
    yield run


def _cells(tokens: list[Token]) -> set[object]:
    return {token.cell for token in tokens if token.cell}


def _cut(run: list[Token]) -> Iterator[Clause]:
    """Cut a run at colons, at brackets that deny, before reasons, and between run-on orders."""
    clause = Clause([])
    for index, token in enumerate(run):
        so_far, rest = clause.tokens, run[index + 1 :]
        if token.means("because") or _starts_purpose(so_far, token, rest):
            yield clause
            clause = Clause([], "reason")
        elif _starts_order(so_far, token, rest) or (
            token.text == "(" and any_means(rest, "elsewhen", "not", "because")
        ):
            yield clause
            clause = Clause([])
        clause.tokens.append(token)
        if (token.text == ":" and not (any_means(so_far, "total") and is_terse(so_far))) or (
            token.text == ")" and (clause.kind == "reason" or clause.tokens[0].text == "(")
        ):
            yield clause
            clause = Clause([])
    yield clause


def _starts_purpose(so_far: list[Token], token: Token, rest: list[Token]) -> bool:
    """Return whether an order ends and its aim begins: "moves to B3 to build a base"."""
    is_aim = token.means("to") and not token.cell and any_means(rest[:1], "verb", "build", "do")
    has_acted = any_means(so_far, *VERB_WORDS) and not any_means(so_far, "send")
    return is_aim and has_acted and bool(_cells(so_far))


def _starts_order(so_far: list[Token], token: Token, rest: list[Token]) -> bool:
    """Return whether an order follows a whole one with no comma: "B4 base C4 to C3"."""
    if not so_far or not (so_far[-1].cell or so_far[-1].means("base", "defence", "troops")):
        return False
    if token.text in ("/", "+"):
        return so_far[-1].end < token.start and not any(t.number for t in rest[:1])
    needed = 1 if (verbs := verbs_in(so_far)) and verbs <= ONE_HEX_VERBS else 2
    if len(_cells(so_far)) != needed or not is_terse(so_far):
        return False
    if token.cell:
        is_new = token.cell not in _cells(so_far) and not token.tags
        return is_new and any_means(rest[:1], "to", *ACTION_WORDS)
    return bool(so_far[-1].cell and _cells(rest)) and needed == 2 and token.means(*ACTION_WORDS)


def _marked(clauses: list[Clause]) -> Iterator[Clause]:
    """Yield a sentence's clauses with their kinds.

    How far a denial or another turn reaches beyond its own clause is left in doubt.
    """
    open_marks: list[Token] = []
    goes_on = False
    for clause in (each for each in clauses if each.tokens):
        tokens = clause.tokens
        words = [token for token in tokens if not token.means(*_CONNECTIVES)]
        times = [token for token in tokens if token.means("elsewhen")]
        if any_means(tokens, "now") and not times:
            open_marks = []
        denial = _denial(tokens)
        if any_means(tokens, "cancel"):
            yield Clause(tokens, "cancel")
        elif denial is not None:
            head = tokens[:denial]
            if head:
                kind = clause.kind if any_means(head, *ACTION_WORDS) else "subject"
                yield Clause(head, kind, open_marks)
            yield Clause(tokens[denial:], "denied")
            if tokens[-1].means("and"):
                open_marks = [tokens[denial]]
        elif clause.kind == "reason":
            yield clause
        elif _is_deferred(words) or (goes_on and open_marks):
            is_bare = not (any_means(tokens, *ACTION_WORDS) or _cells(tokens))
            yield Clause(tokens, "plain" if is_bare else "deferred", times if is_bare else [])
            if len(words) == 1:
                goes_on = not tokens[-1].means("stop")
            else:  # What follows "D4 attacks next turn and" may be for this one.
                goes_on = tokens[-1].means("and") and not any_means(words[-1:], "next-turn")
            open_marks = open_marks + times
        else:
            open_marks = open_marks + times
            yield Clause(tokens, "plain", open_marks)
        if tokens[-1].means("but") or any(token.text == ")" for token in tokens):
            open_marks = []


def _denial(tokens: list[Token]) -> int | None:
    """Return the index of a "not" with only small words between it and what it denies."""
    for index in (index for index, token in enumerate(tokens) if token.means("not")):
        for token in tokens[index + 1 :]:
            if token.cell or token.names or token.means(*ACTION_WORDS):
                return index
            if not token.means("filler", "do", "to", "at", "own", "hex", "other"):
                break
    return None


def _is_deferred(words: list[Token]) -> bool:
    """Return whether the words begin or end with another turn: "next turn D4 attacks"."""
    opening = [word for word in words if not word.means("own", "same") and word.text != "("]
    for word, following in pairwise(opening[:3]):
        if word.means("other-turn"):
            return not following.means("story", "has") and bool(following.tags or following.cell)
        if not word.cell:
            break
    is_dated = any_means(words[-1:], "next-turn")
    return is_dated and all(word.cell or word.means(*VERB_WORDS) for word in words[-2:-1])
