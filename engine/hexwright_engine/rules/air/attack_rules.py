"""The rules of attack: what can attack what, with which test, or why not (A13, A18 to A28, A35).

Previews, orders, bots and combat all use this module.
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
from hexwright_engine.rules.air.weapons import MISSILE_TYPES, Weapon, range_text, weapon_name
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _

ALL_ROUND_LEVELS = 3
"""The levels above or below that a gun reaches after a figure such as the Cobra."""


class Refusal(NamedTuple):
    """The reason why an attack is illegal.

    It is formatted only on demand, since bots get thousands and never read them.
    """

    rule: str
    template: str
    facts: dict[str, Any]
    state: State

    def error(self) -> IllegalOrder:
        """Return the error to raise or to show, with the units' and the weapon's names."""
        facts = {**self.facts, "weapon": weapon_name(self.facts["weapon"])}
        for key in facts.keys() & {"unit", "target", "high"}:
            facts[key] = unit_name(self.state, facts[key])
        return IllegalOrder(_(self.template).format(**facts), rule=self.rule)


class AttackRules:
    """The attack rules, applied to one state or view."""

    def __init__(self, state: State, turn_state: TurnState | None = None) -> None:
        self.state, self.grid, self.options = state, state.board.grid, options_of(state)
        self.turn_state = turn_state or TurnState.of(state)

    def assess_attack(
        self,
        attacker: Aircraft | GroundUnit,
        weapon: Weapon,
        target: Aircraft | GroundUnit,
        *,
        all_round: bool = False,
    ) -> Test | Refusal:
        """Return the test that an attack must pass, or the reason why it is illegal.

        `attacker` is as it stands after its move, with the speed that it flew at.
        """
        attack = _AttackCheck(self, attacker, weapon, target, all_round)
        return attack.general_refusal() or _WEAPON_RULES[weapon.type](attack)


class _AttackCheck:
    """One attack being assessed, with a method for each condition that a weapon may set."""

    def __init__(
        self,
        attack_rules: AttackRules,
        attacker: Aircraft | GroundUnit,
        weapon: Weapon,
        target: Aircraft | GroundUnit,
        all_round: bool,
    ) -> None:
        self.attack_rules, self.all_round = attack_rules, all_round
        self.attacker, self.weapon, self.target = attacker, weapon, target
        self.hexes = attack_rules.grid.distance(attacker.at, target.at)

    @property
    def plane(self) -> Aircraft:
        assert isinstance(self.attacker, Aircraft)
        return self.attacker

    def refuse(self, rule: str, template: str, **facts: Any) -> Refusal:
        names = {"unit": self.attacker.id, "target": self.target.id, "weapon": self.weapon.name}
        return Refusal(
            rule, template, {**names, "hexes": self.hexes, **facts}, self.attack_rules.state
        )

    # Each condition returns a refusal, or None if it is met.

    def general_refusal(self) -> Refusal | None:
        """Return what forbids the attack whatever the weapon, if anything."""
        attacker, target, weapon = self.attacker, self.target, self.weapon
        turn_state = self.attack_rules.turn_state
        if attacker.enemy == target.enemy:
            return self.refuse("A17", N_("{target} is on the same team."))
        if not target.is_active:
            return self.refuse("A17", N_("{target} is not in the battle."))
        if weapon.left == 0:
            return self.refuse("A17", N_("{unit} has no {weapon} left."))
        fight = turn_state.dogfight_of(attacker.id)
        if fight and (weapon.type != "dogfight" or target.id not in fight):
            return self.refuse(
                "A21", N_("{unit} is in a dogfight, and can only strike at those in it.")
            )
        if weapon.type != "dogfight" and turn_state.dogfight_of(target.id):
            return self.refuse("A21", N_("{target} is in a dogfight, where nobody can be shot at."))
        for combatant in (attacker, target) if not weapon.stratospheric else ():
            if isinstance(combatant, Aircraft) and combatant.altitude > MAX_SUBSONIC_ALTITUDE:
                text = N_("{high} is at altitude {altitude}: ordinary weapons stop at 20.")
                return self.refuse("A13", text, high=combatant.id, altitude=combatant.altitude)
        return None

    def not_masked(self) -> Refusal | None:
        if is_masked(
            self.attack_rules.state.board, self.attack_rules.options, self.attacker, self.target
        ):
            return self.refuse("A35", N_("Terrain hides {target} from {unit}."))
        return None

    def subsonic(self, rule: str) -> Refusal | None:
        if self.plane.supersonic:
            return self.refuse(
                rule, N_("{unit} flies at speed {speed}: supersonic."), speed=self.plane.speed
            )
        return None

    def low_enough(self, rule: str, highest: int) -> Refusal | None:
        if self.plane.altitude > highest:
            text = N_("{unit} is at altitude {altitude}; this needs {highest} or lower.")
            return self.refuse(rule, text, altitude=self.plane.altitude, highest=highest)
        return None

    def in_sector(self, rule: str) -> Refusal | None:
        plane, degrees = self.plane, self.attack_rules.options.sector
        if self.all_round or in_sector(
            self.attack_rules.grid, plane.at, plane.facing, self.target.at, degrees
        ):
            return None
        text = N_("{target} is outside the sector of {unit}, which faces {facing}.")
        return self.refuse(rule, text, facing=plane.facing)

    def dead_ahead(self, rule: str) -> Refusal | None:
        plane = self.plane
        ahead = (
            self.hexes
            and self.attack_rules.grid.ahead(plane.at, plane.facing, self.hexes) == self.target.at
        )
        if not (ahead or self.all_round):
            text = N_("{target} is not straight ahead of {unit}, which faces {facing}.")
            return self.refuse(rule, text, facing=plane.facing)
        return None

    def next_hex(self, rule: str) -> Refusal | None:
        if self.hexes > 1:
            return self.refuse(
                rule, N_("{target} is {hexes} hexes off; the gun reaches the next hex.")
            )
        return self.dead_ahead(rule)

    def same_hex(self, rule: str) -> Refusal | None:
        if self.hexes:
            return self.refuse(
                rule, N_("It needs the same hex; the distance to {target} is {hexes}.")
            )
        return None

    def within_levels(self, rule: str, target: Aircraft, most: int) -> Refusal | None:
        if (levels := abs(self.plane.altitude - target.altitude)) > most:
            text = N_(
                "The difference in altitude to {target} is {levels}, and the limit is {most}."
            )
            return self.refuse(rule, text, levels=levels, most=most)
        return None

    def in_range(self, rule: str, levels: int | None = None) -> Refusal | None:
        weapon, distance = self.weapon, self.hexes + (levels or 0)
        if weapon.nearest <= distance <= weapon.farthest:
            return None
        reach = range_text(weapon)
        if levels is None:
            return self.refuse(
                rule, N_("The distance is {hexes}, and the range {reach}."), reach=reach
            )
        text = N_("Hexes {hexes} + levels {levels} = {distance}, and the range is {reach}.")
        return self.refuse(rule, text, levels=levels, distance=distance, reach=reach)

    def under_ceiling(self, rule: str, target: Aircraft) -> Refusal | None:
        if target.altitude > self.weapon.ceiling:
            text = N_("{target} is at altitude {altitude}, above the ceiling of {ceiling}.")
            return self.refuse(rule, text, altitude=target.altitude, ceiling=self.weapon.ceiling)
        return None

    def wrong_target(self, rule: str) -> Refusal:
        if isinstance(self.target, Aircraft):
            return self.refuse(rule, N_("It cannot be used against an aircraft."))
        return self.refuse(rule, N_("It can be used only against an aircraft."))

    def make_test(self, rule: str, *names: str, less: tuple[tuple[str, int], ...] = ()) -> Test:
        """Return the test that adds the named values and subtracts `less`."""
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


def _gun(attack: _AttackCheck) -> Test | Refusal:
    if isinstance(attack.target, Aircraft):
        levels = ALL_ROUND_LEVELS if attack.all_round else 1
        refusal = attack.next_hex("A19") or attack.within_levels("A19", attack.target, levels)
        return refusal or attack.make_test("A19", "piloting", "luck")
    refusal = attack.subsonic("A23") or attack.next_hex("A23") or attack.low_enough("A23", 2)
    return refusal or attack.not_masked() or attack.make_test("A23", "piloting", "luck")


def _air_missile(attack: _AttackCheck) -> Test | Refusal:
    if not isinstance(attack.target, Aircraft):
        return attack.wrong_target("A20")
    levels = abs(attack.plane.altitude - attack.target.altitude)
    refusal = attack.subsonic("A20") or attack.in_range("A20", levels) or attack.in_sector("A20")
    return refusal or attack.make_test("A20", "luck", "accuracy", "radar")


def _dogfight(attack: _AttackCheck) -> Test | Refusal:
    target = attack.target
    if not isinstance(target, Aircraft):
        return attack.wrong_target("A21")
    if refusal := attack.same_hex("A21") or attack.within_levels("A21", target, 1):
        return refusal
    if target.altitude == 1:
        return attack.refuse("A21", N_("{target} is at altitude 1, too low for a dogfight."))
    if target.altitude > attack.plane.ceiling:
        return attack.refuse("A21", N_("It would be fought above {unit}'s ceiling."))
    less = (("their-manoeuvre", target.manoeuvre),)
    return attack.make_test("A21", "piloting", "manoeuvre", "luck", less=less)


def _bomb(attack: _AttackCheck) -> Test | Refusal:
    if isinstance(attack.target, Aircraft):
        return attack.wrong_target("A24")
    less = (("altitude", attack.plane.altitude),)
    refusal = attack.subsonic("A23") or attack.same_hex("A24")
    return refusal or attack.make_test("A24", "piloting", "accuracy", "luck", less=less)


def _rockets(attack: _AttackCheck) -> Test | Refusal:
    target, less = attack.target, []
    if isinstance(target, Aircraft):
        if not attack.weapon.anti_air:
            return attack.wrong_target("A25")
        if refusal := attack.within_levels("A25", target, 0):
            return refusal
        less = [("their-manoeuvre", target.manoeuvre)]
    refusal = attack.subsonic("A25") or attack.in_range("A25") or attack.dead_ahead("A25")
    refusal = refusal or attack.low_enough("A25", 2) or attack.not_masked()
    return refusal or attack.make_test("A25", "piloting", "luck", "accuracy", less=tuple(less))


def _ground_missile(attack: _AttackCheck) -> Test | Refusal:
    if isinstance(attack.target, Aircraft):
        return attack.wrong_target("A26")
    refusal = attack.subsonic("A23") or attack.in_range("A26") or attack.in_sector("A26")
    refusal = refusal or attack.low_enough("A26", 3) or attack.not_masked()
    return refusal or attack.make_test("A26", "luck", "accuracy", "radar")


def _aa_gun(attack: _AttackCheck) -> Test | Refusal:
    target = attack.target
    if not isinstance(target, Aircraft):
        return attack.wrong_target("A27")
    less = ("their-speed", target.speed), ("their-altitude", target.altitude)
    refusal = attack.in_range("A27") or attack.under_ceiling("A27", target) or attack.not_masked()
    return refusal or attack.make_test("A27", "accuracy", "radar", less=less)


def _sam(attack: _AttackCheck) -> Test | Refusal:
    target = attack.target
    if not isinstance(target, Aircraft):
        return attack.wrong_target("A28")
    levels = target.altitude if attack.attack_rules.options.sam_slant_range else None
    refusal = (
        attack.in_range("A28", levels) or attack.under_ceiling("A28", target) or attack.not_masked()
    )
    return refusal or attack.make_test("A28", "accuracy", "radar")


_WEAPON_RULES: dict[str, Callable[[_AttackCheck], Test | Refusal]] = {
    "gun": _gun,
    "air-missile": _air_missile,
    "dogfight": _dogfight,
    "bomb": _bomb,
    "rockets": _rockets,
    "ground-missile": _ground_missile,
    "aa-gun": _aa_gun,
    "sam": _sam,
}
