"""Settles what each token is, and adds the tags that the air game's patterns are written in."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hexwright_engine.model.state import State
from hexwright_engine.posts.patterns import find
from hexwright_engine.posts.reader import Weight
from hexwright_engine.posts.tokenizer import Token, any_means, group_tokens

_WEAPONS = ("gun", "dogfight", "bomb", "rockets", "missile", "air-missile", "ground-missile")
_SIGNS = {":": "colon", "=": "equals", "/": "slash", "+": "plus", "-": "minus"}
_ALWAYS_MATTER = (
    "weapon",
    "stunt",
    "aerobatics",
    "eject",
    "withdraw",
    "leave",
    "disengage",
    "throttle",
)
_MAY_MATTER = (
    *("unit", "fly", "attack", "speed", "altitude", "facing", "turn", "left", "right", "straight"),
    *("roll", "usual-altitude", "place", "evade", "recover"),
)


def weight_of(token: Token) -> Weight:
    """Return how surely a tagged token is part of an order."""
    changes = token.means("speed", "altitude") and token.means("up", "down", "changed")
    fires = token.means("attack") and not token.means("loose")
    if token.cell or token.keys_of("id") or changes or fires or token.means(*_ALWAYS_MATTER):
        return Weight.STRONG
    return Weight.WEAK if token.means(*_MAY_MATTER) else Weight.NONE


def tag_tokens(view: State, tokens: Sequence[Token]) -> None:
    """Decide which tokens are hexes, and tag hexes, numbers, weapons, units and signs as such."""
    for number, die in pairwise(tokens):
        if number.number and number.end == die.start and die.means("roll"):  # "6d20"
            number.number, number.tags = None, die.tags
    _tag_steps(tokens)
    _settle_cells(view, tokens)
    changing = {t.clause for t in tokens if t.means("up", "down") and not t.means("particle")}
    for token in tokens:
        places = token.keys_of("place")
        if len(places) == 1 and token.is_whole_name and not token.cell:
            token.cell = view.board.grid.cell(min(places))
        is_number = token.number is not None and not token.means("value")
        tags = {
            "cell": token.cell,
            "place": places,
            "changed": token.means("speed", "altitude") and token.clause in changing,
            "num": is_number and not token.means("ordinal"),
            "digits": is_number and not token.means("ordinal", "spelled"),
            "weapon": token.means(*_WEAPONS)
            or token.keys_of("store")
            or token.tag_values("guidance"),
            "type": token.keys_of("type") or token.tag_values("kind"),
            "unit": token.keys_of("type") or token.keys_of("id") or token.tag_values("kind"),
            "stunt": token.tag_values("figure") or token.keys_of("figure"),
            "compass": token.tag_values("compass"),
            _SIGNS.get(token.text, ""): token.text in _SIGNS,
        }
        token.tags |= {tag for tag, applies in tags.items() if applies}
    for match in find(tokens, "keep the|of? >weapon"):  # "Holding my missiles"
        match.tokens[0].tags |= {"spare"}
    for match in find(tokens, "<turn|sides may-turn"):  # "Turn right at the end"
        if match.tokens[0].means("story"):
            match.tokens[0].tags = frozenset({"right"})
    for clause in group_tokens(tokens, "clause"):
        # A speed "for next turn" is given now, and so is "facing 2 for next turn".
        is_plan = clause[0].means("for-next") and not any_means(clause, "speed")
        if is_plan or any_means(clause, "weapon", "attack"):
            for token in (token for token in clause if token.means("for-next")):
                token.tags |= {"elsewhen"}


def _make_value(token: Token, topic: str) -> None:
    """Turn what looked like a hex, such as S4, into a number with a topic."""
    token.number = int(re.sub(r"\D", "", token.text) or 1)
    token.cell, token.names, token.tags = None, frozenset(), frozenset({"value", f"{topic}-value"})


def _tag_steps(tokens: Sequence[Token]) -> None:
    """Tag each run like "F3 R1 F2", which has a step forward first and a turn second."""
    run: list[tuple[Token, str]] = []
    for token in [*(each for each in tokens if not each.means("pause", "dash", "arrow")), None]:
        steps = set(token.tag_values("short") if token else ()) & {"forward", "left", "right"}
        if token and steps and (token.cell or (run and "forward" not in steps)):
            run.append((token, min(steps)))
            continue
        if len(run) > 1 and run[0][1] == "forward" and run[1][1] != "forward":
            for step, kind in run:
                _make_value(step, kind)
        run = []


def _settle_cells(view: State, tokens: Sequence[Token]) -> None:
    """Decide which labels are hexes: M2 may be a unit, d20 a die, x2 a count and S4 a speed."""
    grid = view.board.grid
    has_plain_hex = any(t.cell and not t.names and not t.means("roll") for t in tokens)
    starts = {unit.at for unit in view.units.values() if unit.kind == "aircraft"}
    ends = {t.cell for t in tokens if not (t.keys_of("id") or t.means("roll"))} - {None, *starts}
    words = [token for token in tokens if not token.means("pause") and token.text not in ":/()"]
    last_hex: Token | None = None
    for index, token in enumerate(words):
        if token.cell is None:
            continue
        before, after = words[max(0, index - 2) : index], words[index + 1 : index + 2]
        is_hex = any_means(before[-1:], "hex", "via") or (
            not has_plain_hex and (any_means(after, "facing", "turn") or any_means(before, "fly"))
        )
        if any_means(before[-1:], "to") and any_means([*before, *after], "facing", "straight"):
            is_hex = is_hex or not token.keys_of("id")  # "To C8, facing 4" is not the S-8.
        if token.keys_of("store") and "-" not in token.text and len(ends) == 1:
            # "C8, all four FABs" needs a hex, and has its weapon.
            stores = {key for each in tokens for key in each.keys_of("store")}
            is_hex = is_hex or bool(stores - token.keys_of("store")) or any_means(tokens, "bomb")
        topics = set(token.tag_values("short")) & {"facing", "speed", "altitude"}
        # In "G8 F3 A5", the next hex of a path would be a neighbour instead.
        follows_hex = (
            last_hex is not None
            and last_hex.cell is not None
            and (before[-1].cell or before[-1].number)
            and grid.distance(last_hex.cell, token.cell) > 1
        )
        if topics and follows_hex and not token.names:
            _make_value(token, min(topics))
        elif token.text[0] in "xх" and not token.names and token.cell not in grid:
            _make_value(token, "count")
        elif is_hex and token.cell in grid:
            token.names, token.tags = frozenset(), frozenset()
        elif token.names or token.means("roll"):
            token.cell = None
        last_hex = token if token.cell else last_hex
