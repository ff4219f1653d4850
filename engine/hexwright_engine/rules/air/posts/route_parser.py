"""Which of the hexes in a pilot's post end the move, and which lie on its way."""

from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.posts.section import PostSection, UnclearMove
from hexwright_engine.rules.air.posts.word_groups import is_weapon, names_a_unit
from hexwright_engine.text import _


class Route(NamedTuple):
    to: Token | None
    via: list[Token]


def read_route(page: PostSection) -> Route:
    ends, via = _hexes(page)
    # Anyone's place may be mentioned in passing.
    likely = [
        end for end in ends if not page.is_occupied(end[-1].cell) or _is_flown_to(page, end[-1])
    ]
    ends = likely or ends
    if not ends:
        return Route(None, [])
    chosen = page.choose_mention([end[-1] for end in ends], lambda token: token.cell)
    if chosen is None:
        page.ask(_("In which hex does the move end?"), [end[-1] for end in ends])
        raise UnclearMove
    path = max((end for end in ends if end[-1].cell == chosen.cell), key=len)
    via = [token for token in (*via, *path[:-1]) if token.cell != chosen.cell]
    return Route(chosen, list({token.cell: token for token in via}.values()))


def _hexes(page: PostSection) -> tuple[list[list[Token]], list[Token]]:
    """The chains of hexes that the move might end with, and the waypoints."""
    ends: list[list[Token]] = []
    via: list[Token] = []
    there: list[list[Token]] = []
    lead = ""
    for token in page.tokens:
        if token.cell is None:
            lead = _lead(token, lead)
            continue
        if lead == "from":
            _check_start(page, token, token.cell)
        if lead == "from" or (token.cell == page.plane.at and lead != "to"):
            token.used = True
        elif lead == "via":
            via.append(token)
            continue
        elif lead == "chain" and ends:
            ends[-1].append(token)
        elif lead != "there" or not page.is_occupied(token.cell):
            ends.append([token])
        else:
            there.append([token])
        lead = "cell"
    if not ends and page.numbers_about("facing"):
        ends = there
    if not ends and via:
        ends, via = [via], []
    return ends, via


def _check_start(page: PostSection, token: Token, start: Cell) -> None:
    if start != page.plane.at and not page.is_occupied(start):
        message = _("The post starts from {said}, but {unit} is in {cell}.")
        said, cell = map(page.grid.name, (start, page.plane.at))
        page.ask(message.format(said=said, unit=page.plane.id, cell=cell), [token])


def _lead(token: Token, lead: str) -> str:
    """What the words since the last cell say of the next one."""
    if lead == "cell" and token.means("arrow", "dash", "pause", "then"):
        return "chain"
    if lead == "chain" and token.means("arrow", "dash", "pause", "then", "to", "hex"):
        return lead
    if token.means("hex") or (lead == "via" and token.means("arrow", "dash", "pause", "and")):
        return lead
    if names_a_unit(token) or is_weapon(token) or token.means("attack"):
        return "there"
    if lead == "there" and not token.means("fly", "stop"):
        return lead
    if token.text in (":", "("):
        return lead
    return next((tag for tag in ("from", "via", "to") if token.means(tag)), "")


def _is_flown_to(page: PostSection, end: Token) -> bool:
    return any_means(page.sentence(end), "fly", "facing")
