"""What can attack what, with which sum, and why not (A13, A18 to A28, A35).

Previews, orders, bots and the attack itself all ask here.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.state import State
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit
from hexwright_engine.rules.air.d20 import Test, unit_terms
from hexwright_engine.rules.air.detection import in_sector, is_masked
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.turn_state import TurnState
from hexwright_engine.rules.air.unit_kinds import MAX_SUBSONIC_ALTITUDE
from hexwright_engine.rules.air.weapons import MISSILE_TYPES, Weapon
from hexwright_engine.text import N_, _

ALL_ROUND_LEVELS = 3
"""How far overhead or below a gun reaches after a figure such as the Cobra."""


class Refusal(NamedTuple):
    """Not yet a sentence, since bots ask thousands of times and never read it."""

    rule: str
    template: str
    facts: dict[str, Any]

    def error(self) -> IllegalOrder:
        return IllegalOrder(_(self.template).format(**self.facts), rule=self.rule)


class AttackRules:
    """What an attack depends on besides the two units."""

    def __init__(self, state: State, play: TurnState | None = None) -> None:
        self.state, self.grid, self.options = state, state.board.grid, options_of(state)
        self.play = play or TurnState.of(state)

    def assess_attack(
        self,
        attacker: Aircraft | GroundUnit,
        weapon: Weapon,
        target: Aircraft | GroundUnit,
        *,
        all_round: bool = False,
    ) -> Test | Refusal:
        """`attacker` is as it stands after its move, with the speed that it flew at."""
        shot = _Shot(self, attacker, weapon, target, all_round)
        return shot.barred() or _JUDGES[weapon.type](shot)


class _Shot:
    def __init__(
        self,
        sky: AttackRules,
        attacker: Aircraft | GroundUnit,
        weapon: Weapon,
        target: Aircraft | GroundUnit,
        all_round: bool,
    ) -> None:
        self.sky, self.attacker, self.weapon, self.target = sky, attacker, weapon, target
        self.all_round = all_round
        self.hexes = sky.grid.distance(attacker.at, target.at)

    @property
    def plane(self) -> Aircraft:
        assert isinstance(self.attacker, Aircraft)
        return self.attacker

    def no(self, rule: str, template: str, **facts: Any) -> Refusal:
        names = {"unit": self.attacker.id, "target": self.target.id, "weapon": self.weapon.name}
        return Refusal(rule, template, {**names, "hexes": self.hexes, **facts})

    # Each check gives a refusal, or None.

    def barred(self) -> Refusal | None:
        """What forbids an attack whatever the weapon."""
        attacker, target, weapon, play = self.attacker, self.target, self.weapon, self.sky.play
        if attacker.enemy == target.enemy:
            return self.no("A17", N_("{target} is on the same team."))
        if not target.is_active:
            return self.no("A17", N_("{target} is not in the battle."))
        if weapon.left == 0:
            return self.no("A17", N_("{unit} has no {weapon} left."))
        fight = play.dogfight_of(attacker.id)
        if fight and (weapon.type != "dogfight" or target.id not in fight):
            return self.no(
                "A21", N_("{unit} is in a dogfight, and can only strike at those in it.")
            )
        if weapon.type != "dogfight" and play.dogfight_of(target.id):
            return self.no("A21", N_("{target} is in a dogfight, where nobody can be shot at."))
        for each in (attacker, target) if not weapon.stratospheric else ():
            if isinstance(each, Aircraft) and each.altitude > MAX_SUBSONIC_ALTITUDE:
                text = N_("{high} is at altitude {altitude}: ordinary weapons stop at 20.")
                return self.no("A13", text, high=each.id, altitude=each.altitude)
        return None

    def hidden(self) -> Refusal | None:
        if is_masked(self.sky.state.board, self.sky.options, self.attacker, self.target):
            return self.no("A35", N_("Terrain hides {target} from {unit}."))
        return None

    def subsonic(self, rule: str) -> Refusal | None:
        if self.plane.supersonic:
            return self.no(
                rule, N_("{unit} flies at speed {speed}: supersonic."), speed=self.plane.speed
            )
        return None

    def low_enough(self, rule: str, highest: int) -> Refusal | None:
        if self.plane.altitude > highest:
            text = N_("{unit} is at altitude {altitude}; this needs {highest} or lower.")
            return self.no(rule, text, altitude=self.plane.altitude, highest=highest)
        return None

    def in_sector(self, rule: str) -> Refusal | None:
        plane, degrees = self.plane, self.sky.options.sector
        if self.all_round or in_sector(
            self.sky.grid, plane.at, plane.facing, self.target.at, degrees
        ):
            return None
        text = N_("{target} is outside the sector of {unit}, which faces {facing}.")
        return self.no(rule, text, facing=plane.facing)

    def dead_ahead(self, rule: str) -> Refusal | None:
        plane = self.plane
        ahead = (
            self.hexes and self.sky.grid.ahead(plane.at, plane.facing, self.hexes) == self.target.at
        )
        if not (ahead or self.all_round):
            text = N_("{target} is not straight ahead of {unit}, which faces {facing}.")
            return self.no(rule, text, facing=plane.facing)
        return None

    def next_hex(self, rule: str) -> Refusal | None:
        if self.hexes > 1:
            return self.no(rule, N_("{target} is {hexes} hexes off; the gun reaches the next hex."))
        return self.dead_ahead(rule)

    def same_hex(self, rule: str) -> Refusal | None:
        if self.hexes:
            return self.no(rule, N_("It needs the same hex; the distance to {target} is {hexes}."))
        return None

    def within_levels(self, rule: str, target: Aircraft, most: int) -> Refusal | None:
        if (levels := abs(self.plane.altitude - target.altitude)) > most:
            text = N_("{target} is {levels} levels away in altitude; at most {most} will do.")
            return self.no(rule, text, levels=levels, most=most)
        return None

    def in_range(self, rule: str, levels: int | None = None) -> Refusal | None:
        weapon, distance = self.weapon, self.hexes + (levels or 0)
        if weapon.nearest <= distance <= weapon.farthest:
            return None
        reach = f"{weapon.nearest}–{weapon.farthest}" if weapon.nearest else weapon.farthest
        if levels is None:
            return self.no(rule, N_("The distance is {hexes}, and the range {reach}."), reach=reach)
        text = N_("Hexes {hexes} + levels {levels} = {distance}, and the range is {reach}.")
        return self.no(rule, text, levels=levels, distance=distance, reach=reach)

    def under_ceiling(self, rule: str, target: Aircraft) -> Refusal | None:
        if target.altitude > self.weapon.ceiling:
            text = N_("{target} is at altitude {altitude}, above the ceiling of {ceiling}.")
            return self.no(rule, text, altitude=target.altitude, ceiling=self.weapon.ceiling)
        return None

    def wrong_target(self, rule: str) -> Refusal:
        if isinstance(self.target, Aircraft):
            return self.no(rule, N_("It cannot be used against an aircraft."))
        return self.no(rule, N_("It can be used only against an aircraft."))

    def sum(self, rule: str, *names: str, less: tuple[tuple[str, int], ...] = ()) -> Test:
        terms = [
            ("accuracy", self.weapon.accuracy)
            if name == "accuracy"
            else unit_terms(self.attacker, name)[0]
            for name in names
        ]
        terms += [(name, -value) for name, value in less]
        kind = self.weapon.type
        return Test(
            "attack",
            rule,
            tuple(terms),
            fixed=kind in MISSILE_TYPES,
            margin_is_damage=kind == "dogfight",
        )


def _gun(shot: _Shot) -> Test | Refusal:
    if isinstance(shot.target, Aircraft):
        levels = ALL_ROUND_LEVELS if shot.all_round else 1
        refusal = shot.next_hex("A19") or shot.within_levels("A19", shot.target, levels)
        return refusal or shot.sum("A19", "piloting", "luck")
    refusal = shot.subsonic("A23") or shot.next_hex("A23") or shot.low_enough("A23", 2)
    return refusal or shot.hidden() or shot.sum("A23", "piloting", "luck")


def _air_missile(shot: _Shot) -> Test | Refusal:
    if not isinstance(shot.target, Aircraft):
        return shot.wrong_target("A20")
    levels = abs(shot.plane.altitude - shot.target.altitude)
    refusal = shot.subsonic("A20") or shot.in_range("A20", levels) or shot.in_sector("A20")
    return refusal or shot.sum("A20", "luck", "accuracy", "radar")


def _dogfight(shot: _Shot) -> Test | Refusal:
    target = shot.target
    if not isinstance(target, Aircraft):
        return shot.wrong_target("A21")
    if refusal := shot.same_hex("A21") or shot.within_levels("A21", target, 1):
        return refusal
    if target.altitude == 1:
        return shot.no("A21", N_("{target} is at altitude 1, too low for a dogfight."))
    if target.altitude > shot.plane.ceiling:
        return shot.no("A21", N_("It would be fought above {unit}'s ceiling."))
    less = (("their-manoeuvre", target.manoeuvre),)
    return shot.sum("A21", "piloting", "manoeuvre", "luck", less=less)


def _bomb(shot: _Shot) -> Test | Refusal:
    if isinstance(shot.target, Aircraft):
        return shot.wrong_target("A24")
    less = (("altitude", shot.plane.altitude),)
    refusal = shot.subsonic("A23") or shot.same_hex("A24")
    return refusal or shot.sum("A24", "piloting", "accuracy", "luck", less=less)


def _rockets(shot: _Shot) -> Test | Refusal:
    target, less = shot.target, []
    if isinstance(target, Aircraft):
        if not shot.weapon.anti_air:
            return shot.wrong_target("A25")
        if refusal := shot.within_levels("A25", target, 0):
            return refusal
        less = [("their-manoeuvre", target.manoeuvre)]
    refusal = shot.subsonic("A25") or shot.in_range("A25") or shot.dead_ahead("A25")
    refusal = refusal or shot.low_enough("A25", 2) or shot.hidden()
    return refusal or shot.sum("A25", "piloting", "luck", "accuracy", less=tuple(less))


def _ground_missile(shot: _Shot) -> Test | Refusal:
    if isinstance(shot.target, Aircraft):
        return shot.wrong_target("A26")
    refusal = shot.subsonic("A23") or shot.in_range("A26") or shot.in_sector("A26")
    refusal = refusal or shot.low_enough("A26", 3) or shot.hidden()
    return refusal or shot.sum("A26", "luck", "accuracy", "radar")


def _aa_gun(shot: _Shot) -> Test | Refusal:
    target = shot.target
    if not isinstance(target, Aircraft):
        return shot.wrong_target("A27")
    less = ("their-speed", target.speed), ("their-altitude", target.altitude)
    refusal = shot.in_range("A27") or shot.under_ceiling("A27", target) or shot.hidden()
    return refusal or shot.sum("A27", "accuracy", "radar", less=less)


def _sam(shot: _Shot) -> Test | Refusal:
    target = shot.target
    if not isinstance(target, Aircraft):
        return shot.wrong_target("A28")
    levels = target.altitude if shot.sky.options.sam_slant_range else None
    refusal = shot.in_range("A28", levels) or shot.under_ceiling("A28", target) or shot.hidden()
    return refusal or shot.sum("A28", "accuracy", "radar")


_JUDGES: dict[str, Callable[[_Shot], Test | Refusal]] = {
    "gun": _gun,
    "air-missile": _air_missile,
    "dogfight": _dogfight,
    "bomb": _bomb,
    "rockets": _rockets,
    "ground-missile": _ground_missile,
    "aa-gun": _aa_gun,
    "sam": _sam,
}
