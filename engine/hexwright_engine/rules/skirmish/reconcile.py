"""Brings a skirmish's turn state back into line after a GM's edit."""

from hexwright_engine.model.dice import Dice
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import objectives
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.turn import finish_if_decided, living_sides
from hexwright_engine.rules.skirmish.turn_state import QueuedAttack
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER
from hexwright_engine.ruleset.core import Outcome


def reconcile_edit(before: State, after: State) -> Outcome:
    """Return the edited state with its defeats, pending actions, doors and winners updated."""
    for unit in (each for each in after.units.values() if each.kind == CHARACTER.id):
        if unit.values.get("health") == 0 and not unit.values.get("destroyed"):
            after = after.with_units(unit.with_values(destroyed=True))
    if not after.play:
        return Outcome(after, [])
    context = SkirmishContext(after, Dice(0))  # Nothing here rolls.
    turn_state, alive = context.turn_state, context.position().characters

    def is_unchanged(name: str) -> bool:
        return (
            name in alive and name in before.units and before.units[name].side == alive[name].side
        )

    turn_state.keepers = [
        name
        for name in turn_state.keepers
        if is_unchanged(name) and before.units[name].at == alive[name].at
    ]
    turn_state.modifiers = {n: each for n, each in turn_state.modifiers.items() if is_unchanged(n)}
    if turn_state.active and not is_unchanged(turn_state.active.unit):
        turn_state.active = None
    if turn_state.question:
        attack = turn_state.queue[0]
        turn_state.question.units = [
            name
            for name in turn_state.question.units
            if is_unchanged(name) and turn_state.question.ability in alive[name].abilities
        ]
        is_valid = (
            isinstance(attack, QueuedAttack)
            and is_unchanged(attack.unit)
            and is_unchanged(attack.target)
        )
        if not is_valid:
            turn_state.question, turn_state.queue = None, []
    if turn_state.sequence:
        turn_state.sequence += [
            side.id for side in after.sides if side.id not in turn_state.sequence
        ]
    names = objectives.OBJECTIVES.names(after)
    turn_state.progress = {
        name: done for name, done in turn_state.progress.items() if name in names
    }
    if turn_state.winners and len(living_sides(after)) > 1:
        # A win stands for as long as the objectives still give it.
        last = after.turn >= options_of(after).turn_limit
        if objectives.winners(after, turn_state, at_the_end=last) != turn_state.winners:
            turn_state.winners = None
    context.update_doors()
    finish_if_decided(context)
    return context.outcome()
