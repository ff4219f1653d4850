"""Explains why an attack is legal or not, as a sentence and as lines on the map."""

import math

from msgspec.structs import replace

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.display import Area, Link, Stroke
from hexwright_engine.model.messages import Message
from hexwright_engine.model.preview import Preview
from hexwright_engine.rules.skirmish.abilities import ATTACK, ability_name, power_of
from hexwright_engine.rules.skirmish.attack_sums import (
    COVER_BONUS,
    added_text,
    best_save,
    hit_chance,
    terms,
    terms_text,
)
from hexwright_engine.rules.skirmish.geometry import CoverSource
from hexwright_engine.rules.skirmish.targeting import Targeting, Verdict
from hexwright_engine.rules.skirmish.unit_kinds import Character
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _, format_percent

ILLEGAL_COLOUR = "#ff5c5c"
_LEGAL_COLOUR, _COVER_COLOUR, _DISTANCE_COLOUR = "#40c057", "#ffa928", "#3bc9ff"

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
    "nearest": N_("{target} is {cover}, but is the nearest target, {distance} away"),
}


def verdict_colour(verdict: Verdict) -> str:
    """Return the colour that marks a target as illegal, in cover or in the open."""
    if not verdict.legal:
        return ILLEGAL_COLOUR
    return _COVER_COLOUR if verdict.cover else _LEGAL_COLOUR


def verdict_badge(targeting: Targeting, target: Character, verdict: Verdict) -> str:
    """Return a target's short label: the chance to hit it, or a cross if that is forbidden."""
    if not verdict.legal:
        return "×"
    odds = format_percent(hit_chance(targeting.attacker, target, verdict.cover))
    return f"+{COVER_BONUS} · {odds}" if verdict.cover else odds


def _distance_text(distance: float) -> str:
    return _("endlessly far") if math.isinf(distance) else str(int(distance))


def _cover_source_text(targeting: Targeting, source: CoverSource) -> str:
    if source.cell is None:
        return _("a wall")
    if source.kind == "character":
        return next(
            unit_name(targeting.position.state, each.id)
            for each in targeting.position.characters.values()
            if each.at == source.cell
        )
    text = _("the low object in {cell}") if source.kind == "low" else _("the solid square {cell}")
    return text.format(cell=targeting.position.state.board.grid.name(source.cell))


def _reason_text(targeting: Targeting, target: Character, verdict: Verdict) -> str:
    """Return the reason for a verdict. Cover and distance are slow, so only if it names them."""
    view = targeting.position.state
    facts: dict[str, object] = {
        "unit": unit_name(view, targeting.attacker.id),
        "target": unit_name(view, target.id),
    }
    template = _(_REASONS[verdict.reason])
    if "{cover}" in template:
        sources = targeting.cover(target).sources if targeting.sees(target) else ()
        behind = (
            _("in cover behind {cause}").format(cause=_cover_source_text(targeting, sources[0]))
            if sources
            else ""
        )
        facts["cover"] = behind or _("out of sight, which counts as cover")
    if "{distance}" in template:
        facts["distance"] = _distance_text(targeting.distance(target))
    if verdict.other:
        facts.update(
            other=unit_name(view, verdict.other.id),
            nearer=_distance_text(targeting.distance(verdict.other)),
        )
    facts.update(
        stealth=targeting.position.stealth_range(target),
        range=power_of(view, "kohun-infestation", targeting.attacker.powers).range,
    )
    return template.format(**facts)


def verdict_message(targeting: Targeting, target: Character, verdict: Verdict) -> Message:
    """Return the reason for a verdict, with the chance to hit if the attack is legal."""
    text = _reason_text(targeting, target, verdict)
    if not verdict.legal:
        return Message(text, verdict.rule)
    defence = f"{target.defence} + {COVER_BONUS}" if verdict.cover else str(target.defence)
    attacker = targeting.attacker
    text = _("{why}: d20 {attack} against {defence} hits {chance}").format(
        why=text,
        attack=added_text(attacker.attack) + terms_text(terms("attack", attacker, target)),
        defence=defence + terms_text(terms("defence", target, attacker)),
        chance=format_percent(hit_chance(attacker, target, verdict.cover)),
    )
    if added := terms("damage", attacker, target):
        damage = f"{attacker.damage}{terms_text(added)}"
        text = _("{attack}; damage {damage}").format(attack=text, damage=damage)
    if save := best_save(target, attacker):
        text = _("{attack}; a roll of {save} or more avoids the hit ({ability})").format(
            attack=text, save=save.save, ability=save.name
        )
    return Message(text, verdict.rule, "risky" if verdict.cover else "good")


def explain(targeting: Targeting, target: Character) -> Preview:
    """Return a preview of the line of sight, the corner used, the cover and the distances."""
    geometry, grid = targeting.position.geometry, targeting.position.state.board.grid
    at, verdict = targeting.attacker.at, targeting.verdict(target)
    strokes, blockers = _sight_strokes(targeting, target, verdict)
    measured = [target, *([verdict.other] if verdict.other else [])]
    paths, links = [], []
    for enemy in measured if geometry.line(at, target.at) else ():
        if len(points := tuple(map(grid.centre, geometry.shortest_path(at, enemy.at)))) > 1:
            paths.append(Stroke(points, _DISTANCE_COLOUR, dashed=True, thin=True))
        label = _("{count} away").format(count=_distance_text(targeting.distance(enemy)))
        links.append(Link(enemy.at, enemy.at, _DISTANCE_COLOUR, label))
    areas = (Area(blockers, _COVER_COLOUR, _("gives cover"), filled=True),) if blockers else ()
    message = verdict_message(targeting, target, verdict)
    if targeting.weapon != ATTACK:
        message = replace(message, text=f"{ability_name(targeting.weapon)}: {message.text}")
    return Preview(areas, tuple(links), (message,), strokes=(*paths, *strokes))


def _sight_strokes(
    targeting: Targeting, target: Character, verdict: Verdict
) -> tuple[list[Stroke], frozenset[Cell]]:
    """Return the line to a target with the walls in its way, and the squares that give cover."""
    geometry, grid = targeting.position.geometry, targeting.position.state.board.grid
    at = targeting.attacker.at
    if (sight_line := geometry.line(at, target.at)) is None:
        walls = [Stroke(wall, ILLEGAL_COLOUR) for wall in geometry.sight_blockers(at, target.at)]
        line = Stroke((grid.centre(at), grid.centre(target.at)), ILLEGAL_COLOUR, dashed=True)
        return [*walls, line], frozenset()
    if targeting.is_adjacent(target):
        return [Stroke(sight_line, _LEGAL_COLOUR)], frozenset()
    cover, colour = targeting.cover(target), verdict_colour(verdict)
    walls = [Stroke(source.points, _COVER_COLOUR) for source in cover.sources if source.points]
    squares = frozenset(source.cell for source in cover.sources if source.cell)
    return [*walls, Stroke(cover.line, colour), Stroke((cover.corner,), colour)], squares
