"""Rolls battles, and applies a battle's result however it was decided (C19 to C24)."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.state import Unit
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.options import Options
from hexwright_engine.rules.campaign.turn_state import Ban, Battle


def size_lost(options: Options, force: int, percent: int) -> int:
    """Return the size that an army loses when `percent` of its force is destroyed (C24)."""
    step = sum(percent >= least for least in options.loss_steps)
    return min(force, options.losses[force - 1][step - 1]) if force and step else 0


def percent_of_points(options: Options, force: int, points: int) -> int:
    """Return the whole percent of a force that so many points are (C24)."""
    percent, rest = divmod(100 * points, options.limits_for(force).points or 1)
    # The last step is for whatever is above the percent before it.
    return percent + (rest > 0 and percent + 1 == options.loss_steps[-1])


def roll_percentile(dice: Dice, turn: int, who: str, purpose: str, typed: int | None) -> int:
    """Return a roll from 0 to 99."""
    face = None if typed is None else typed + 1  # A die's faces start at 1.
    return dice.roll(turn, who, purpose, sides=100, typed=face).value - 1


def roll_battle(
    context: CampaignContext,
    dice: Dice,
    battle: Battle,
    typed: int | None = None,
    modifier: int = 0,
) -> bool:
    """Roll a battle, and return whether the attacker wins."""
    modifier += battle.modifier
    roll = roll_percentile(
        dice, context.turn, battle.attacker, f"battle {battle.start} {battle.at}", typed
    )
    context.emit(
        "rolled",
        at=battle.at,
        roll=roll,
        typed=typed is not None,
        modifier=modifier,
        chance=battle.chance,
    )
    return roll + modifier < battle.chance


def apply_result(
    context: CampaignContext,
    dice: Dice | None,
    battle: Battle,
    won: bool | None,
    losses: tuple[int, int] = (0, 0),
) -> None:
    """Apply a battle's losses and consequences to the map. `won` is None for a draw.

    `dice` is None while planning, and a beaten defender is then removed and does not retreat.
    """
    _apply_losses(context, battle, losses)
    if won is None:
        return
    if battle.verb == "conquer":
        attacker = context.army(battle.start)
        if attacker and attacker.side == battle.attacker:
            _apply_conquest(context, dice, battle, attacker, won)
    elif won:
        _apply_success(context, battle)
    elif turns := context.options.bans[battle.verb]:
        until = context.turn + turns
        context.turn_state.bans.append(Ban(battle.at, battle.attacker, until, battle.verb))
        context.emit("banned", at=battle.at, turn=until + 1)


def _apply_losses(context: CampaignContext, battle: Battle, losses: tuple[int, int]) -> None:
    """Shrink the attacker's army and the defender's by the percent of each force lost (C24)."""
    sides = (battle.attacker, battle.start), (battle.defender, battle.at)
    for (side, cell), force, percent in zip(sides, battle.forces, losses, strict=True):
        army, lost = context.army(cell), size_lost(context.options, force, percent)
        if army and army.side == side and lost:
            left = max(0, context.size(cell) - lost)
            context.emit("losses", side=side, at=cell, percent=percent, lost=lost, left=left)
            context.shrink(army, lost)


def _apply_success(context: CampaignContext, battle: Battle) -> None:
    """Apply a recon, a sabotage or a cut that the attacker has won (C19, C20, C22)."""
    if battle.verb == "sabotage":
        context.raze(battle.at, spare=battle.attacker)
    elif battle.verb == "cut":
        context.turn_state.cuts.append(battle.at)
    elif (battle.attacker, battle.at) not in context.turn_state.scouted:
        context.turn_state.scouted.append((battle.attacker, battle.at))
    context.emit(f"won-{battle.verb}", attacker=battle.attacker, at=battle.at)


def _apply_conquest(
    context: CampaignContext, dice: Dice | None, battle: Battle, attacker: Unit, won: bool
) -> None:
    if won:
        if defender := context.army(battle.at):
            _retreat(context, dice, defender)
        context.emit(
            "conquered",
            attacker=battle.attacker,
            start=battle.start,
            at=battle.at,
            unit=attacker.id,
        )
        attacker = context.march(attacker, battle.at, context.size(battle.start))
    if turns := context.options.held_turns[0 if won else 1]:
        context.put(attacker.with_values(held_until=context.turn + turns))
        context.emit("held", side=attacker.side, at=attacker.at, turn=context.turn + turns + 1)


def _retreat(context: CampaignContext, dice: Dice | None, army: Unit) -> None:
    """Move a beaten defender to a random hex of the best kind that it has, or destroy it (C21)."""
    size = context.size(army.at)
    near = sorted(cell for cell in context.grid.neighbours(army.at) if context.can_enter(cell))
    own: list[Cell] = [
        cell
        for cell in near
        if context.owners.get(cell) == army.side
        and context.has_room(army.side, size, cell, army.at)
    ]
    empty = [cell for cell in own if context.army(cell) is None]
    destinations = empty or own or [cell for cell in near if cell not in context.owners]
    if dice is None or not destinations:
        context.emit("trapped", side=army.side, at=army.at)
        context.shrink(army, size)
        return
    roll = dice.roll(context.turn, army.side, f"retreat {army.at}", sides=len(destinations))
    to = destinations[roll.value - 1]
    context.emit("retreated", side=army.side, start=army.at, to=to, unit=army.id)
    context.march(army, to, size)
