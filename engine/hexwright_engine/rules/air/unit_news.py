"""What each unit did and suffered in the reported turns, as short sentences."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.events import Event
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.air.disclosure import disclosure_of_unit, is_disclosed
from hexwright_engine.rules.air.event_text import display_values
from hexwright_engine.rules.air.weapons import weapon_name
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import N_, _, join_sentences

_ATTACKS = {
    "missed": N_("Missed {target} with its {weapon}."),
    "hit": N_("Hit {target} with its {weapon}."),
    "damaged": N_("Hit {target} with its {weapon}, for {amount} damage."),
    "shot-down": N_("Shot down {target} with its {weapon}."),
    "destroyed": N_("Destroyed {target} with its {weapon}."),
    "launched": N_("Fired its {weapon} at {target}."),
    "failed": N_("Failed to launch its {weapon} at {target}."),
}
_DOGFIGHTS = {
    "missed": N_("Got no shot at {target} in a dogfight."),
    "hit": N_("Hit {target} in a dogfight."),
    "damaged": N_("Hit {target} in a dogfight, for {amount} damage."),
    "shot-down": N_("Shot down {target} in a dogfight."),
}
_EVENTS = {
    "no-order": N_("Had no order, and flew straight on."),
    "travelled": N_("Moved from {start} to {to}."),
    "partial-result": N_("The GM gave it a partial result."),
    "returned": N_("Flew off the map, and came back in {to}."),
    "withdrew": N_("Left the battle."),
    "arrived": N_("Arrived in {at}."),
    "stalled": N_("Stalled."),
    "recovered": N_("Recovered from the stall."),
    "fell": N_("Fell to altitude {altitude}."),
    "dropped": N_("Its order was no longer possible, and was dropped."),
    "attack-dropped": N_("Its attack was not possible after that move."),
    "store-lost": N_("Lost one {weapon}."),
    "left-dogfight": N_("Came out of the dogfight."),
    "won-dogfight": N_("Won the dogfight."),
    "ejected": N_("The pilot ejected."),
    "emp-hit": N_("Lost its radar, EW and guided stores to an EMP."),
    "missile-lost": N_("A missile from {launcher} lost track of it."),
}
_LOSSES = {
    "supersonic": N_("Broke up at supersonic speed at altitude 1."),
    "terrain": N_("Crashed."),
    "stall": N_("Fell to the ground."),
}
_DROPPED_ATTACKS = {
    "target-gone": N_("Did not attack: its target was no longer there."),
    "target-in-dogfight": N_("Did not attack: its target was in a dogfight by then."),
}
_FAILED_TESTS = {
    "speed": N_("Failed to force its speed."),
    "aerobatics": N_("Failed a figure: {figure}."),
}


@dataclass
class _Attack:
    """One attack, from the shot to all the damage that it did."""

    attacker: str
    target: str
    weapon: str
    count: int = 1
    outcome: str = "missed"
    damage: int = 0
    rolls_passed: list[bool] = field(default_factory=list, compare=False)


class _Entry(NamedTuple):
    turn: int
    unit: str
    what: str | _Attack


@dataclass
class UnitNews:
    """The reported events, gathered unit by unit."""

    view: State
    last_seen: dict[str, Cell] = field(default_factory=dict)
    """Where the events last place each unit."""
    destroyed: set[str] = field(default_factory=set)
    _entries: list[_Entry] = field(default_factory=list)
    _attack: _Attack | None = None
    """The attack whose results are coming in."""

    def units(self) -> set[str]:
        """Return the units of which there is something to tell."""
        return {entry.unit for entry in self._entries}

    def is_only_a_victim(self, unit: str) -> bool:
        """Return whether all there is to tell of a destroyed unit is in its attackers' entries."""
        own = [entry.what for entry in self._entries if entry.unit == unit]
        attacks = [each for each in own if isinstance(each, _Attack) and each.target == unit]
        return unit in self.destroyed and bool(attacks) and own == attacks

    def sentences(self, unit: str) -> dict[int, list[str]]:
        """Return what the unit did and suffered, turn by turn."""
        turns: dict[int, list[str]] = {}
        for turn, _unit, what in (entry for entry in self._entries if entry.unit == unit):
            if text := what if isinstance(what, str) else self._attack_text(what, unit):
                turns.setdefault(turn, []).append(text)
        return turns

    def add(self, turn: int, event: Event) -> None:
        """Take in the next event."""
        code, unit = event.code.removeprefix("air."), event.values.get("unit", "")
        if code in ("flew", "travelled", "detected", "arrived", "destroyed"):
            self.last_seen[unit] = event.cell("to" if "to" in event.values else "at")
        if code == "destroyed":
            self.destroyed.add(unit)
        if not self._add_to_attack(turn, code, event) and (text := self._text(code, event)):
            self._entries.append(_Entry(turn, unit, text))

    def _add_to_attack(self, turn: int, code: str, event: Event) -> bool:
        """Start an attack or add a result to it, and return whether the event was either."""
        attack = self._attack
        on_target = attack is not None and attack.target == event.values.get("unit")
        if code in ("attacks", "returns-fire"):
            self._attack = _Attack(event["unit"], event["target"], event["weapon"], event["count"])
            self._entries.append(_Entry(turn, event["unit"], self._attack))
        elif code == "missile-hit":
            self._attack = self._land_missile(turn, event)
        elif attack and code in ("missile-away", "missile-failed"):
            attack.outcome = "launched" if code == "missile-away" else "failed"
            self._attack = None
        elif attack and on_target and code == "damage":
            if attack.outcome != "hit":
                self._entries.append(_Entry(turn, attack.target, attack))
            attack.outcome, attack.damage = "hit", attack.damage + event["amount"]
        elif attack and on_target and code == "destroyed" and event["cause"] == "damage":
            attack.outcome = "destroyed"
        elif attack and code == "test" and event["purpose"] == "attack":
            attack.rolls_passed.append(event["passed"])
        else:
            if code in ("flew", "missile-lost") or event.values.get("purpose") == "evasion":
                self._attack = None
            return False
        return True

    def _land_missile(self, turn: int, event: Event) -> _Attack:
        """Return the attack of a missile that hits: its launch, if that was in the same turn."""
        launch = _Attack(event["launcher"], event["unit"], event["weapon"], outcome="launched")
        for entry in self._entries:
            if entry.turn == turn and isinstance(entry.what, _Attack) and entry.what == launch:
                return entry.what
        self._entries.append(_Entry(turn, launch.attacker, launch))
        return launch

    def _attack_text(self, attack: _Attack, unit: str) -> str:
        view, outcome = self.view, attack.outcome
        disclosure = disclosure_of_unit(view, attack.target)
        if unit == attack.target:
            text = _("Took {amount} damage from {attacker}.")
            if outcome == "destroyed" or disclosure != "exact":
                text = _("Was hit by {attacker}.")
            return text.format(amount=attack.damage, attacker=unit_name(view, attack.attacker))
        target = view.units.get(attack.target)
        if outcome == "hit" and disclosure == "exact":
            outcome = "damaged"
        elif outcome == "destroyed" and (target is None or target.kind == "aircraft"):
            outcome = "shot-down"
        texts = _ATTACKS | _DOGFIGHTS if attack.weapon == "dogfight" else _ATTACKS
        text = _(texts[outcome]).format(
            target=unit_name(view, attack.target),
            weapon=weapon_name(attack.weapon),
            amount=attack.damage,
        )
        if attack.damage and attack.rolls_passed and not any(attack.rolls_passed):
            text = join_sentences(text, _("A near miss did the damage."))
        if attack.count == 1:
            return text
        return join_sentences(text, _("Used {count} of them.").format(count=attack.count))

    def _text(self, code: str, event: Event) -> str:
        text = self._template(code, event)
        return text and text.format(**display_values(event.values, self.view))

    def _template(self, code: str, event: Event) -> str:
        view, unit = self.view, event.values.get("unit", "")
        match code:
            case "test":
                return _test_template(event)
            case "destroyed":
                return _(_LOSSES[event["cause"]]) if event["cause"] in _LOSSES else ""
            case "dropped" if "cause" in event.values:
                return _(_DROPPED_ATTACKS[event["cause"]])
            case "damage" if is_disclosed(view, unit):
                return _("Took {amount} damage.")
            case "critical" if is_disclosed(view, unit):
                return _("Critical hit: {entry}.")
            case "critical" if disclosure_of_unit(view, unit) == "words":
                return _("Took a critical hit.")
            case "detected":
                return _("Detected by {sides}.") if view.viewer == GM else _("Newly detected.")
            case "lost" if view.viewer == GM:
                return _("Lost from sight of {sides}.")
            case "lost":
                return _("Lost from sight.")
        return _(_EVENTS[code]) if code in _EVENTS else ""


def _test_template(event: Event) -> str:
    purpose = event["purpose"]
    if not event["passed"]:
        return _(_FAILED_TESTS[purpose]) if purpose in _FAILED_TESTS else ""
    if purpose == "evasion":
        return _("Evaded a missile from {launcher}.")
    return _("Flew a figure: {figure}.") if purpose == "aerobatics" else ""
