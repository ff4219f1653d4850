"""Missiles in flight: loss of guidance, and evasion (A26, A29, A30)."""

from hexwright_engine.model.orders import Order
from hexwright_engine.rules.air import d20, damage
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import (
    Aircraft,
    GroundUnit,
    active_combatant,
    combatant_of,
)
from hexwright_engine.rules.air.context import AirContext
from hexwright_engine.rules.air.detection import in_sector
from hexwright_engine.rules.air.tables import FIGURES
from hexwright_engine.rules.air.turn_state import Missile
from hexwright_engine.rules.air.unit_kinds import KINDS, MAX_SUBSONIC_ALTITUDE

SECTOR_GUIDED = ("radio-command", "semi-active")
SELF_GUIDED = ("infrared", "electro-optical")


def miss_cause(
    attack_rules: AttackRules, missile: Missile, target: Aircraft | GroundUnit
) -> str | None:
    """Return why a missile misses without a roll, or None if it does not.

    The cause is "stratosphere", "launcher" or "sector". A launcher that is missing from the view is
    assumed to be guiding still.
    """
    is_too_high = isinstance(target, Aircraft) and target.altitude > MAX_SUBSONIC_ALTITUDE
    if is_too_high and not missile.stratospheric:
        return "stratosphere"
    unit = attack_rules.state.units.get(missile.launcher)
    if missile.guidance in SELF_GUIDED or unit is None or unit.kind not in KINDS:
        return None
    launcher = combatant_of(attack_rules.state, unit)
    if not launcher.is_active:
        return "launcher"
    if isinstance(target, Aircraft) and missile.guidance in SECTOR_GUIDED:
        return None if _can_guide(attack_rules, launcher, target) else "sector"
    return None


def _can_guide(
    attack_rules: AttackRules, launcher: Aircraft | GroundUnit, target: Aircraft
) -> bool:
    if isinstance(launcher, Aircraft):
        return in_sector(
            attack_rules.grid, launcher.at, launcher.facing, target.at, attack_rules.options.sector
        )
    if launcher.sam is None:
        return False
    nearest, farthest = launcher.sam.range_limits
    distance = attack_rules.grid.distance(launcher.at, target.at)
    distance += target.altitude if attack_rules.options.sam_slant_range else 0
    return nearest <= distance <= farthest and target.altitude <= launcher.sam.ceiling


def can_evade(target: Aircraft | GroundUnit) -> bool:
    """Return whether the target gets an evasion roll."""
    return isinstance(target, Aircraft) or target.countermeasure > 0


def resolve_evasion(context: AirContext, name: str) -> None:
    """Resolve every missile that is aimed at a unit."""
    incoming = context.turn_state.missiles_at(name)
    context.turn_state.missiles = [
        other for other in context.turn_state.missiles if other.target != name
    ]
    order = context.turn_state.evades.get(name, Order("evade"))
    figure = context.turn_state.figures.get(name)
    modifier = order.get("modifier", 0)
    modifier -= FIGURES.entry(context.state, figure)["evasion"] if figure else 0
    tests = 0
    for number, missile in enumerate(incoming):
        if (target := active_combatant(context.state, name)) is None:
            return
        about = {"launcher": missile.launcher, "weapon": missile.weapon}
        if cause := miss_cause(AttackRules(context.state, context.turn_state), missile, target):
            context.emit("missile-lost", name, cause=cause, **about)
            continue
        source = f"{missile.launcher} {missile.weapon}"
        source += f" {number}" if sum(other == missile for other in incoming) > 1 else ""
        if can_evade(target):
            test = d20.evasion_test(target, missile.accuracy, context.options)
            typed, tests = order.typed_roll(tests), tests + 1
            # After aerobatics, the GM may count the flying for or against it.
            judged = (
                name in context.turn_state.moves
                and context.turn_state.moves[name].verb == "aerobatics"
            )
            if context.roll_test(
                name, test, typed, modifier, detail=source, judgement_call=judged, **about
            ).passed:
                continue
        context.emit("missile-hit", name, start=missile.origin, at=target.at, **about)
        damage.apply_hit(context, name, missile.damage, source, by=missile.launcher)
