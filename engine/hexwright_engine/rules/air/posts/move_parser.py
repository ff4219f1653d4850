"""Reads the move from a post: a flight, a figure, a recovery or leaving the battle."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order, make_order
from hexwright_engine.posts.reader import consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.move_rules import PossibleMoves
from hexwright_engine.rules.air.posts import route_parser
from hexwright_engine.rules.air.posts.flight_values import FlightValues
from hexwright_engine.rules.air.posts.route_parser import Route
from hexwright_engine.rules.air.posts.section import Mention, OrderDraft, Section, Unclear
from hexwright_engine.text import _, ngettext

_NAME = "word|stunt|dash|turn|altitude|up|down|speed"
_OWN_FIGURE = (
    f"perform article? name={_NAME}+",
    f"aerobatics colon|dash|pause? article? name={_NAME}+",
    "name=stunt name=word|turn|stunt?",
)
_MAX_NAME_LENGTH = 4


def read_move(section: Section) -> OrderDraft | None:
    """Return the section's move, if it has one. Raise Unclear if it cannot be told."""
    unit = section.plane.id
    # A stalled aircraft's bare die is for its recovery, unless its pilot ejects.
    cues = ("recover", "test") if section.meaning("eject") else ("recover", "test", "dice")
    if section.plane.stalled and (said := section.meaning(*cues)):
        return OrderDraft(make_order("recover", unit=unit), said)
    if not section.meaning("facing", "facing-value") and (figure := _read_figure(section)):
        return figure
    if flight := _read_flight(section) or _read_figure(section):
        return flight
    is_in_dogfight = section.attack_rules.turn_state.dogfight_of(unit)
    if not is_in_dogfight and (said := section.unused("withdraw", "leave")):
        answers = [make_order("withdraw", unit=unit), make_order("leave", unit=unit)]
        if any_means(section.sentence(said[0]), "for-good"):
            edge = [t for t in section.clause(said[0]) if t.means("left", "right")]
            return OrderDraft(answers[0], [*said, *edge])
        if any_means(said, "leave") or not section.is_terse(said[0], 1):
            raise Unclear(
                _("Does {unit} leave the battle for good?").format(unit=section.plane_name),
                said,
                answers,
            )
        return OrderDraft(answers[0], said)
    return None


# Figures


def _read_figure(section: Section) -> OrderDraft | None:
    said = section.unused("stunt")
    presets = [
        Mention(key, [token])
        for token in said
        for key in {*token.tag_values("figure"), *token.keys_of("figure")}
    ]
    name = section.choose(presets, _("Which figure is meant?"))
    is_announced = bool(section.meaning("no-move", "aerobatics"))
    if name:
        said = [each.words[0] for each in presets]
    elif said or is_announced:
        names = (match.named("name") for match in section.find(*_OWN_FIGURE))
        fitting = [each for each in names if any_means(each, "stunt") or not said]
        if not fitting or len(fitting[0]) > _MAX_NAME_LENGTH:
            raise Unclear(
                _("Which figure is meant?"), said or section.meaning("no-move", "aerobatics")
            )
        said = fitting[0]
        name = _as_written(said)
    else:
        return None
    aim = _aim(section, said[-1])
    order = make_order(
        "aerobatics", unit=section.plane.id, figure=name, aim=_as_written(aim) or None
    )
    for token in aim:
        token.tags |= {"aim"}
    for token in said:
        token.tags = frozenset({"stunt"})
    # An attack in the aim must be ordered too, or else it is asked about.
    consume_tokens(t for t in aim if not t.means("attack", "weapon", "if"))
    is_near = any_means(section.sentence(said[0]), "no-move", "aerobatics", "perform")
    story = sum(t.is_unknown for t in section.sentence(said[0]) if t not in aim)
    if not (is_near or story <= 1 or section.meaning("dice")):
        raise Unclear(_("Is this an order for this turn?"), said, [order])
    words = [*said, *section.meaning("aerobatics", "no-move")]
    consume_tokens(words)
    return OrderDraft(order, words)


def _aim(section: Section, figure: Token) -> list[Token]:
    """Return the words that say what a figure is for, as in "a Cobra to get behind him"."""
    lead = section.match_after(figure, "pause? >purpose", "stop|pause? aim-label colon|pause?")
    after = section.tokens[section.tokens.index(figure) + 1 :]
    if lead is None and not any_means(after[:1], "purpose"):
        return []
    consume_tokens(lead.tokens if lead else ())
    first = after[len(lead.parts) if lead else 0 :][:1]
    rest = section.all_tokens[section.all_tokens.index(first[0]) :] if first else []
    ends = ("stop", "pause", "and", "roll", "need", "dice", "colon")
    verb = [t for t in rest[:2] if t.means("roll")]  # "To get behind him" rolls nothing.
    return list(takewhile(lambda t: t in verb or not (t.means(*ends) or t.text == "("), rest))


def _as_written(tokens: list[Token]) -> str:
    gaps = (" " * (a.end < b.start) for a, b in zip([*tokens[:1], *tokens], tokens, strict=False))
    return "".join(gap + token.written for gap, token in zip(gaps, tokens, strict=True))


# Flights


def _read_flight(section: Section) -> OrderDraft | None:
    plane = section.plane
    faced = route_parser.read_faced_hex(section)
    steps = route_parser.read_steps(section)
    route = route_parser.read_hexes(section)
    values = FlightValues(section, next((each.cells[-1] for each in (steps, route) if each), None))
    values.read()
    if steps and route and steps.cells[-1] != route.cells[-1]:
        message = _("The steps end in {cell}. In which hex does the move end?")
        words = [*steps.words, *route.words]
        raise Unclear(message.format(cell=section.grid.name(steps.cells[-1])), words)
    words = [*values.words, *(steps.words if steps else ()), *(route.words if route else ())]
    speed, altitude, base = values.value("speed"), values.value("altitude"), section.amended("fly")
    if not (route := steps or route):
        if base and any(values.mentions.values()):
            changes = {"speed": speed, "altitude": altitude, "facing": values.value("facing")}
            return OrderDraft(base.with_args(**{k: v for k, v in changes.items() if v}), words)
        if not (route := _straight_on(section, values)):
            return None
        words += route.words
    order = make_order(
        "fly",
        unit=plane.id,
        to=route.cells[-1],
        altitude=altitude if altitude != plane.altitude else None,
        speed=speed if speed != plane.speed else None,
        via=list(route.cells[:-1]),
    )
    order = order.with_args(facing=_read_facing(section, order, values, route, faced, words))
    _check_points(section, order, route)
    unsaid = [key for key in ("speed", "altitude") if not values.mentions[key]]
    if base and (kept := {key: base[key] for key in unsaid if base.get(key)}):
        message = _("Do the earlier post's speed and altitude still stand?")
        raise Unclear(message, words, [order.with_args(**kept), order])
    return OrderDraft(order, words)


def _straight_on(section: Section, values: FlightValues) -> Route | None:
    """Return the route of "straight on". Raise Unclear if the post changes a value but has none."""
    plane = section.plane
    said = [
        token
        for token in section.unused("straight")
        if section.is_terse(token, any_means(section.sentence(token), "fly", "keep"))
    ]
    if said and not section.unused("left", "right", "turn"):
        points = _climbing_points(section, values.value("altitude") or plane.altitude)
        hexes = plane.speed - points[0]
        cell = section.grid.ahead(plane.at, plane.facing, hexes)
        if len(points) == 1 and hexes >= 0 and cell in section.grid:
            return Route((cell,), said, plane.facing, hexes)
    if values.words:
        raise Unclear(_("In which hex does the move end?"), values.words)
    return None


def _climbing_points(section: Section, altitude: int) -> Sequence[int]:
    """Return the numbers of points that a change to this altitude may take (A9)."""
    climb = altitude - section.plane.altitude
    if section.attack_rules.options.climb_moves_forward:
        return (0,)
    return range((1 - climb) // 2, 1 - climb) if climb < 0 else (climb,)


def _check_points(section: Section, order: Order, route: Route) -> None:
    """Raise Unclear unless counted hexes and the change of altitude spend the speed (A7)."""
    plane = section.plane
    points = _climbing_points(section, order.get("altitude", plane.altitude))
    if route.hexes is not None and plane.speed - route.hexes not in points:
        message = ngettext(
            "These steps do not spend exactly {speed} point. In which hex does the move end?",
            "These steps do not spend exactly {speed} points. In which hex does the move end?",
            plane.speed,
        )
        raise Unclear(message.format(speed=plane.speed), route.words)


def _read_facing(
    section: Section,
    order: Order,
    values: FlightValues,
    route: Route,
    faced: Token | None,
    words: list[Token],
) -> int:
    """Return the facing at the end of a move, and add its tokens to `words`, or raise Unclear."""
    plane, grid, to = section.plane, section.grid, order.cell("to")
    mentions = values.mentions["facing"]
    last_step = max(route.words, key=lambda word: word.start)
    after = [token for token in section.tokens if token.start > last_step.start and not token.used]
    may_turn = any_means(after, "turn", "compass", "may-turn")
    if not any_means(route.words, "left", "right", "left-value", "right-value") and (
        may_turn or any(each.words[0].start > last_step.start for each in mentions)
    ):
        route = route._replace(facing=None)  # "Four forward, then turn to 3"
    if route.facing:
        mentions.append(Mention(route.facing, route.words))
    if faced and faced.cell:
        distance = grid.distance(to, faced.cell)
        sides = [n for n in range(1, 7) if grid.ahead(to, n, distance) == faced.cell]
        mentions += [Mention(side, [faced]) for side in sides or (0, 1)]
    if not mentions and (turn := route_parser.read_turn(section)):
        mentions.append(turn)
    if not mentions and not section.unused("left", "right"):
        kept = section.find(
            "keep and|pause|speed|altitude* facing", "facing colon|and|speed|altitude|is* keep"
        )
        mentions += [Mention(plane.facing, match.use()) for match in kept]
        if to == grid.ahead(plane.at, plane.facing, grid.distance(plane.at, to)) and not may_turn:
            mentions += [Mention(plane.facing, [token]) for token in section.unused("straight")]
            if not mentions and _says_no_turn(section, last_step):
                mentions.append(Mention(plane.facing, [last_step]))
    words += [word for mention in mentions for word in mention.words]
    if (facing := values.value("facing")) is not None:
        if route.facing not in (None, facing):
            raise Unclear(_("The steps end with another facing. Which is meant?"), words)
        return facing
    possible: list[int] = []
    with suppress(IllegalOrder):
        moves = PossibleMoves(
            section.view, plane, order.get("speed", plane.speed), order.cells("via")
        )
        possible = list(moves.facings(to, order.get("altitude", plane.altitude)))
    message = _("Which way does {unit} face in {cell}?").format(
        unit=section.plane_name, cell=grid.name(to)
    )
    words += [token for token in after if token.means("facing", "turn")]
    raise Unclear(message, words, [order.with_args(facing=facing) for facing in possible])


def _says_no_turn(section: Section, end: Token) -> bool:
    """Return whether no word, known or not, could give a facing for a hex that lies dead ahead."""
    armed = {token.clause for token in section.meaning("attack", "weapon", "dice")}
    after = (t for t in section.tokens if t.start > end.start and t.clause not in armed)
    is_last = all(t.used or t.means("stop", "pause", "and", "unit", "roll") for t in after)
    cues = section.unused("facing", "turn", "compass", "may-turn", "sides")
    return is_last and not cues and section.is_terse(end, 0) and "fly" not in section.earlier
