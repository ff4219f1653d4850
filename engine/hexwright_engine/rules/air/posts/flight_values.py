"""Reading the speed, altitude and facing that a post asks for.

Each reader adds the tokens that it used to `words`, or asks a question and raises UnclearMove.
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
    section: PostSection, topic: str, current: int, limits: tuple[int, int], words: list[Token]
) -> int:
    """Return the new speed or altitude, or the current one if the post gives none."""
    numbers = section.numbers_about(topic)
    words += [token for each in numbers for token in (each.token, *each.words)]
    if not numbers:
        return _value_in_words(section, topic, current, limits, words)

    def result(number: ClassifiedNumber) -> int:
        changed = current + number.sign * number.value
        if number.role == "either":
            possible = (
                limits[0] <= changed <= limits[1] and number.value <= section.plane.acceleration
            )
            return (
                changed if possible or (number.value - current) * number.sign < 0 else number.value
            )
        return changed if number.role == "by" else number.value

    miscounted = any(each.role == "from" and each.value != current for each in numbers)
    ends = [each for each in numbers if each.role != "from"]
    # "Speed 5, rising to 6" gives the present one first.
    ends = ends[1:] if len(ends) > 1 and result(ends[0]) == current else ends
    # "Throttle by 2, so 3": a change with no direction needs a result that bears it out.
    for undirected in [each for each in ends if each.role == "by" and not each.sign]:
        ends.remove(undirected)
        miscounted |= not any(abs(result(each) - current) == undirected.value for each in ends)
    results = {each.token: result(each) for each in ends}
    chosen = section.choose_mention(list(results), results.get)
    backwards = any((result(each) - current) * each.sign < 0 for each in ends)
    if (ends and chosen is None) or backwards or miscounted:
        message = (
            _("The speeds do not agree: {unit}'s is now {now}. Which is meant?")
            if topic == "speed"
            else _("The altitudes do not agree: {unit}'s is now {now}. Which is meant?")
        )
        section.ask(
            message.format(unit=section.plane.id, now=current), [each.token for each in numbers]
        )
        raise UnclearMove
    return results[chosen] if chosen else current


def _value_in_words(
    section: PostSection, topic: str, current: int, limits: tuple[int, int], words: list[Token]
) -> int:
    said = section.tokens_meaning(topic)
    for token in said:
        clause = section.clause(token)
        for tag, limit in zip(("least", "most"), limits, strict=True):
            if ends := [each for each in clause if each.means(tag)]:
                words += [token, *ends]
                return limit
    for token in said:
        changes = any_means(section.clause(token), "up", "down", "change")
        text = _("What is the new speed?") if topic == "speed" else _("What is the new altitude?")
        if changes and section.is_among_orders(token):
            section.ask(text, [token])
            raise UnclearMove
        if changes and words:
            section.reading.add_note(
                _("No number goes with this, so it is taken as story."), [token]
            )
    return current


def read_facing(section: PostSection, order: Order, words: list[Token]) -> int:
    """Return the facing at the end of a move."""
    plane = section.plane
    numbers = section.numbers_about("facing")
    words += [
        token
        for number in numbers
        for token in (number.token, *number.words)
        if token.tags or token.number
    ]
    if ends := [number.token for number in numbers if number.role == "to"]:
        if chosen := section.choose_mention(ends, lambda token: token.number):
            return chosen.number or 0
    elif (facing := _facing_in_words(section, order.cell("to"), words)) is not None:
        return facing
    elif bare_number := _number_after_the_hex(section, order.cell("to")):
        section.reading.add_note(_("This number is taken as the facing."), [bare_number])
        return bare_number.number or 0
    possible: list[int] = []
    with suppress(IllegalOrder):
        moves = PossibleMoves(
            section.view, plane, order.get("speed", plane.speed), order.cells("via")
        )
        possible = list(moves.facings(order.cell("to"), order.get("altitude", plane.altitude)))
    message = _("Which way does {unit} face in {cell}?")
    message = message.format(unit=plane.id, cell=section.grid.name(order.cell("to")))
    section.ask(message, words, [order.with_args(facing=facing) for facing in possible])
    raise UnclearMove


def _number_after_the_hex(section: PostSection, to: Cell) -> Token | None:
    """Return a bare facing after the hex, as in "K9/4", or "K9 fcg 4" with an unknown word."""
    index = max(
        (index for index, token in enumerate(section.tokens) if token.cell == to), default=0
    )
    near = [each for each in section.tokens[index + 1 : index + 4] if not each.means("pause")][:2]
    strays = [each for each in section.stray_numbers() if each in near and each.text.isdecimal()]
    counts = {a for a, b in pairwise(section.tokens) if b.is_unknown}
    return next((each for each in strays if (each.number or 0) <= 6 and each not in counts), None)


def _facing_in_words(section: PostSection, to: Cell, words: list[Token]) -> int | None:
    plane, sides = section.plane, section.numbers_about("sides")
    directions = [
        token for token in section.tokens_meaning("left", "right") if section.is_among_orders(token)
    ]
    if directions:
        if len(directions) > 1 or len(sides) != 1:
            return None
        words += [*directions, sides[0].token]
        return section.grid.turned(
            plane.facing, sides[0].value * (-1 if directions[0].means("left") else 1)
        )
    for token in section.tokens_meaning("facing"):
        clause = section.clause(token)
        points = [each for each in clause if each.tag_values("compass")]
        if len(points) == 1 and section.grid.kind == "hex-flat":
            words += [token, *points]
            return int(points[0].tag_values("compass")[0])
        if any_means(clause, "keep") or section.is_followed_by(token, "keep"):
            words.append(token)
            return plane.facing
    ahead = section.grid.ahead(plane.at, plane.facing, section.grid.distance(plane.at, to))
    if to == ahead and (straight := section.tokens_meaning("straight")):
        words += straight
        return plane.facing
    return None
