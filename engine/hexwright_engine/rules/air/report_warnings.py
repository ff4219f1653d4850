"""What a report tells a player to deal with: missiles, stalls, dogfights and setting up."""

from collections.abc import Iterator

from hexwright_engine.model.reports import ReportItem
from hexwright_engine.model.state import State, Unit
from hexwright_engine.rules.air import d20, deployment, missiles
from hexwright_engine.rules.air.attack_rules import AttackRules
from hexwright_engine.rules.air.combatants import Aircraft, GroundUnit, active_combatant
from hexwright_engine.rules.air.disclosure import is_disclosed, readers_team
from hexwright_engine.rules.air.tables import APPROACHES
from hexwright_engine.rules.air.turn_state import Missile
from hexwright_engine.rules.air.unit_kinds import KINDS
from hexwright_engine.ruleset.names import unit_name, unit_names
from hexwright_engine.text import _, join_sentences


def warnings_for(attack_rules: AttackRules, unit: Unit) -> list[ReportItem]:
    """Return what the rules hold over a unit in its next turn."""
    view, turn_state = attack_rules.state, attack_rules.turn_state
    if turn_state.winners is not None or not (combatant := active_combatant(view, unit.id)):
        return []
    items = [
        _missile(attack_rules, missile, combatant)
        for missile in turn_state.missiles_at(unit.id)
        if missiles.miss_cause(attack_rules, missile, combatant) != "launcher"
    ]
    if isinstance(combatant, Aircraft) and combatant.stalled:
        test = d20.stall_test(combatant)
        roll = _roll_text(attack_rules, test, unit.id) if is_disclosed(view, unit.id) else ""
        text = join_sentences(_("Must recover from a stall."), roll)
        items.append(ReportItem(text, rule=test.rule))
    if fight := turn_state.dogfight_of(unit.id):
        others = unit_names(view, (name for name in fight if name != unit.id))
        text = _("Is in a dogfight with {units}, and can only fight on or disengage.")
        items.append(ReportItem(text.format(units=others), rule="A21"))
    return items


def unguided_missiles(attack_rules: AttackRules, name: str) -> list[str]:
    """Return a sentence for each missile that will miss because this, its launcher, is gone."""
    view = attack_rules.state
    return [
        _("Its missile at {target} will now miss.").format(target=unit_name(view, missile.target))
        for missile in attack_rules.turn_state.missiles
        if missile.launcher == name
        and (target := active_combatant(view, missile.target))
        and missiles.miss_cause(attack_rules, missile, target) == "launcher"
    ]


def _missile(
    attack_rules: AttackRules, missile: Missile, target: Aircraft | GroundUnit
) -> ReportItem:
    view = attack_rules.state
    launcher = unit_name(view, missile.launcher)
    if not missiles.can_evade(target):
        text = _("A missile from {launcher} will hit it.").format(launcher=launcher)
        return ReportItem(text, rule="A26")
    test = d20.evasion_test(target, missile.accuracy, attack_rules.options)
    # The number to roll would give away the missile's accuracy, or the target's values.
    told = is_disclosed(view, missile.launcher) and is_disclosed(view, target.id)
    text = join_sentences(
        _("Must evade a missile from {launcher}.").format(launcher=launcher),
        _roll_text(attack_rules, test, target.id) if told else "",
        _escape_text(view, missile, target),
    )
    return ReportItem(text, rule=test.rule)


def _escape_text(view: State, missile: Missile, target: Aircraft | GroundUnit) -> str:
    """Return how a move can shake the missile off, if it can."""
    launcher = view.units.get(missile.launcher)
    guided = missile.guidance in missiles.SECTOR_GUIDED and isinstance(target, Aircraft)
    if not (launcher and guided and view.units[target.id].side in readers_team(view)):
        return ""
    if launcher.kind == "aircraft":
        return _("It misses if you end your move outside the launcher's sector.")
    return _("It misses if you end your move out of the launcher's reach.")


def _roll_text(attack_rules: AttackRules, test: d20.Test, name: str) -> str:
    modifier = attack_rules.turn_state.visible_modifier(name, test.purpose)
    passing = [roll for roll in range(1, 21) if test.passes(roll, attack_rules.options, modifier)]
    if not passing:
        return _("No roll is low enough.")
    return _("Roll {number} or less.").format(number=passing[-1])


def setup_items(view: State) -> Iterator[ReportItem]:
    """Yield what the known sides can still choose before the first turn (A37)."""
    cell_name, approaches = view.board.grid.name, view.tables.get(APPROACHES.key, {})
    for side in deployment.sides_setting_up(view):
        choices = [
            f"{name} ({cell_name(tuple(approach['at']))})"
            for name, approach in sorted(approaches.items())
            if approach["side"] == side and "at" in approach
        ]
        if choices:
            text = _("Pick an approach: {names}.").format(names=", ".join(choices))
            yield ReportItem(text, view.side_title(side), rule="A37")
        for unit in view.sorted_units():
            if unit.side == side and deployment.is_placeable(unit):
                values = KINDS[unit.kind].values(view, unit)
                text = _("Place it within {distance} of {cell}.").format(
                    distance=values["place_within"], cell=cell_name(tuple(values["place_near"]))
                )
                yield ReportItem(text, unit_name(view, unit), rule="A37")
