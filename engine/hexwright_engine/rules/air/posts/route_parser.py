"""Reading a move's destination and waypoints from the hexes in a post."""

from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.posts.section import PostSection, UnclearMove
from hexwright_engine.rules.air.posts.word_groups import is_weapon, names_a_unit
from hexwright_engine.text import _


class Route(NamedTuple):
    """The tokens of a move's destination and waypoints."""

    to: Token | None
    via: list[Token]


def read_route(section: PostSection) -> Route:
    """Return the route. Ask and raise UnclearMove if several hexes could be the destination."""
    ends, via = _hexes(section)
    # Another unit's hex may be mentioned in passing.
    likely = [
        end
        for end in ends
        if not section.is_occupied(end[-1].cell) or _is_flown_to(section, end[-1])
    ]
    ends = likely or ends
    if not ends:
        return Route(None, [])
    chosen = section.choose_mention([end[-1] for end in ends], lambda token: token.cell)
    if chosen is None:
        section.ask(_("In which hex does the move end?"), [end[-1] for end in ends])
        raise UnclearMove
    path = max((end for end in ends if end[-1].cell == chosen.cell), key=len)
    via = [token for token in (*via, *path[:-1]) if token.cell != chosen.cell]
    return Route(chosen, list({token.cell: token for token in via}.values()))


def _hexes(section: PostSection) -> tuple[list[list[Token]], list[Token]]:
    """Return the chains of hexes that the move might end with, and the waypoints."""
    ends: list[list[Token]] = []
    via: list[Token] = []
    there: list[list[Token]] = []
    role = ""
    for token in section.tokens:
        if token.cell is None:
            role = _next_hex_role(token, role)
            continue
        if role == "from":
            _check_start(section, token, token.cell)
        if role == "from" or (token.cell == section.plane.at and role != "to"):
            token.used = True
        elif role == "via":
            via.append(token)
            continue
        elif role == "chain" and ends:
            ends[-1].append(token)
        elif role != "there" or not section.is_occupied(token.cell):
            ends.append([token])
        else:
            there.append([token])
        role = "cell"
    if not ends and section.numbers_about("facing"):
        ends = there
    if not ends and via:
        ends, via = [via], []
    return ends, via


def _check_start(section: PostSection, token: Token, start: Cell) -> None:
    if start != section.plane.at and not section.is_occupied(start):
        message = _("The post starts from {said}, but {unit} is in {cell}.")
        said, cell = map(section.grid.name, (start, section.plane.at))
        section.ask(message.format(said=said, unit=section.plane.id, cell=cell), [token])


def _next_hex_role(token: Token, role: str) -> str:
    """Return what the words since the last hex say about the next one."""
    if role == "cell" and token.means("arrow", "dash", "pause", "then"):
        return "chain"
    if role == "chain" and token.means("arrow", "dash", "pause", "then", "to", "hex"):
        return role
    if token.means("hex") or (role == "via" and token.means("arrow", "dash", "pause", "and")):
        return role
    if names_a_unit(token) or is_weapon(token) or token.means("attack"):
        return "there"
    if role == "there" and not token.means("fly", "stop"):
        return role
    if token.text in (":", "("):
        return role
    return next((tag for tag in ("from", "via", "to") if token.means(tag)), "")


def _is_flown_to(section: PostSection, end: Token) -> bool:
    return any_means(section.sentence(end), "fly", "facing")
