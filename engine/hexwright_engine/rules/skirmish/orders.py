"""A character's orders: their written forms, their checks, and what they do (S26)."""

from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import (
    attack_explanation,
    attack_sums,
    combat,
    objectives,
    power_targets,
)
from hexwright_engine.rules.skirmish.abilities import (
    AREA_POWERS,
    ATTACK,
    OPPORTUNITY,
    WIDE_THROWS,
    ability_name,
    power_of,
    rule_of,
)
from hexwright_engine.rules.skirmish.activation_rules import (
    activation_of,
    check_attack_left,
    check_force_points,
    check_turn,
    is_extra_attack,
    living_character,
    movement_left,
    weapons_of,
)
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import (
    Activation,
    Modifier,
    QueuedAttack,
    QueuedMove,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import Character
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.ruleset.notation import ROLL, Form, find_name
from hexwright_engine.text import _

_MODIFIER = "[modifier {modifier:number}]"
_FARTHER = 36
"""How far past a move's end to look for a way, to say what it would cost."""
MAX_MODIFIER = 20
FORMS = (
    Form("move", "{unit} move {to:cell}", ROLL),
    Form("attack", "{unit} attack {target:unit}", "[with {weapon:word}]", ROLL, _MODIFIER),
    Form("use", "{unit} use {ability:word}", ROLL, _MODIFIER),
    Form("plant", "{unit} plant"),
    Form("place", "{unit} place {to:cell}", "[facing {facing:number}]"),
    Form("corner", "{side} corner {corner:word}"),
    Form("end", "{unit} end"),
    Form("react", "{unit} react", ROLL),
    Form("pass", "{side} pass"),
    Form("initiative", "{side} initiative", ROLL),
    Form("defer", "{side} defer {first:side}"),
    Form("modifier", "{unit} modifier {modifier:number}", "[for {reason:text}]"),
)


def _find_ability(state: State, character: Character, word: str, known: list[str]) -> str:
    """Return the known ability that a typed word names, or raise IllegalOrder."""
    by_name = {ability_name(key): key for key in known}
    ability = find_name("-".join(word.split()), known) or by_name.get(
        find_name(word, by_name) or ""
    )
    if ability is None:
        message = _("{unit} cannot use “{word}” so. It can use: {known}.")
        raise IllegalOrder(
            message.format(
                unit=unit_name(state, character.id),
                word=word,
                known=", ".join(by_name) or _("nothing"),
            ),
            rule="S26",
        )
    return ability


def move(context: SkirmishContext, activation: Activation, order: Order) -> None:
    """Queue a `move` order, after the attacks of opportunity that it provokes."""
    position, to, left = context.position(), order.cell("to"), movement_left(activation)
    character = position.characters[activation.unit]
    if (route := position.routes(character, left).get(to)) is None:
        raise move_error(position, character, left, to)
    activation.moved += route.cost
    attacks: list[QueuedAttack] = []
    for cell in route.path[:-1]:
        for enemy in position.provoked_by(character, cell):
            if enemy.id not in activation.provoked:
                activation.provoked.append(enemy.id)
                typed = order.typed_roll(len(attacks))
                attacks.append(QueuedAttack(enemy.id, character.id, OPPORTUNITY, typed=typed))
    order.check_rolls(len(attacks))
    context.turn_state.queue += [*attacks, QueuedMove(character.id, list(route.path), route.cost)]


def move_error(position: Position, character: Character, left: int, to: Cell) -> IllegalOrder:
    """Return the error that says why a character cannot move to a square."""
    grid = position.state.board.grid
    facts = {"unit": unit_name(position.state, character.id), "cell": grid.name(to), "left": left}
    if not left:
        return IllegalOrder(
            _("{unit} has no move left in this activation.").format(**facts), rule="S26"
        )
    if to in position.occupied:
        return IllegalOrder(_("{cell} is not empty.").format(**facts), rule="S25")
    if route := position.routes(character, left + _FARTHER).get(to):
        message = _("The way to {cell} costs {cost}, and {unit} can move {left}.")
        return IllegalOrder(message.format(cost=route.cost, **facts), rule="S26")
    return IllegalOrder(
        _("{unit} has no way to {cell} within its move.").format(**facts), rule="S25"
    )


def attack(context: SkirmishContext, activation: Activation, order: Order) -> None:
    """Check an `attack` order, and queue its attacks."""
    position = context.position()
    character = position.characters[activation.unit]
    target = living_character(context.state, order["target"])
    weapon = _find_ability(
        context.state, character, order.get("weapon", ATTACK), weapons_of(character)
    )
    check_attack_left(context.state, character, activation, weapon)
    check_force_points(context.state, character, weapon)
    if target.side == character.side:
        raise IllegalOrder(
            _("{target} is not an enemy.").format(target=unit_name(context.state, target.id)),
            rule="S5",
        )
    targeting = Targeting(position, character.id, weapon)
    if not (verdict := targeting.verdict(target)).legal:
        raise IllegalOrder(
            f"{attack_explanation.verdict_message(targeting, target, verdict).text}.",
            rule=verdict.rule,
        )
    victims = power_targets.attack_targets(position, character, weapon, target)
    attacks = _queued_attacks(position, character, weapon, victims, order)
    if weapon not in WIDE_THROWS:  # Those ignore cover, and their fire cannot be drawn.
        for queued in attacks:
            queued.stage, queued.cover = "aimed", verdict.cover
    _spend_attack(context, activation, character, weapon, attacks)


def use(context: SkirmishContext, activation: Activation, order: Order) -> None:
    """Carry out a `use` order, for a power that hits an area."""
    position = context.position()
    character = position.characters[activation.unit]
    ability = _find_ability(
        context.state,
        character,
        order["ability"],
        [each for each in AREA_POWERS if each in character.abilities],
    )
    check_attack_left(context.state, character, activation, ability)
    check_force_points(context.state, character, ability)
    if not (victims := power_targets.area_targets(position, character, ability)):
        raise IllegalOrder(_("It would hit nobody."), rule=rule_of(ability))
    if power_of(context.state, ability, character.powers).attacks:
        attacks = _queued_attacks(position, character, ability, victims, order)
        _spend_attack(context, activation, character, ability, attacks)
        return
    order.check_rolls(len(victims) if ability == "sith-sorcery" else 0)
    _spend_attack(context, activation, character, ability, [])
    combat.apply_area_power(context, character, ability, order.get("roll", []))


def _check_plant(state: State, turn_state: TurnState, character: Character) -> objectives.Objective:
    """Return the objective that a charge would count for, or raise IllegalOrder (S28)."""
    if not (unmet := objectives.unmet_here(state, turn_state, character, "demolish")):
        message = _("{unit} is not in a place that its side has to demolish.")
        raise IllegalOrder(message.format(unit=unit_name(state, character.id)), rule="S28")
    check_attack_left(state, character, activation_of(turn_state, character), "plant")
    return unmet[0]


def plant(context: SkirmishContext, activation: Activation, _order: Order) -> None:
    """Carry out a `plant` order, which takes the place of the attack."""
    character = living_character(context.state, activation.unit)
    objective = _check_plant(context.state, context.turn_state, character)
    _spend_attack(context, activation, character, ATTACK, [])
    activation.powered = True
    context.advance_objective(objective, character)


def set_modifier(context: SkirmishContext, order: Order) -> None:
    """Carry out a `modifier` order, which takes the place of the character's last one (S32)."""
    name, amount, reason = order["unit"], order["modifier"], order.get("reason", "")
    check_turn(context.state, context.turn_state, name)
    if abs(amount) > MAX_MODIFIER:
        message = _("A modifier adds or takes at most {most}.")
        raise IllegalOrder(message.format(most=MAX_MODIFIER), rule="S32")
    if amount:
        context.turn_state.modifiers[name] = Modifier(amount, reason)
    else:
        context.turn_state.modifiers.pop(name, None)
    context.emit("modifier", unit=name, amount=amount, reason=reason)


def _queued_attacks(
    position: Position, character: Character, weapon: str, targets: list[Character], order: Order
) -> list[QueuedAttack]:
    """Return the weapon's attacks on each target, with the order's typed dice dealt out."""
    times = (
        1
        if weapon == ATTACK
        else max(1, power_of(position.state, weapon, character.powers).attacks)
    )
    repeated = [target for target in targets for _time in range(times)]
    attacks = [
        QueuedAttack(
            character.id,
            target.id,
            weapon,
            ranged=not position.geometry.is_adjacent(character.at, target.at),
            typed=order.typed_roll(index),
            modifier=order.get("modifier", 0),
        )
        for index, target in enumerate(repeated)
    ]
    # The dice for Evade are typed after all those for the attacks, and those for saves last.
    evaded = [s for s in attacks if s.ranged and "evade" in position.characters[s.target].abilities]
    saved = [s for s in attacks if attack_sums.best_save(position.characters[s.target], character)]
    order.check_rolls(len(attacks) + len(evaded) + len(saved))
    for index, queued in enumerate(evaded, len(attacks)):
        queued.typed_evade = order.typed_roll(index)
    for index, queued in enumerate(saved, len(attacks) + len(evaded)):
        queued.typed_save = order.typed_roll(index)
    return attacks


def _spend_attack(
    context: SkirmishContext,
    activation: Activation,
    character: Character,
    weapon: str,
    attacks: list[QueuedAttack],
) -> None:
    """Use up the activation's attack, pay for the weapon, and queue its attacks."""
    if is_extra_attack(character, activation, weapon):
        activation.extra_attacks += 1
    else:
        activation.attacks += 1
    activation.halted = activation.moved > 0
    if weapon != ATTACK:
        activation.powered = True
        context.pay_force_points(character, weapon)
    context.turn_state.queue += attacks
