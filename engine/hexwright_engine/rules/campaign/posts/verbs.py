"""Finds the action that a clause names. A noun counts only with a fitting verb, or if terse."""

from collections.abc import Sequence
from itertools import pairwise

from hexwright_engine.posts.tokenizer import Token, any_means

BUILD_VERBS = ("base", "defence", "road", "troops")
MISSION_VERBS = ("recon", "sabotage", "cut", "eavesdrop", "conquer")
VAGUE_VERBS = ("attack", "take", "move", "reinforce")
"""The verbs that give way to any more exact one: "move in to sabotage" is a sabotage."""
ACTION_WORDS = (*BUILD_VERBS, *MISSION_VERBS, *VAGUE_VERBS, "build", "raise", "wreck", "spy")
VERB_WORDS = ("verb", "build", "raise")
ONE_HEX_VERBS = frozenset(("base", "defence", "troops", "eavesdrop"))
_LINKS = ("at", "from", "to", "via", "with", "by", "has")


def is_terse(tokens: Sequence[Token], max_unknown: int = 0) -> bool:
    """Return whether the words are a bare note: no story, and at most `max_unknown` unknown."""
    words = [token for token in tokens if not token.means("filler", "stop", "pause")]
    if len(words) > 1 and words[-1].means("polite"):
        words.pop()  # "Base in C4 thanks."
    return sum(t.is_unknown for t in words) <= max_unknown and not any_means(words, "story", "has")


def _is_scenery(tokens: Sequence[Token], index: int) -> bool:
    """Return whether a noun only says where, as in "along the road" and "at our base"."""
    noun = tokens[index]
    before = [t for t in tokens[:index] if not t.means("filler", "enemy", "own") and not t.names]
    if noun.means(*_LINKS) or any_means(tokens[index + 1 : index + 2], "along"):
        return True
    if not before or before[-1].cell or before[-1].means("hex", "army", "hq", *ACTION_WORDS):
        return False
    paid = len(before) > 1 and before[-2].means("ap")
    return before[-1].means(*_LINKS, "left") and not paid


def verbs_in(tokens: Sequence[Token], *, bare: bool = False) -> set[str]:
    """Return the actions that a clause may name.

    With `bare`, a noun is enough, as in "build a base here, and a road there".
    """
    said = {tag for token in tokens if token.means("verb") for tag in token.tags}
    named = {tag for token in tokens for tag in token.tags}
    nouns = {tag for n, t in enumerate(tokens) if not _is_scenery(tokens, n) for tag in t.tags}
    bare = bare or is_terse(tokens) or bool(named & {"do", "ap"})
    exact = said & {*BUILD_VERBS, *MISSION_VERBS}
    vague = next(({verb} for verb in VAGUE_VERBS if verb in said), set())
    if vague == {"move"} and not exact and (risen := _things_that_rise(tokens)):
        return risen
    if said or bare:
        exact |= named & set(MISSION_VERBS)
    if "link" in named and named & {"road", "by-road"}:
        # To "link up by road" is to build one, or to march along one.
        exact |= {"road", "move"} if {"merge", "by-road"} <= named else {"road"}
    elif "merge" in said and any(t.means("road") for t in _words_after(tokens, "with")):
        exact |= {"road", "move"}
    exact |= _raid_verbs(said, nouns, exact)
    if "spy" in named and not exact and (said or bare):
        exact.add("spy")
    if not exact and (named & {"build", "raise"} or "reinforce" in said or (bare and not vague)):
        exact = _built_things(nouns, named)
        if exact == {"troops"} and (said & {"move", "attack", "take"} or _are_actors(tokens)):
            exact = set()
        elif exact and vague - {"reinforce"} and "build" in named and "send" not in said:
            exact |= vague
    if len(exact) > 1 and "conquer" not in said and "wreck" not in said:
        exact.discard("conquer")
    if vague == {"attack"} and exact & named & {"recon", "sabotage", "eavesdrop"}:
        exact |= vague  # "Attacks in revenge for the sabotage" may be either.
    return exact or vague


def _things_that_rise(tokens: Sequence[Token]) -> set[str]:
    """Return the works that are the subject of a verb of motion, since they cannot march."""
    words = [token for token in tokens if not token.means("filler", "stop", "pause", "and")]
    if len(words) != 3 or not (words[0].cell and words[0].means("to", "at")):
        return set()
    is_subject = words[1].means("loose") and not words[2].means(*_LINKS)
    return {"base", "defence"} & words[2].tags if is_subject else set()


def _words_after(tokens: Sequence[Token], tag: str) -> list[Token]:
    words = [token for token in tokens if not token.means("filler")]
    return [following for token, following in pairwise(words) if token.means(tag)]


def buildables_in(tokens: Sequence[Token]) -> set[str]:
    """Return the things that a clause could be building, whatever its verb."""
    nouns = (t for n, t in enumerate(tokens) if not _is_scenery(tokens, n) and not t.means("army"))
    return {tag for token in nouns for tag in token.tags} & set(BUILD_VERBS)


def _raid_verbs(said: set[str], nouns: set[str], exact: set[str]) -> set[str]:
    """Return the raids that fit what is wrecked: "sabotage a road" may also be a cut."""
    works = bool(nouns & {"base", "defence"})
    if "road" in nouns and (said & {"wreck", "attack"} or ("sabotage" in exact and not works)):
        return {"cut"}
    if "wreck" in said and not exact:
        return {"sabotage"} if works else {"sabotage", "conquer", "cut"}
    return set()


def _built_things(nouns: set[str], named: set[str]) -> set[str]:
    """Return what is built: one thing in "the troops build a road" or "the base gets a defence"."""
    things = nouns & set(BUILD_VERBS)
    if things == {"base", "troops"}:
        return {"base" if "build" in named and "raise" not in named else "troops"}
    if things == {"base"} and "reinforce" in named:
        return {"defence", "troops"}
    scenery = {"base", "troops"} if "army" in named else {"base"}
    return things - scenery or things


def _are_actors(tokens: Sequence[Token]) -> bool:
    """Return whether the troops are the subject, and not being raised: they stay, or they build."""
    first = next(token for token in tokens if token.means("troops", "build", "raise"))
    builders = first.means("army") and any_means(tokens, "build") and not any_means(tokens, "raise")
    return builders or (any_means(tokens, "stay") and not any_means(tokens, "raise"))
