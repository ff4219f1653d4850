"""What follows from a battle, however its winner was found (C19 to C24)."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.state import Unit
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import Options
from hexwright_engine.rules.campaign.turn_state import Ban, Battle


def size_lost(options: Options, force: int, percent: int) -> int:
    """C24."""
    step = sum(percent >= least for least in options.loss_steps)
    return min(force, options.losses[force - 1][step - 1]) if force and step else 0


def roll_percentile(dice: Dice, turn: int, who: str, purpose: str, typed: int | None) -> int:
    """0 to 99."""
    return (
        dice.roll(turn, who, purpose, sides=100, typed=None if typed is None else typed + 1).value
        - 1
    )


def roll_battle(
    world: CampaignContext, dice: Dice, battle: Battle, typed: int | None = None, modifier: int = 0
) -> bool:
    """Whether the attacker wins."""
    modifier += battle.modifier
    roll = roll_percentile(
        dice, world.turn, battle.attacker, f"battle {battle.start} {battle.at}", typed
    )
    world.emit(
        "rolled",
        at=battle.at,
        roll=roll,
        typed=typed is not None,
        modifier=modifier,
        chance=battle.chance,
    )
    return roll + modifier < battle.chance


def apply_result(
    world: CampaignContext,
    dice: Dice | None,
    battle: Battle,
    won: bool,
    losses: tuple[int, int] = (0, 0),
) -> None:
    """With no dice it is a plan, in which a beaten defender simply is no longer there."""
    sides = (battle.attacker, battle.start), (battle.defender, battle.at)
    for (side, cell), force, percent in zip(sides, battle.forces, losses, strict=True):
        army, lost = world.army(cell), size_lost(world.options, force, percent)
        if army and army.side == side and lost:
            world.emit(
                "losses",
                side=side,
                at=cell,
                percent=percent,
                lost=lost,
                left=max(0, world.size(cell) - lost),
            )
            world.shrink(army, lost)
    attacker = world.army(battle.start)
    if battle.verb == "conquer":
        if attacker and attacker.side == battle.attacker:
            _conquest(world, dice, battle, attacker, won)
    elif not won:
        if turns := world.options.bans[battle.verb]:
            world.turn_state.bans.append(
                Ban(battle.at, battle.attacker, world.turn + turns, battle.verb)
            )
            world.emit("banned", at=battle.at, turn=world.turn + turns + 1)
    else:
        if battle.verb == "sabotage":
            world.raze(battle.at, spare=battle.attacker)
        elif battle.verb == "cut":
            world.turn_state.cuts.append(battle.at)
        elif (battle.attacker, battle.at) not in world.turn_state.scouted:
            world.turn_state.scouted.append((battle.attacker, battle.at))
        world.emit(f"won-{battle.verb}", attacker=battle.attacker, at=battle.at)


def _conquest(
    world: CampaignContext, dice: Dice | None, battle: Battle, attacker: Unit, won: bool
) -> None:
    if won:
        if defender := world.army(battle.at):
            _retreat(world, dice, defender)
        world.emit(
            "conquered",
            attacker=battle.attacker,
            start=battle.start,
            at=battle.at,
            unit=attacker.id,
        )
        attacker = world.march(attacker, battle.at, world.size(battle.start))
    if turns := world.options.held_turns[0 if won else 1]:
        world.put(attacker.with_values(held_until=world.turn + turns))
        world.emit("held", side=attacker.side, at=attacker.at, turn=world.turn + turns + 1)


def _retreat(world: CampaignContext, dice: Dice | None, army: Unit) -> None:
    size, near = (
        world.size(army.at),
        sorted(c for c in world.grid.neighbours(army.at) if world.can_enter(c)),
    )
    own: list[Cell] = [
        c
        for c in near
        if world.owners.get(c) == army.side and world.has_room(army.side, size, c, army.at)
    ]
    ways = own or [cell for cell in near if cell not in world.owners]
    if dice is None or not ways:
        world.emit("trapped", side=army.side, at=army.at)
        world.shrink(army, size)
        return
    to = ways[dice.roll(world.turn, army.side, f"retreat {army.at}", sides=len(ways)).value - 1]
    world.emit("retreated", side=army.side, start=army.at, to=to, unit=army.id)
    world.march(army, to, size)
