"""Missiles on their way: what shakes them off, and evasion (A26, A29, A30)."""

from hexwright_engine.game.orders import Order
from hexwright_engine.rules.air import damage, sums
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.detection import in_sector
from hexwright_engine.rules.air.forces import Aircraft, Ground, force_of, in_battle
from hexwright_engine.rules.air.pieces import HIGHEST_SUBSONIC, KINDS
from hexwright_engine.rules.air.play import Missile
from hexwright_engine.rules.air.sky import Sky
from hexwright_engine.rules.air.tables import FIGURES

NEEDS_SECTOR = ("radio-command", "semi-active")
SELF_GUIDED = ("infrared", "electro-optical")


def lost(sky: Sky, missile: Missile, target: Aircraft | Ground) -> str | None:
    """Why it misses by itself: "stratosphere", "launcher" or "sector". None if it does not.

    In a view that has lost sight of the launcher, it is taken to be guiding still.
    """
    flying = isinstance(target, Aircraft)
    if (
        isinstance(target, Aircraft)
        and target.altitude > HIGHEST_SUBSONIC
        and not missile.stratospheric
    ):
        return "stratosphere"
    unit = sky.state.units.get(missile.launcher)
    if missile.guidance in SELF_GUIDED or unit is None or unit.kind not in KINDS:
        return None
    launcher = force_of(sky.state, unit)
    if not launcher.in_battle:
        return "launcher"
    if flying and missile.guidance in NEEDS_SECTOR and not _held(sky, launcher, target):
        return "sector"
    return None


def _held(sky: Sky, launcher: Aircraft | Ground, target: Aircraft | Ground) -> bool:
    if isinstance(launcher, Aircraft):
        return in_sector(sky.grid, launcher.at, launcher.facing, target.at, sky.options.sector)
    if launcher.sam is None or not isinstance(target, Aircraft):
        return False
    nearest, farthest = launcher.sam.reach
    distance = sky.grid.distance(launcher.at, target.at)
    distance += target.altitude if sky.options.sam_slant_range else 0
    return nearest <= distance <= farthest and target.altitude <= launcher.sam.ceiling


def can_evade(target: Aircraft | Ground) -> bool:
    return isinstance(target, Aircraft) or target.countermeasure > 0


def evade(battle: Battle, name: str) -> None:
    incoming = battle.play.missiles_at(name)
    battle.play.missiles = [each for each in battle.play.missiles if each.target != name]
    given = battle.play.evades.get(name, Order("evade"))
    figure = battle.play.figures.get(name)
    modifier = given.get("modifier", 0)
    modifier -= FIGURES.entry(battle.state, figure)["evasion"] if figure else 0
    tests = 0
    for number, missile in enumerate(incoming):
        if (target := in_battle(battle.state, name)) is None:
            return
        about = {"launcher": missile.launcher, "weapon": missile.weapon}
        if cause := lost(Sky(battle.state, battle.play), missile, target):
            battle.tell("missile-lost", name, cause=cause, **about)
            continue
        source = f"{missile.launcher} {missile.weapon}"
        source += f" {number}" if sum(each == missile for each in incoming) > 1 else ""
        if can_evade(target):
            test = sums.evasion_test(target, missile.accuracy, battle.options)
            typed, tests = given.typed_roll(tests), tests + 1
            # After aerobatics, the GM may count the flying for or against it.
            judged = name in battle.play.moves and battle.play.moves[name].verb == "aerobatics"
            if battle.test(
                name, test, typed, modifier, detail=source, judged=judged, **about
            ).passed:
                continue
        battle.tell("missile-hit", name, start=missile.origin, at=target.at, **about)
        damage.hit(battle, name, missile.damage, source, by=missile.launcher)
