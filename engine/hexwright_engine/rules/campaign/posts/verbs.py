"""Which action a clause names. A noun counts only with a verb that suits it, or in a terse note."""

from collections.abc import Sequence

from hexwright_engine.game.posts.tokens import Token, any_means

BUILT = ("base", "defence", "road", "troops")
MISSIONS = ("recon", "sabotage", "cut", "eavesdrop", "conquer")
LOOSE = ("attack", "take", "move", "reinforce")
"""What gives way to anything more exact: "move in to sabotage" is a sabotage."""
ACTION_WORDS = (*BUILT, *MISSIONS, *LOOSE, "build", "raise", "wreck", "spy")
_LINKS = ("at", "from", "to", "via", "with", "by", "has")


def is_terse(tokens: Sequence[Token], strange: int = 0) -> bool:
    return sum(t.is_unknown for t in tokens) <= strange and not any_means(tokens, "story", "has")


def _is_scenery(tokens: Sequence[Token], place: int) -> bool:
    """As in "along the road" and "at our base"."""
    noun = tokens[place]
    before = [t for t in tokens[:place] if not t.means("filler", "enemy", "own") and not t.names]
    if noun.means(*_LINKS) or any_means(tokens[place + 1 : place + 2], "along"):
        return True
    if not before or before[-1].cell or before[-1].means("hex", "army", "hq", *ACTION_WORDS):
        return False
    paid = len(before) > 1 and before[-2].means("ap")
    return before[-1].means(*_LINKS) and not paid


def verbs_in(tokens: Sequence[Token], *, building: bool = False) -> set[str]:
    """`building` says that the clause before has lent its verb: "a base here, and a road there"."""
    said = {tag for token in tokens if token.means("verb") for tag in token.tags}
    named = {tag for token in tokens for tag in token.tags}
    nouns = {tag for n, t in enumerate(tokens) if not _is_scenery(tokens, n) for tag in t.tags}
    exact, loose = said & {*BUILT, *MISSIONS}, said & set(LOOSE)
    if said or named & {"do", "ap"} or is_terse(tokens):
        missions = named & set(MISSIONS)
        exact |= missions - {"conquer"} or missions
    if ("road" in named and ("wreck" in said or ("attack" in said & nouns and "road" in nouns))) or ("sabotage" in exact and "road" in nouns and not named & {"base", "defence"}):
        exact.add("cut")
    elif "wreck" in said and not exact:
        exact |= {"sabotage"} if named & {"base", "defence"} else {"sabotage", "conquer", "cut"}
    if "spy" in named and not exact and (said or "do" in named or is_terse(tokens)):
        exact.add("spy")
    makes = named & {"build", "raise"} or "reinforce" in loose
    if makes or (not exact and not loose and (building or named & {"do"} or is_terse(tokens))):
        things = nouns & set(BUILT)
        # "The troops build a road", and "add a defence to the base", each name one thing.
        things = things - {"troops", "base"} or things - {"troops"} or things
        if "troops" in nouns and things == {"base"} and "build" not in named:
            things = {"troops"}
        if "reinforce" in loose and things == {"base"}:
            things = {"defence", "troops"}
        if not exact and not (things == {"troops"} and ("move" in loose or _are_actors(tokens))):
            exact |= things
    if len(exact) > 1 and "conquer" not in said:
        exact.discard("conquer")
    return exact or next(({verb} for verb in LOOSE if verb in loose), set())


def _are_actors(tokens: Sequence[Token]) -> bool:
    """Soldiers who stay, or who build something unknown, are not being raised."""
    first = next(token for token in tokens if token.means("troops", "build", "raise"))
    builders = first.means("army") and any_means(tokens, "build") and not any_means(tokens, "raise")
    return builders or (any_means(tokens, "stay") and not any_means(tokens, "raise"))
