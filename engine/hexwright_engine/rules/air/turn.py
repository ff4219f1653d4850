"""Handing in, and running the turn on until it needs someone (A6)."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.game.events import event
from hexwright_engine.game.state import GM
from hexwright_engine.rules.air import movement
from hexwright_engine.rules.air.battle import Battle
from hexwright_engine.rules.air.detection import detect, knows
from hexwright_engine.rules.air.forces import Aircraft, forces_of, precedence
from hexwright_engine.rules.air.play import GROUPS, Play, acting_group, awaited
from hexwright_engine.text import _


def hand_in(battle: Battle, who: str) -> None:
    """The GM hands in for everyone who has not."""
    state, play = battle.state, battle.play
    if who != GM:
        side = next((player.side for player in state.players if player.name == who), who)
        waiting = awaited(state, play)
        if who in play.done or side not in (each.id for each in waiting):
            message = _("The game is not waiting for {who}, but for {sides}.")
            sides = ", ".join(each.title for each in waiting) or _("the GM")
            raise IllegalOrder(message.format(who=who, sides=sides), rule="A6")
        play.done.append(who)
    battle.events.append(event("done", state.everyone(), who=who))
    if who != GM and awaited(state, play):
        return
    while True:
        _act(battle)
        new_turn = _next_group(battle)
        # With bots on every side, stop at each new turn, or nobody would see the game.
        unattended = all(side.control == "bot" for side in state.sides)
        if awaited(battle.state, battle.play) or (new_turn and unattended):
            return


def _act(battle: Battle) -> None:
    state = battle.state
    trails = {name: trail for name, trail in state.trails.items() if trail.turn == state.turn}
    battle.state = replace(state, trails=trails)
    group = acting_group(state, battle.play)
    sides = {side.id for side in state.sides if side.role == group}
    for force in sorted(forces_of(state), key=precedence):
        if isinstance(force, Aircraft) and force.side in sides:
            movement.move(battle, force)
    look_around(battle)


def look_around(battle: Battle) -> None:
    """Detect, and tell each side of its new contacts (A34)."""
    before, battle.state = battle.state, detect(battle.state)
    finders: dict[str, list[str]] = {}
    for side, names in battle.state.contacts.items():
        for name in names:
            if not knows(before, side, name):
                finders.setdefault(name, []).append(side)
    for name, sides in finders.items():
        at = battle.state.units[name].at
        battle.events.append(event("air.detected", tuple(sides), unit=name, at=at))


def _next_group(battle: Battle) -> bool:
    """Whether that began a new turn."""
    state = battle.state
    later = GROUPS[GROUPS.index(acting_group(state, battle.play)) + 1 :]
    group = next((role for role in later if any(side.role == role for side in state.sides)), None)
    battle.play = Play(group or GROUPS[0])
    if group is None:
        battle.state = replace(state, turn=state.turn + 1)
        battle.events.append(event("turn", state.everyone(), turn=state.turn + 1))
    return group is None
