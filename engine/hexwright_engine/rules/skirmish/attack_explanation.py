"""A verdict as a sentence, and as lines to draw."""

import math

from msgspec.structs import replace

from hexwright_engine.board.grid import Point
from hexwright_engine.model.display import Area, Link, Stroke
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Preview
from hexwright_engine.rules.skirmish.abilities import ATTACK, ability_name, power_of
from hexwright_engine.rules.skirmish.geometry import CoverSource
from hexwright_engine.rules.skirmish.targeting import COVER_BONUS, Targeting, Verdict, hit_chance
from hexwright_engine.rules.skirmish.unit_kinds import Character
from hexwright_engine.text import N_, _, format_percent

LEGAL_COLOUR, COVER_COLOUR, ILLEGAL_COLOUR, DISTANCE_COLOUR = (
    "#40c057",
    "#ffa928",
    "#ff5c5c",
    "#3bc9ff",
)

_REASONS = {
    "unseen": N_("{target} is out of sight: every line to it touches a wall"),
    "far": N_("{target} is {distance} away, and it reaches {range}"),
    "thrown": N_("{target} is in sight, which is all that it needs"),
    "invisible": N_("{target} is invisible, and not adjacent"),
    "diplomat": N_("{target} is a diplomat, and {other} is also in sight"),
    "super-stealth": N_("{target} is {cover}, and has Super Stealth or is Cloaked"),
    "adjacent": N_("{target} is adjacent, and so has no cover"),
    "other-adjacent": N_("{other} is adjacent, and {target} is not"),
    "melee": N_("{unit} fights in melee, and {target} is not adjacent"),
    "open": N_("{target} is in sight with no cover"),
    "accurate": N_("{target} is {cover}, but {unit} has Accurate Shot"),
    "stealth": N_("{target} has Stealth, is {cover}, and is {distance} away: more than {stealth}"),
    "not-nearest": N_("{target} is {cover}, and {other} is nearer: {nearer} against {distance}"),
    "nearest": N_("{target} is {cover}, but no enemy that counts is nearer than its {distance}"),
}


def verdict_colour(verdict: Verdict) -> str:
    return ILLEGAL_COLOUR if not verdict.legal else COVER_COLOUR if verdict.cover else LEGAL_COLOUR


def verdict_badge(aim: Targeting, target: Character, verdict: Verdict) -> str:
    if not verdict.legal:
        return f"× {verdict.rule}"
    odds = format_percent(hit_chance(aim.attacker, target, verdict.cover))
    return f"+{COVER_BONUS} · {odds}" if verdict.cover else odds


def _count(distance: float) -> str:
    return _("endlessly far") if math.isinf(distance) else str(int(distance))


def _cause(aim: Targeting, cause: CoverSource) -> str:
    if cause.cell is None:
        return _("a wall")
    if cause.kind == "character":
        return next(each.id for each in aim.position.characters.values() if each.at == cause.cell)
    text = _("the low object in {cell}") if cause.kind == "low" else _("the solid square {cell}")
    return text.format(cell=aim.position.state.board.grid.name(cause.cell))


def verdict_message(aim: Targeting, target: Character, verdict: Verdict) -> Message:
    facts: dict[str, object] = {"unit": aim.attacker.id, "target": target.id}
    template = _(_REASONS[verdict.reason])
    if "{cover}" in template:
        causes = aim.cover(target).sources if aim.sees(target) else ()
        behind = _("in cover behind {cause}").format(cause=_cause(aim, causes[0])) if causes else ""
        facts["cover"] = behind or _("out of sight, which counts as cover")
    if "{distance}" in template:
        facts["distance"] = _count(aim.distance(target))
    if verdict.other:
        facts.update(other=verdict.other.id, nearer=_count(aim.distance(verdict.other)))
    facts.update(
        stealth=aim.position.stealth_range,
        range=power_of(aim.position.state, "kohun-infestation").range,
    )
    text = template.format(**facts)
    if not verdict.legal:
        return Message(text, verdict.rule)
    defence = f"{target.defence} + {COVER_BONUS}" if verdict.cover else str(target.defence)
    text = _("{why}: d20 {attack:+} against {defence} hits {chance}").format(
        why=text,
        attack=aim.attacker.attack,
        defence=defence,
        chance=format_percent(hit_chance(aim.attacker, target, verdict.cover)),
    )
    return Message(text, verdict.rule, "risky" if verdict.cover else "good")


def explain(aim: Targeting, target: Character) -> Preview:
    """The line, the corner used, what gives the cover, and the counted distances."""
    ground, grid, at = aim.position.geometry, aim.position.state.board.grid, aim.attacker.at
    verdict, strokes, blockers = aim.verdict(target), [], set()
    if (proof := ground.line(at, target.at)) is None:
        strokes = [Stroke(wall, ILLEGAL_COLOUR) for wall in ground.sight_blockers(at, target.at)]
        strokes.append(
            Stroke((grid.centre(at), grid.centre(target.at)), ILLEGAL_COLOUR, dashed=True)
        )
    elif aim.is_adjacent(target):
        strokes = [Stroke(proof, LEGAL_COLOUR)]
    else:
        cover = aim.cover(target)
        blockers = {cause.cell for cause in cover.sources if cause.cell}
        strokes = [Stroke(cause.points, COVER_COLOUR) for cause in cover.sources if cause.points]
        corner: tuple[Point, ...] = (cover.corner,)
        strokes += [
            Stroke(cover.line, verdict_colour(verdict)),
            Stroke(corner, verdict_colour(verdict)),
        ]
    counted = [target, *([verdict.other] if verdict.other else [])] if proof else []
    ways = [
        Stroke(
            tuple(map(grid.centre, ground.shortest_path(at, each.at))),
            DISTANCE_COLOUR,
            True,
            thin=True,
        )
        for each in counted
    ]
    links = [
        Link(
            each.at,
            each.at,
            DISTANCE_COLOUR,
            _("{count} away").format(count=_count(aim.distance(each))),
        )
        for each in counted
    ]
    areas = (
        (Area(frozenset(blockers), COVER_COLOUR, _("gives cover"), filled=True),)
        if blockers
        else ()
    )
    drawn = (*(way for way in ways if len(way.points) > 1), *strokes)
    remark = verdict_message(aim, target, verdict)
    if aim.weapon != ATTACK:
        remark = replace(remark, text=f"{ability_name(aim.weapon)}: {remark.text}")
    return Preview(areas, tuple(links), (remark,), strokes=drawn)
