"""Reads where a move goes: by naming hexes, or by steps such as "forward 3, right, forward 2"."""

from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.patterns import Match, match_at
from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.posts.section import Mention, Section, Unclear
from hexwright_engine.text import _

_HALF_TURN = 3
_JOIN = "arrow|dash|pause|then|to|hex"
_FORWARD = (
    "n=forward-value",
    "n=num hex? straight+",
    "straight+ by|to|colon? n=num hex?",
    "onward n=num hex",
    "n=num hex !cell|sides|left|right",
)
_TURN = (
    "n=left-value|right-value",
    "n=num hex? sides|turn? to? left|right",
    "left|right turn? by? n=num hex? sides",
    "left|right turn? by? n=num hex? straight >num",
    "left|right turn? by? n=num !hex|straight|measure|level",
    "left|right",
)


class Route(NamedTuple):
    """The hexes of a move, the last of which is its end."""

    cells: tuple[Cell, ...]
    words: list[Token]
    facing: int | None = None
    hexes: int | None = None
    """The number of hexes flown, if the post counts them."""


def read_steps(section: Section) -> Route | None:
    """Return the route that the post gives in steps from the aircraft's position, if it does."""
    steps = _steps(section)
    if not any(is_forward for is_forward, _match in steps):
        return None
    cell, facing, hexes = section.plane.at, section.plane.facing, 0
    corners: list[Cell] = []
    words: list[Token] = []
    for is_forward, match in steps:
        words += match.use()
        if is_forward:
            count = match.named("n")[0].number or 0
            cell, hexes = section.grid.ahead(cell, facing, count), hexes + count
        else:
            corners += [] if cell in corners else [cell]
            facing = _turned(section, facing, match)
    if section.plane.at in corners:
        raise Unclear(_("The first hex of a move is straight ahead. Where is the turn?"), words)
    if cell not in section.grid:
        raise Unclear(_("In which hex does the move end?"), words)
    for word in words:
        word.tags |= {"route"}
    return Route((*(each for each in corners if each != cell), cell), words, facing, hexes)


def read_turn(section: Section) -> Mention[int] | None:
    """Return the facing after the one counted turn that the post gives, as in "one side left"."""
    turns = [match for is_forward, match in _steps(section) if not is_forward]
    if len(turns) != 1 or not turns[0].named("n"):
        return None
    return Mention(_turned(section, section.plane.facing, turns[0]), turns[0].use())


def _steps(section: Section) -> list[tuple[bool, Match]]:
    """Return the steps in order, each with whether it goes forward."""
    steps: list[tuple[bool, Match]] = []
    index = 0
    while index < len(section.tokens):
        forward = match_at(section.tokens, index, *_FORWARD)
        match = forward or match_at(section.tokens, index, *_TURN)
        if match and match.tokens[-1].means("straight") and not forward:
            match = Match(match.parts[:-1])
        is_bare = forward and not any_means(forward.tokens, "straight", "onward", "value")
        clause = section.clause(section.tokens[index]) if match else []
        is_step = not is_bare or any_means(clause, "fly") or bool(steps)
        if match and is_step and section.is_plain(match.tokens[0]):
            steps.append((forward is not None, match))
        index += len(match.parts) if match else 1
    return steps


def _turned(section: Section, facing: int, turn: Match) -> int:
    """Return the facing after a turn. Raise Unclear if its number may be the new facing instead."""
    count = next((token.number or 0 for token in turn.named("n")), 1)
    sign = -1 if any_means(turn.tokens, "left", "left-value") else 1
    may_be_to = any(t.means("to") and t.means("by") for t in turn.tokens)  # The Russian на
    is_near = count in (section.grid.turned(facing, sign * sides) for sides in (1, 2))
    result = section.grid.turned(facing, sign * count)
    is_counted = count == 1 or any_means(turn.tokens, "sides") or section.meaning("facing")
    if may_be_to and is_near and count > _HALF_TURN:
        return count
    if may_be_to and is_near and result != count and not is_counted:
        raise Unclear(_("The steps end with another facing. Which is meant?"), turn.tokens)
    return result


def read_faced_hex(section: Section) -> Token | None:
    """Return the hex that the aircraft is to face, as in "J17, facing hex K17"."""
    for match in section.find("facing to|at|colon|hex* cell"):
        earlier = [t for t in section.meaning("cell") if t.start < match.tokens[0].start]
        if any(token.cell != section.plane.at for token in earlier):
            return match.use()[-1]
    return None


def read_hexes(section: Section) -> Route | None:
    """Return the route that the post gives by naming hexes. Raise Unclear if it gives several."""
    _read_start(section)
    via = [
        token
        for match in section.find("via colon|hex* cell cell|pause|and|dash|hex*")
        for token in match.use()
        if token.cell
    ]
    paths: list[list[Token]] = []
    for match in section.find(f"cell cell|{_JOIN}*"):
        paths.append([token for token in match.tokens if token.cell])
    # A unit's hex may be named to say which unit is meant.
    paths = [path for path in paths if not _locates_unit(section, path[-1])] or (
        paths if section.meaning("facing", "facing-value", "turn") and not via else []
    )
    paths = [path for path in paths if not _is_in_story(section, path[0])] or paths
    if not paths and via:
        paths, via = [via], []
    words = [*via, *(token for path in paths for token in path)]
    consume_tokens(words)
    ends = [Mention(path[-1].cell, path) for path in paths]
    end = section.choose(ends, _("In which hex does the move end?"))
    if end is None:
        return None
    path = max((path for path in paths if path[-1].cell == end), key=len)
    cells = dict.fromkeys(t.cell for t in (*via, *path) if t.cell and t.cell != end)
    return Route((*cells, end), words)


def _read_start(section: Section) -> None:
    """Use the hexes that say where the move starts, and ask if the aircraft is not there."""
    plane, cells = section.plane, section.unused("cell")
    named = [match.tokens[-1] for match in section.find("from hex|colon* cell")]
    for token in cells:
        is_start = len(cells) > 1 and token in named and not _locates_unit(section, token)
        if token.cell == plane.at:
            consume_tokens([token])
        elif token.cell and (is_start or section.is_at_start(token)):
            message = _("The post starts from {said}, but {unit} is in {cell}.")
            said, cell = map(section.grid.name, (token.cell, plane.at))
            section.parsed.ask(
                message.format(said=said, unit=section.plane_name, cell=cell), [token]
            )


def _is_in_story(section: Section, cell: Token) -> bool:
    """Return whether a hex has only story around it. It stays unused, and so is asked about."""
    cues = ("fly", "facing", "facing-value", "turn", "via", "correction", "cancel")
    return not section.is_terse(cell) and not any_means(section.sentence(cell), *cues)


def _locates_unit(section: Section, token: Token) -> bool:
    before = [each for each in section.sentence(token) if each.start < token.start]
    leads = [each for each in before if each.means("unit", "weapon", "attack", "fly", "cell")]
    is_occupied = any(unit.at == token.cell for unit in section.view.units.values())
    return is_occupied and any_means(leads[-1:], "unit", "weapon", "attack")
