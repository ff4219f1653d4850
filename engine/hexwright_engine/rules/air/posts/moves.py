"""The move in a pilot's post: where to, which way, how high and how fast; or what replaces it."""

from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.orders import Order, order
from hexwright_engine.game.posts.tokens import Token
from hexwright_engine.rules.air.flight import Flight
from hexwright_engine.rules.air.posts.numbers import Number, is_figure, is_someone, is_weapon
from hexwright_engine.rules.air.posts.page import Page, Part
from hexwright_engine.text import _


class _Unclear(Exception):
    """A question has been asked, so there is no move to give."""


class _Route(NamedTuple):
    to: Token | None
    via: list[Token]


def read_move(page: Page) -> Part | None:
    try:
        route = _route(page)
        special = _instead_of_flying(page, flies=route.to is not None)
        return special or _flight(page, route)
    except _Unclear:
        page.move_unclear = True
        return None


def _instead_of_flying(page: Page, *, flies: bool) -> Part | None:
    name = page.plane.id
    if page.plane.stalled and (said := page.meaning("recover", "test", "roll")):
        return Part(order("recover", unit=name), said)
    if figures := [token for token in page.tokens if is_figure(token)]:
        keys = {
            key for token in figures for key in (*token.values("figure"), *token.named("figure"))
        }
        answers = [order("aerobatics", unit=name, figure=key) for key in sorted(keys)]
        plain = any(page.is_terse(token, 4) or page.is_tested(token) for token in figures)
        if not flies and len(keys) == 1 and plain:
            return Part(answers[0], figures)
        if len(keys) == 1 and not flies:
            rolls = [number.value for number in page.about("roll")][:1]
            page.ask(
                _("Is this an order for this turn?"), figures, [answers[0].with_args(roll=rolls)]
            )
            raise _Unclear
        if not flies or any(page.is_rolled_for(token, "move") for token in figures):
            page.ask(_("Which one is meant? A figure replaces the move."), figures, answers)
            raise _Unclear
    if flies:
        return None
    if said := page.meaning("aerobatics"):
        page.ask(_("Which figure is meant?"), said)
        raise _Unclear
    for verb in ("withdraw", "leave"):
        if said := page.meaning(verb):
            return Part(order(verb, unit=name), said)
    return None


def _route(page: Page) -> _Route:
    ends: list[list[Token]] = []
    via: list[Token] = []
    there: list[list[Token]] = []
    lead = ""
    for token in page.tokens:
        if token.cell is None:
            lead = _lead(token, lead)
            continue
        if lead == "from" and token.cell != page.plane.at and not page.is_taken(token.cell):
            message = _("The post starts from {said}, but {unit} is in {cell}.")
            said, cell = map(page.grid.name, (token.cell, page.plane.at))
            page.ask(message.format(said=said, unit=page.plane.id, cell=cell), [token])
        if lead == "from" or (token.cell == page.plane.at and lead != "to"):
            token.used = True
        elif lead == "via":
            via.append(token)
            continue
        elif lead == "chain" and ends:
            ends[-1].append(token)
        elif lead != "there" or not page.is_taken(token.cell):
            ends.append([token])
        else:
            there.append([token])
        lead = "cell"
    if not ends and page.about("facing"):
        ends = there
    if not ends and via:
        ends, via = [via], []
    # Anyone's place may be mentioned in passing.
    ends = [
        end for end in ends if not page.is_taken(end[-1].cell) or _is_flown_to(page, end)
    ] or ends
    if not ends:
        return _Route(None, [])
    chosen = page.settle([end[-1] for end in ends], lambda token: token.cell)
    if chosen is None:
        page.ask(_("In which hex does the move end?"), [end[-1] for end in ends])
        raise _Unclear
    path = max((end for end in ends if end[-1].cell == chosen.cell), key=len)
    via = [token for token in (*via, *path[:-1]) if token.cell != chosen.cell]
    return _Route(chosen, list({token.cell: token for token in via}.values()))


def _lead(token: Token, lead: str) -> str:
    """What the words since the last cell say of the next one."""
    if lead == "cell" and token.means("arrow", "dash", "pause", "then"):
        return "chain"
    if lead == "chain" and token.means("arrow", "dash", "pause", "then", "to", "hex"):
        return lead
    if token.means("hex") or (lead == "via" and token.means("arrow", "dash", "pause", "and")):
        return lead
    if is_someone(token) or is_weapon(token) or token.means("attack"):
        return "there"
    if lead == "there" and not token.means("fly", "stop"):
        return lead
    if token.text in (":", "("):
        return lead
    return next((tag for tag in ("from", "via", "to") if token.means(tag)), "")


def _is_flown_to(page: Page, end: list[Token]) -> bool:
    sentence = (token for token in page.tokens if token.sentence == end[-1].sentence)
    return any(token.means("fly", "facing") for token in sentence)


def _flight(page: Page, route: _Route) -> Part | None:
    plane, words = page.plane, [*route.via, *filter(None, [route.to])]
    speed = _gauge(page, "speed", plane.speed, plane.speeds, words)
    altitude = _gauge(page, "altitude", plane.altitude, (1, plane.ceiling), words)
    straight = page.meaning("straight")
    if route.to and route.to.cell:
        to = route.to.cell
    elif straight and altitude == plane.altitude and _is_an_order(page, straight, words):
        to = page.grid.ahead(plane.at, plane.facing, plane.speed)
        words += straight
    else:
        _ask_for_a_hex(page, words, (speed, altitude) != (plane.speed, plane.altitude))
        return None
    given = order(
        "fly",
        unit=plane.id,
        to=to,
        altitude=altitude if altitude != plane.altitude else None,
        speed=speed if speed != plane.speed else None,
        via=[token.cell for token in route.via],
    )
    return Part(given.with_args(facing=_facing(page, given, words)), words)


def _is_an_order(page: Page, straight: list[Token], words: list[Token]) -> bool:
    sentence = [token for token in page.tokens if token.sentence == straight[0].sentence]
    told = words or any(token.means("fly", "keep") for token in sentence)
    return bool(told) and not page.meaning("left", "right") and not page.about("facing")


def _ask_for_a_hex(page: Page, words: list[Token], changes: bool) -> None:
    facings = [each.token for each in page.about("facing")]
    terse = [token for token in page.meaning("fly") if page.is_terse(token)]
    free = not page.plane.stalled and not page.sky.play.dogfight_of(page.plane.id)
    if free and (changes or facings or terse):
        page.ask(_("In which hex does the move end?"), [*words, *facings, *terse])
        raise _Unclear


def _gauge(page: Page, about: str, now: int, limits: tuple[int, int], words: list[Token]) -> int:
    numbers = page.about(about)
    mentions = [token for token in page.tokens if token.means(about)]
    words += [token for each in numbers for token in (each.token, *each.words)]
    if not numbers:
        return _gauge_in_words(page, about, mentions, now, limits, words)

    def result(number: Number) -> int:
        changed = now + number.sign * number.value
        if number.role == "either":
            possible = limits[0] <= changed <= limits[1] and number.value <= page.plane.acceleration
            return changed if possible or (number.value - now) * number.sign < 0 else number.value
        return changed if number.role == "by" else number.value

    starts = [each for each in numbers if each.role == "from"]
    ends = [each for each in numbers if each.role != "from"]
    # "Speed 5, rising to 6" gives the present one first.
    ends = ends[1:] if len(ends) > 1 and result(ends[0]) == now else ends
    # "Throttle by 2, so 3": a change with no direction needs a result that bears it out.
    for blind in [each for each in ends if each.role == "by" and not each.sign]:
        ends.remove(blind)
        if not any(abs(result(each) - now) == blind.value for each in ends):
            starts.append(blind._replace(value=-1))
    results = {each.token: result(each) for each in ends}
    chosen = page.settle(list(results), results.get)
    backwards = any((result(each) - now) * each.sign < 0 for each in ends)
    if (ends and chosen is None) or backwards or any(each.value != now for each in starts):
        message = (
            _("The speeds do not agree: {unit}'s is now {now}. Which is meant?")
            if about == "speed"
            else _("The altitudes do not agree: {unit}'s is now {now}. Which is meant?")
        )
        page.ask(message.format(unit=page.plane.id, now=now), [each.token for each in numbers])
        raise _Unclear
    return results[chosen] if chosen else now


def _gauge_in_words(
    page: Page, about: str, said: list[Token], now: int, limits: tuple[int, int], words: list[Token]
) -> int:
    for token in said:
        clause = [each for each in page.tokens if each.clause == token.clause]
        for tag, limit in zip(("least", "most"), limits, strict=True):
            if ends := [each for each in clause if each.means(tag)]:
                words += [token, *ends]
                return limit
    for token in said:
        clause = [each for each in page.tokens if each.clause == token.clause]
        changes = any(each.means("up", "down", "change") for each in clause)
        text = _("What is the new speed?") if about == "speed" else _("What is the new altitude?")
        if changes and page.is_among_orders(token):
            page.ask(text, [token])
            raise _Unclear
        if changes and words:
            page.reading.note(_("No number goes with this, so it is taken as story."), [token])
    return now


def _facing(page: Page, given: Order, words: list[Token]) -> int:
    plane = page.plane
    numbers = page.about("facing")
    words += [
        token
        for each in numbers
        for token in (each.token, *each.words)
        if token.tags or token.number
    ]
    if ends := [each.token for each in numbers if each.role == "to"]:
        if chosen := page.settle(ends, lambda token: token.number):
            return chosen.number or 0
    elif (facing := _facing_in_words(page, given.cell("to"), words)) is not None:
        return facing
    elif slip := _number_after_the_hex(page, given.cell("to")):
        page.reading.note(_("This number is taken as the facing."), [slip])
        return slip.number or 0
    possible: list[int] = []
    with suppress(IllegalOrder):
        flight = Flight(page.view, plane, given.get("speed", plane.speed), given.cells("via"))
        possible = list(flight.facings(given.cell("to"), given.get("altitude", plane.altitude)))
    message = _("Which way does {unit} face in {cell}?")
    message = message.format(unit=plane.id, cell=page.grid.name(given.cell("to")))
    page.ask(message, words, [given.with_args(facing=facing) for facing in possible])
    raise _Unclear


def _number_after_the_hex(page: Page, to: Cell) -> Token | None:
    """As in "K9/4", or "K9 fcg 4" with a word that no list has."""
    place = max((place for place, token in enumerate(page.tokens) if token.cell == to), default=0)
    near = [each for each in page.tokens[place + 1 : place + 4] if not each.means("pause")][:2]
    strays = [each for each in page.stray_numbers() if each in near and each.text.isdecimal()]
    counts = {a for a, b in pairwise(page.tokens) if b.is_unknown}
    return next((each for each in strays if (each.number or 0) <= 6 and each not in counts), None)


def _facing_in_words(page: Page, to: Cell, words: list[Token]) -> int | None:
    plane, sides = page.plane, page.about("sides")
    ways = [token for token in page.meaning("left", "right") if page.is_among_orders(token)]
    if ways:
        if len(ways) > 1 or len(sides) != 1:
            return None
        words += [*ways, sides[0].token]
        return page.grid.turned(plane.facing, sides[0].value * (-1 if ways[0].means("left") else 1))
    for token in page.meaning("facing"):
        clause = [each for each in page.tokens if each.clause == token.clause]
        points = [each for each in clause if each.values("compass")]
        if len(points) == 1 and page.grid.kind == "hex-flat":
            words += [token, *points]
            return int(points[0].values("compass")[0])
        if any(each.means("keep") for each in clause) or page.is_followed_by(token, "keep"):
            words.append(token)
            return plane.facing
    ahead = page.grid.ahead(plane.at, plane.facing, page.grid.distance(plane.at, to))
    if to == ahead and (straight := page.meaning("straight")):
        words += straight
        return plane.facing
    return None
