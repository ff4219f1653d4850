"""Previews an attack: its strengths, its shifts, its column and each result's chance."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from hexwright_engine.board.board import terrain_name
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.preview import Attack, Odds, ResultChance
from hexwright_engine.model.state import GM, PUBLIC, State, Unit
from hexwright_engine.rules.wargame import attack_rules, orders
from hexwright_engine.rules.wargame.combat_table import CombatTable, Effect
from hexwright_engine.rules.wargame.options import FIGHT
from hexwright_engine.rules.wargame.position import Position
from hexwright_engine.rules.wargame.turn_state import TurnState
from hexwright_engine.rules.wargame.unit_kinds import FORMATION, number_text
from hexwright_engine.text import _, format_percent, ngettext


def shift_cause(cause: str, name: str) -> str:
    """Return what people call the cause of a shift."""
    if cause == "gm":
        return _("The GM")
    return terrain_name(name) if cause == "terrain" else name


def sum_text(
    table: CombatTable,
    attack: float,
    defence: float,
    reached: str,
    shifts: Iterable[tuple[str, int]],
    column: str,
) -> str:
    """Return a text like "12 against 4 is 3:1, shifted to 2:1 (river −1)"."""
    causes = ", ".join(f"{cause} {columns:+}".replace(" -", " −") for cause, columns in shifts)
    text = (
        _("{attack} against {defence} is {reached}, shifted to {column} ({shifts})")
        if causes
        else _("{attack} against {defence} is {reached}")
    )
    # A past attack may have been made on a table that has changed since.
    if reached == table.columns[0] and table.column_reached(attack, defence) is None:
        reached = _("below the first column, {column}").format(column=reached)
    elif reached == table.columns[-1] and table.is_beyond(attack, defence):
        reached = _("beyond the last column, {column}").format(column=reached)
    strengths = {"attack": number_text(attack), "defence": number_text(defence)}
    return text.format(**strengths, reached=reached, column=column, shifts=causes)


def _effect_text(effect: Effect) -> str:
    count = effect.amount
    match effect.kind, effect.on_attackers:
        case "E", True:
            text = _("the attackers are eliminated")
        case "E", False:
            text = _("the defenders are eliminated")
        case "L", True:
            text = ngettext(
                "the attackers lose {count} step", "the attackers lose {count} steps", count
            )
        case "L", False:
            text = ngettext(
                "the defenders lose {count} step", "the defenders lose {count} steps", count
            )
        case "R", True:
            text = ngettext(
                "the attackers retreat {count} hex", "the attackers retreat {count} hexes", count
            )
        case "R", False:
            text = ngettext(
                "the defenders retreat {count} hex", "the defenders retreat {count} hexes", count
            )
        case "EX", _:
            text = _("the defenders are eliminated, and the attackers lose as much")
        case _:
            return _("the GM carries out “{text}”").format(text=effect.text)
    return text.format(count=count)


def result_meaning(table: CombatTable, result: str) -> str:
    """Return what a result does, in words."""
    return "; ".join(map(_effect_text, table.effects(result))) or _("nothing happens")


def odds(view: State, cell: Cell, names: Sequence[str]) -> Odds:
    """Return the attack of these formations on a hex; with none named, of all that can join."""
    turn_state = TurnState.of(view)
    own = turn_state.side_to_play(view) if view.viewer in (GM, PUBLIC) else view.viewer
    side = view.units[names[0]].side if names else own
    position = Position(view, unseen_by=side)
    able = tuple(attack_rules.able_attackers(position, turn_state, side, cell))
    if not (names or able):
        message = _("No unit can attack {cell} now.").format(cell=position.grid.name(cell))
        raise IllegalOrder(message, rule="W9")
    return _odds(position, turn_state, cell, names or able, able)


def best_attacks(view: State) -> list[Odds]:
    """Return the best attack on each hex that the viewer can attack in this phase."""
    turn_state = TurnState.of(view)
    if turn_state.winners is not None or turn_state.queue or not view.sides:
        return []
    side = turn_state.side_to_play(view)
    if view.viewer not in (GM, side) or turn_state.current_phase(view).kind != FIGHT:
        return []
    position = Position(view, unseen_by=side)
    reached = {c for f in position.formations(side) for c in position.grid.within(f.at, f.range)}
    found = [
        _odds(position, turn_state, cell, able, able)
        for cell in sorted(reached.intersection(position.stacks).difference(turn_state.attacked))
        if position.enemies_in(cell, side)
        and (able := tuple(attack_rules.able_attackers(position, turn_state, side, cell)))
    ]
    return [each for each in found if each.order]


def _odds(
    position: Position,
    turn_state: TurnState,
    cell: Cell,
    names: Sequence[str],
    able: tuple[str, ...],
) -> Odds:
    """Return the attack of the `names` on a hex. `able` are all that could take part."""
    sums, table = attack_rules.assess(position, cell, names), position.table
    if any(each.unknown for each in sums.attackers):
        raise IllegalOrder(_("Nothing is known of this stack."), rule="W17")
    refusal = wait = None
    try:
        attack_rules.check_attack(position, sums)
    except IllegalOrder as error:
        refusal = Message.from_error(error)
    try:
        orders.check_may_attack(position, turn_state, sums)
    except IllegalOrder as error:
        wait = None if refusal else Message.from_error(error)
    attackers = tuple(each.id for each in sums.attackers)
    can_order = position.options.enforce == "advise" or not (refusal or wait)
    order = make_order("attack", side=sums.attackers[0].side, at=cell, units=attackers)
    shifts = tuple((shift_cause(each.cause, each.name), each.columns) for each in sums.shifts)
    known = Odds(
        cell, attackers, able, sums.attack, shifts, order if can_order else None, refusal, wait
    )
    if any(each.unknown for each in sums.defenders):
        text = _("{attack} against an unknown defence").format(attack=number_text(sums.attack))
        return replace(known, summary=text)
    reached, column = table.columns[sums.reached or 0], table.columns[sums.column]
    results = tuple(
        ResultChance(code, chance, result_meaning(table, code), _hurts_defender(table, code))
        for code, chance in table.chances(sums.column).items()
    )
    summary = sum_text(table, sums.attack, sums.defence, reached, shifts, column)
    return replace(
        known,
        defence=sums.defence,
        reached=reached,
        column=column,
        results=results,
        summary=summary,
    )


def _hurts_defender(table: CombatTable, result: str) -> bool:
    return any(not e.on_attackers and e.kind != "text" for e in table.effects(result))


def attacks(view: State, attackers: Sequence[Unit], *, now: bool) -> list[Attack]:
    """Return these formations' joint attack on each known enemy; if not `now`, in any phase."""
    names = [unit.id for unit in attackers if unit.kind == FORMATION.id and not unit.tray]
    if not names:
        return []
    side, turn_state = view.units[names[0]].side, TurnState.of(view)
    position = Position(view, unseen_by=side)
    listed = []
    for cell in sorted(position.stacks):
        if not (enemies := position.enemies_in(cell, side)):
            continue
        try:
            for name in names:
                if refusal := attack_rules.reach_refusal(position, position.formation(name), cell):
                    raise refusal
            attack = _as_attack(_odds(position, turn_state, cell, names, ()), side, now)
        except IllegalOrder as error:
            attack = Attack("", "attack", "", Message.from_error(error))
        listed += [replace(attack, target=enemy.id) for enemy in enemies]
    return listed


def _as_attack(odds: Odds, side: str, now: bool) -> Attack:
    if objection := odds.refusal or (odds.wait if now else None):
        return Attack("", "attack", "", objection, badge=odds.column)
    chances = ", ".join(f"{each.code} {format_percent(each.chance)}" for each in odds.results)
    return Attack(
        "",
        "attack",
        "",
        Message(": ".join(filter(None, (odds.summary, chances))), "W11"),
        make_order("attack", side=side, at=odds.cell, units=odds.attackers),
        chance=sum(each.chance for each in odds.results if each.hurts_defender),
        badge=odds.column or "?",
        attackers=odds.attackers,
    )
