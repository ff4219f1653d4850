"""The speed, altitude and facing that a pilot's post asks for.

Each reader adds to `words` the tokens that it has gone by, or asks and raises Unclear.
"""

from contextlib import suppress
from itertools import pairwise

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.rules.air.posts.number_classifier import ClassifiedNumber
from hexwright_engine.rules.air.posts.section import PostSection, UnclearMove
from hexwright_engine.text import _


def read_speed_or_altitude(
    page: PostSection, about: str, now: int, limits: tuple[int, int], words: list[Token]
) -> int:
    numbers = page.numbers_about(about)
    words += [token for each in numbers for token in (each.token, *each.words)]
    if not numbers:
        return _gauge_in_words(page, about, now, limits, words)

    def result(number: ClassifiedNumber) -> int:
        changed = now + number.sign * number.value
        if number.role == "either":
            possible = limits[0] <= changed <= limits[1] and number.value <= page.plane.acceleration
            return changed if possible or (number.value - now) * number.sign < 0 else number.value
        return changed if number.role == "by" else number.value

    miscounted = any(each.role == "from" and each.value != now for each in numbers)
    ends = [each for each in numbers if each.role != "from"]
    # "Speed 5, rising to 6" gives the present one first.
    ends = ends[1:] if len(ends) > 1 and result(ends[0]) == now else ends
    # "Throttle by 2, so 3": a change with no direction needs a result that bears it out.
    for blind in [each for each in ends if each.role == "by" and not each.sign]:
        ends.remove(blind)
        miscounted |= not any(abs(result(each) - now) == blind.value for each in ends)
    results = {each.token: result(each) for each in ends}
    chosen = page.choose_mention(list(results), results.get)
    backwards = any((result(each) - now) * each.sign < 0 for each in ends)
    if (ends and chosen is None) or backwards or miscounted:
        message = (
            _("The speeds do not agree: {unit}'s is now {now}. Which is meant?")
            if about == "speed"
            else _("The altitudes do not agree: {unit}'s is now {now}. Which is meant?")
        )
        page.ask(message.format(unit=page.plane.id, now=now), [each.token for each in numbers])
        raise UnclearMove
    return results[chosen] if chosen else now


def _gauge_in_words(
    page: PostSection, about: str, now: int, limits: tuple[int, int], words: list[Token]
) -> int:
    said = page.tokens_meaning(about)
    for token in said:
        clause = page.clause(token)
        for tag, limit in zip(("least", "most"), limits, strict=True):
            if ends := [each for each in clause if each.means(tag)]:
                words += [token, *ends]
                return limit
    for token in said:
        changes = any_means(page.clause(token), "up", "down", "change")
        text = _("What is the new speed?") if about == "speed" else _("What is the new altitude?")
        if changes and page.is_among_orders(token):
            page.ask(text, [token])
            raise UnclearMove
        if changes and words:
            page.reading.add_note(_("No number goes with this, so it is taken as story."), [token])
    return now


def read_facing(page: PostSection, order: Order, words: list[Token]) -> int:
    plane = page.plane
    numbers = page.numbers_about("facing")
    words += [
        token
        for each in numbers
        for token in (each.token, *each.words)
        if token.tags or token.number
    ]
    if ends := [each.token for each in numbers if each.role == "to"]:
        if chosen := page.choose_mention(ends, lambda token: token.number):
            return chosen.number or 0
    elif (facing := _facing_in_words(page, order.cell("to"), words)) is not None:
        return facing
    elif slip := _number_after_the_hex(page, order.cell("to")):
        page.reading.add_note(_("This number is taken as the facing."), [slip])
        return slip.number or 0
    possible: list[int] = []
    with suppress(IllegalOrder):
        flight = PossibleMoves(
            page.view, plane, order.get("speed", plane.speed), order.cells("via")
        )
        possible = list(flight.facings(order.cell("to"), order.get("altitude", plane.altitude)))
    message = _("Which way does {unit} face in {cell}?")
    message = message.format(unit=plane.id, cell=page.grid.name(order.cell("to")))
    page.ask(message, words, [order.with_args(facing=facing) for facing in possible])
    raise UnclearMove


def _number_after_the_hex(page: PostSection, to: Cell) -> Token | None:
    """As in "K9/4", or "K9 fcg 4" with a word that no list has."""
    place = max((place for place, token in enumerate(page.tokens) if token.cell == to), default=0)
    near = [each for each in page.tokens[place + 1 : place + 4] if not each.means("pause")][:2]
    strays = [each for each in page.stray_numbers() if each in near and each.text.isdecimal()]
    counts = {a for a, b in pairwise(page.tokens) if b.is_unknown}
    return next((each for each in strays if (each.number or 0) <= 6 and each not in counts), None)


def _facing_in_words(page: PostSection, to: Cell, words: list[Token]) -> int | None:
    plane, sides = page.plane, page.numbers_about("sides")
    ways = [token for token in page.tokens_meaning("left", "right") if page.is_among_orders(token)]
    if ways:
        if len(ways) > 1 or len(sides) != 1:
            return None
        words += [*ways, sides[0].token]
        return page.grid.turned(plane.facing, sides[0].value * (-1 if ways[0].means("left") else 1))
    for token in page.tokens_meaning("facing"):
        clause = page.clause(token)
        points = [each for each in clause if each.tag_values("compass")]
        if len(points) == 1 and page.grid.kind == "hex-flat":
            words += [token, *points]
            return int(points[0].tag_values("compass")[0])
        if any_means(clause, "keep") or page.is_followed_by(token, "keep"):
            words.append(token)
            return plane.facing
    ahead = page.grid.ahead(plane.at, plane.facing, page.grid.distance(plane.at, to))
    if to == ahead and (straight := page.tokens_meaning("straight")):
        words += straight
        return plane.facing
    return None
