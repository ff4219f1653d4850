"""Finds the words that keep an action from being a plain order, such as conditions and hearsay."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.posts.asides import is_chat
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.posts.verbs import MISSION_VERBS, VERB_WORDS, buildables_in


def doubts_about(action: ParsedAction, sentences: Mapping[int, list[Token]]) -> list[Token]:
    """Return the words that cast doubt on an action, from its own sentence and those beside it."""
    first, last = action.tokens[0].sentence, action.tokens[-1].sentence
    own = [token for number in range(first, last + 1) for token in sentences.get(number, [])]
    before, after = (
        [token for token in sentences.get(number, []) if not token.means("stop")]
        for number in (first - 1, last + 1)
    )
    return [
        *action.doubts,
        *_in_action(action),
        *_before_verb(action),
        *_in_sentence(own, action.verb_token),
        *_in_sentence_before(before),
        *_in_sentence_after(after),
        *(_limits(after) if action.verbs == {"move"} else ()),
    ]


def is_reversed(action: ParsedAction, order: Order) -> bool:
    """Return whether the words make the order's target the one that acts: "E4 attacks D4"."""
    if order.verb not in ACTIVE:
        return False
    army, target = (
        [each for each in action.mentions if each.cell == order.cell(key) and not each.is_indirect]
        for key in ("at", "to")
    )
    if not target:
        return False
    if target[0].role in ("from", "by"):  # A supply route is cut "from" a hex, "with" an army.
        return not (order.verb == "cut" and any(each.role == "with" for each in army))
    is_subject = not (target[0].role or target[0].token.tags)
    is_subject = is_subject and target[0].token.start < action.verb_token.start
    return is_subject and any(
        each.role in ("", "to") and each.token.start > action.verb_token.start for each in army
    )


def _in_action(action: ParsedAction) -> Iterator[Token]:
    yield from (token for token in action.tokens if token.means("maybe", "or", "query"))
    # A fraction such as ½ is no number to the tokenizer.
    yield from (
        t for t in action.tokens if t.written.isnumeric() and not t.written.isdecimal()
    )  # ½
    if action.verbs & {"attack", "conquer", "cut"}:  # A part of an army cannot do these.
        yield from (token for token in action.tokens if token.means("half", "split", "except"))
    if action.verbs == {"move"} and not (action.amounts or action.says("half", "split", "rest")):
        verb = action.verb_token  # "D2 stands (retreat: C2)"
        yield from (t for t in action.tokens if t.means("stay") and t.start < verb.start)
    words = [token for token in action.tokens if not token.means("filler", "article")]
    for word, thing in pairwise(words):  # "C4 recruits with the patrol building a base"
        if word.means("build") and buildables_in([thing]) and not thing.means(*action.verbs):
            yield thing
    for word, following in pairwise(action.tokens):
        is_excepted = word.means("except") and following.cell
        if is_excepted or (word.means("left") and following.keys_of("side")):  # "everyone but red"
            yield word
        elif word.means("at", "to") and not word.cell and _lacks_number(following):
            yield word  # "on dot" and "to of D4" are slips for numbers.


def _lacks_number(token: Token) -> bool:
    return token.means("of", "size") and token.number is None and not token.means("all", "ap")


def _before_verb(action: ParsedAction) -> Iterator[Token]:
    """Yield a past tense, or another verb that governs the action's: "refuses to attack"."""
    verb = action.verb_token
    before = [t for t in action.tokens if t.start < verb.start and t.clause == verb.clause]
    yield from (token for token in before if token.means("past"))
    if not verb.means(*VERB_WORDS) or not before:
        return
    if before[-1].means("to") and not before[-1].cell:
        yield from (word for word in before[-2:-1] if word.is_unknown or word.means("stay"))
    is_noun = verb.means("noun") or any_means(before[-1:], "article", "of")
    if is_noun and not any_means(before, "do"):  # "watches the attack", not "launches an attack"
        since = max((token.end for token in before if token.cell), default=verb.start)
        yield from (t for t in before if t.start >= since and (t.is_unknown or t.means("stay")))


def _in_sentence(sentence: list[Token], verb: Token) -> Iterator[Token]:
    yield from (token for token in sentence if token.means("if") or token.text == "?")
    # A base "for next turn" is built now, but an attack is not, nor what such words introduce.
    is_raid = verb.means("attack", *MISSION_VERBS)
    yield from (t for t in sentence if t.means("for-next") and (is_raid or t.start < verb.start))
    rest = [token for token in sentence if token.start > verb.start]
    for index, token in enumerate(rest):
        awaits_other = any(t.means("enemy") or t.keys_of("side") for t in rest[index : index + 3])
        if token.means("when") or (token.means("after") and awaits_other):
            yield token
    for clause in group_tokens(rest, "clause")[-1:]:
        yield from _bare_denial(clause)


def _in_sentence_before(words: list[Token]) -> Iterator[Token]:
    """Yield a heading's doubts, as in "Next turn:", or a condition that stands by itself."""
    if any(token.text in (":", ",") for token in words[-1:]):
        yield from (token for token in words if token.means("if", "maybe", "elsewhen", "not"))
    elif not any_means(words, "pause", "past", "story") and not is_chat(words):
        yield from (token for token in words[:1] if token.means("if"))


def _in_sentence_after(words: list[Token]) -> Iterator[Token]:
    """Yield what opens a condition on the sentence before, or takes it back: "No, too risky"."""
    if not words or is_chat(words):
        return
    opening = [token for token in words if not token.means("filler", "but", "has", "total")]
    yield from (token for token in opening[:1] if token.means("unless", "or", "if"))
    yield from _bare_denial(group_tokens(words, "clause")[0])
    if any_means(words, "past", "has"):  # "That was last turn."
        rest = [token for token in opening if not token.means("past", "to", "same")]
        yield from rest if all(token.means("elsewhen") for token in rest) else ()


def _limits(words: list[Token]) -> list[Token]:
    """Return the numbers that may say how much of an army moves: "only two went along"."""
    has_hex = any(token.cell for token in words)
    pairs = () if has_hex or any_means(words, "ap") else pairwise(words)
    return [number for word, number in pairs if word.means("only") and number.number]


def _bare_denial(clause: list[Token]) -> list[Token]:
    words = [token for token in clause if not token.means("stop", "pause", "but")]
    return words if all(token.means("not", "maybe") for token in words) else []
