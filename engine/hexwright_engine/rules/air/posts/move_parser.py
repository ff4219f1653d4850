"""Reading the move from a post: a flight, a figure, a recovery or leaving the map."""

from hexwright_engine.model.orders import make_order
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.air.posts.flight_values import read_facing, read_speed_or_altitude
from hexwright_engine.rules.air.posts.route_parser import Route, read_route
from hexwright_engine.rules.air.posts.section import (
    MAX_NARRATIVE_WORDS_WITH_ROLL,
    ParsedOrder,
    PostSection,
    UnclearMove,
)
from hexwright_engine.rules.air.posts.word_groups import is_figure
from hexwright_engine.text import _


def read_move(section: PostSection) -> ParsedOrder | None:
    """Return the section's move, or None if it has none or a question was asked about it."""
    try:
        route = read_route(section)
        special = _read_special_move(section, flies=route.to is not None)
        return special or _read_flight(section, route)
    except UnclearMove:
        section.move_unclear = True
        return None


def _read_special_move(section: PostSection, *, flies: bool) -> ParsedOrder | None:
    name = section.plane.id
    if section.plane.stalled and (said := section.tokens_meaning("recover", "test", "roll")):
        return ParsedOrder(make_order("recover", unit=name), said)
    if figure := _read_figure(section, flies=flies):
        return figure
    if flies:
        return None
    if said := section.tokens_meaning("aerobatics"):
        section.ask(_("Which figure is meant?"), said)
        raise UnclearMove
    for verb in ("withdraw", "leave"):
        if said := section.tokens_meaning(verb):
            return ParsedOrder(make_order(verb, unit=name), said)
    return None


def _read_figure(section: PostSection, *, flies: bool) -> ParsedOrder | None:
    if not (said := [token for token in section.tokens if is_figure(token)]):
        return None
    keys = {
        key for token in said for key in (*token.tag_values("figure"), *token.keys_of("figure"))
    }
    answers = [make_order("aerobatics", unit=section.plane.id, figure=key) for key in sorted(keys)]
    if not flies and len(answers) == 1:
        if any(
            section.is_terse(token, MAX_NARRATIVE_WORDS_WITH_ROLL)
            or section.is_followed_by_roll(token)
            for token in said
        ):
            return ParsedOrder(answers[0], said)
        rolls = [number.value for number in section.numbers_about("roll")][:1]
        section.ask(_("Is this an order for this turn?"), said, [answers[0].with_args(roll=rolls)])
        raise UnclearMove
    if not flies or any(section.is_rolled_for(token, "move") for token in said):
        section.ask(_("Which one is meant? A figure replaces the move."), said, answers)
        raise UnclearMove
    return None


def _read_flight(section: PostSection, route: Route) -> ParsedOrder | None:
    plane, words = section.plane, [*route.via, *filter(None, [route.to])]
    speed = read_speed_or_altitude(section, "speed", plane.speed, plane.speeds, words)
    altitude = read_speed_or_altitude(
        section, "altitude", plane.altitude, (1, plane.ceiling), words
    )
    straight = section.tokens_meaning("straight")
    if route.to and route.to.cell:
        to = route.to.cell
    elif straight and altitude == plane.altitude and _is_an_order(section, straight, words):
        to = section.grid.ahead(plane.at, plane.facing, plane.speed)
        words += straight
    else:
        _ask_for_a_hex(section, words, (speed, altitude) != (plane.speed, plane.altitude))
        return None
    order = make_order(
        "fly",
        unit=plane.id,
        to=to,
        altitude=altitude if altitude != plane.altitude else None,
        speed=speed if speed != plane.speed else None,
        via=[token.cell for token in route.via],
    )
    return ParsedOrder(order.with_args(facing=read_facing(section, order, words)), words)


def _is_an_order(section: PostSection, straight: list[Token], words: list[Token]) -> bool:
    is_ordered = bool(words) or any_means(section.sentence(straight[0]), "fly", "keep")
    return (
        is_ordered
        and not section.tokens_meaning("left", "right")
        and not section.numbers_about("facing")
    )


def _ask_for_a_hex(section: PostSection, words: list[Token], changes: bool) -> None:
    facings = [each.token for each in section.numbers_about("facing")]
    terse = [token for token in section.tokens_meaning("fly") if section.is_terse(token)]
    free = not section.plane.stalled and not section.attack_rules.turn_state.dogfight_of(
        section.plane.id
    )
    if free and (changes or facings or terse):
        section.ask(_("In which hex does the move end?"), [*words, *facings, *terse])
        raise UnclearMove
