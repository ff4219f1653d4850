"""What follows from a GM's edit, so that the skirmish stays whole."""

from hexwright_engine.model.dice import Dice
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import objectives
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.options import options_of
from hexwright_engine.rules.skirmish.turn import finish_if_decided, living_sides
from hexwright_engine.rules.skirmish.turn_state import QueuedAttack
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, living_characters
from hexwright_engine.ruleset.core import Outcome


def reconcile_edit(before: State, after: State) -> Outcome:
    for unit in (each for each in after.units.values() if each.kind == CHARACTER.id):
        if unit.values.get("health") == 0 and not unit.values.get("destroyed"):
            after = after.with_units(unit.with_values(destroyed=True))
    if not after.play:
        return Outcome(after, [])
    fight = SkirmishContext(after, Dice(0))  # Nothing here rolls.
    play, alive = fight.turn_state, living_characters(after)

    def is_as_it_was(name: str) -> bool:
        return (
            name in alive and name in before.units and before.units[name].side == alive[name].side
        )

    play.keepers = [
        name
        for name in play.keepers
        if is_as_it_was(name) and before.units[name].at == alive[name].at
    ]
    if play.active and not is_as_it_was(play.active.unit):
        play.active = None
    if play.question:
        strike = play.queue[0]
        play.question.units = [
            name
            for name in play.question.units
            if is_as_it_was(name) and play.question.ability in alive[name].abilities
        ]
        whole = (
            isinstance(strike, QueuedAttack)
            and is_as_it_was(strike.unit)
            and is_as_it_was(strike.target)
        )
        if not whole:
            play.question, play.queue = None, []
    if play.sequence:
        play.sequence += [side.id for side in after.sides if side.id not in play.sequence]
    names = objectives.OBJECTIVES.names(after)
    play.progress = {name: done for name, done in play.progress.items() if name in names}
    if play.winners and len(living_sides(after)) > 1:
        # A win stands for as long as the objectives still give it.
        last = after.turn >= options_of(after).turn_limit
        if objectives.winners(after, play, at_the_end=last) != play.winners:
            play.winners = None
    fight.update_doors()
    finish_if_decided(fight)
    return fight.outcome()
