"""The move in a pilot's post: where to, which way, how high and how fast; or what replaces it."""

from hexwright_engine.game.orders import order
from hexwright_engine.game.posts.tokens import Token, any_means
from hexwright_engine.rules.air.posts.gauges import read_facing, read_gauge
from hexwright_engine.rules.air.posts.meanings import is_figure
from hexwright_engine.rules.air.posts.page import FAIRLY_TERSE, Page, Part, Unclear
from hexwright_engine.rules.air.posts.route import Route, read_route
from hexwright_engine.text import _


def read_move(page: Page) -> Part | None:
    try:
        route = read_route(page)
        special = _instead_of_flying(page, flies=route.to is not None)
        return special or _flight(page, route)
    except Unclear:
        page.move_unclear = True
        return None


def _instead_of_flying(page: Page, *, flies: bool) -> Part | None:
    name = page.plane.id
    if page.plane.stalled and (said := page.meaning("recover", "test", "roll")):
        return Part(order("recover", unit=name), said)
    if figure := _figure(page, flies=flies):
        return figure
    if flies:
        return None
    if said := page.meaning("aerobatics"):
        page.ask(_("Which figure is meant?"), said)
        raise Unclear
    for verb in ("withdraw", "leave"):
        if said := page.meaning(verb):
            return Part(order(verb, unit=name), said)
    return None


def _figure(page: Page, *, flies: bool) -> Part | None:
    if not (said := [token for token in page.tokens if is_figure(token)]):
        return None
    keys = {key for token in said for key in (*token.values("figure"), *token.named("figure"))}
    answers = [order("aerobatics", unit=page.plane.id, figure=key) for key in sorted(keys)]
    if not flies and len(answers) == 1:
        if any(page.is_terse(token, FAIRLY_TERSE) or page.is_tested(token) for token in said):
            return Part(answers[0], said)
        rolls = [number.value for number in page.about("roll")][:1]
        page.ask(_("Is this an order for this turn?"), said, [answers[0].with_args(roll=rolls)])
        raise Unclear
    if not flies or any(page.is_rolled_for(token, "move") for token in said):
        page.ask(_("Which one is meant? A figure replaces the move."), said, answers)
        raise Unclear
    return None


def _flight(page: Page, route: Route) -> Part | None:
    plane, words = page.plane, [*route.via, *filter(None, [route.to])]
    speed = read_gauge(page, "speed", plane.speed, plane.speeds, words)
    altitude = read_gauge(page, "altitude", plane.altitude, (1, plane.ceiling), words)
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
    return Part(given.with_args(facing=read_facing(page, given, words)), words)


def _is_an_order(page: Page, straight: list[Token], words: list[Token]) -> bool:
    told = bool(words) or any_means(page.sentence(straight[0]), "fly", "keep")
    return told and not page.meaning("left", "right") and not page.about("facing")


def _ask_for_a_hex(page: Page, words: list[Token], changes: bool) -> None:
    facings = [each.token for each in page.about("facing")]
    terse = [token for token in page.meaning("fly") if page.is_terse(token)]
    free = not page.plane.stalled and not page.sky.play.dogfight_of(page.plane.id)
    if free and (changes or facings or terse):
        page.ask(_("In which hex does the move end?"), [*words, *facings, *terse])
        raise Unclear
