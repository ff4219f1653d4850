"""A character's orders, and the checks on what it may still do in its activation (S26)."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import (
    attack_explanation,
    attack_sums,
    combat,
    deployment,
    objectives,
    power_targets,
)
from hexwright_engine.rules.skirmish.abilities import (
    AREA_POWERS,
    ATTACK,
    TARGETED_POWERS,
    WIDE_THROWS,
    ability_name,
    power_of,
    rule_of,
)
from hexwright_engine.rules.skirmish.context import SkirmishContext
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.targeting import Targeting
from hexwright_engine.rules.skirmish.turn_state import (
    ACTIVATIONS_PER_TURN,
    Activation,
    Modifier,
    QueuedAttack,
    QueuedMove,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character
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


def living_character(state: State, name: str) -> Character:
    """Return the character with this id. Raise IllegalOrder if it is defeated or only a counter."""
    if name not in state.units:  # The first order builds the bots' defences, even those it names.
        raise IllegalOrder(
            _("{unit} is a defence, not a character.").format(unit=unit_name(state, name)),
            rule="S29",
        )
    if state.units[name].kind != CHARACTER.id:
        raise IllegalOrder(
            _("{unit} is only a counter: the GM moves it.").format(unit=unit_name(state, name))
        )
    if (character := Position(state).characters.get(name)) is None:
        raise IllegalOrder(
            _("{unit} has been defeated.").format(unit=unit_name(state, name)), rule="S27"
        )
    return character


def activation_of(turn_state: TurnState, character: Character) -> Activation:
    """Return a character's current activation, or a fresh one if it is not the active character."""
    return (
        turn_state.active
        if turn_state.active and turn_state.active.unit == character.id
        else Activation(character.id, speed=character.speed)
    )


def movement_left(activation: Activation) -> int:
    """Return how far the character can still move in this activation."""
    if not activation.attacks:
        return 2 * activation.speed - activation.moved
    return 0 if activation.halted or activation.attacks > 1 else activation.speed - activation.moved


def movement_before_attack(activation: Activation) -> int:
    """Return how far it can move and still attack; below 0 if it cannot."""
    return -1 if activation.attacks else activation.speed - activation.moved


def check_attack_left(
    state: State, character: Character, activation: Activation, weapon: str
) -> None:
    """Raise IllegalOrder if the activation has no attack left with this weapon."""
    if activation.moved > activation.speed:
        message = _("{unit} has moved more than {most}, which leaves no attack.")
        raise IllegalOrder(
            message.format(unit=unit_name(state, character.id), most=activation.speed), rule="S26"
        )
    second = (
        "double-attack" in character.abilities
        and weapon == ATTACK
        and not (activation.moved or activation.powered)
    )
    if activation.attacks >= 1 + second and not _is_extra_attack(character, activation, weapon):
        raise IllegalOrder(
            _("{unit} has no attack left in this activation.").format(
                unit=unit_name(state, character.id)
            ),
            rule="S26",
        )


def _is_extra_attack(character: Character, activation: Activation, weapon: str) -> bool:
    """Return whether an attack now would be an extra one, which follows a plain attack (S31)."""
    return (
        weapon == ATTACK
        and activation.attacks > 0
        and not activation.powered
        and activation.extra_attacks < character.extra_attacks
    )


def has_attack_left(state: State, character: Character, activation: Activation) -> bool:
    try:
        check_attack_left(state, character, activation, ATTACK)
    except IllegalOrder:
        return False
    return True


def is_activation_spent(state: State, character: Character, activation: Activation) -> bool:
    """Return whether the character can neither move nor attack any more."""
    return not (movement_left(activation) or has_attack_left(state, character, activation))


def check_force_points(state: State, character: Character, ability: str) -> None:
    """Raise IllegalOrder if the character cannot pay for an ability."""
    if (
        ability != ATTACK
        and (cost := power_of(state, ability, character.powers).cost) > character.force_left
    ):
        message = _("{ability} costs {cost} force points, and {unit} has {left}.")
        facts = {
            "ability": ability_name(ability),
            "cost": cost,
            "unit": unit_name(state, character.id),
            "left": character.force_left,
        }
        raise IllegalOrder(message.format(**facts), rule=rule_of(ability))


def check_running(state: State, turn_state: TurnState) -> None:
    """Raise IllegalOrder if the skirmish is over or is waiting for a reaction."""
    if turn_state.winners is not None:
        raise IllegalOrder(_("The skirmish is over."), rule="S27")
    if question := turn_state.question:
        message = _("The game is waiting to hear whether {side} reacts.")
        raise IllegalOrder(
            message.format(side=state.side_title(question.side)), rule=rule_of(question.ability)
        )


def check_turn(state: State, turn_state: TurnState, name: str) -> None:
    """Raise IllegalOrder if this character cannot act now."""
    check_running(state, turn_state)
    deployment.check_deployed(state, turn_state)
    character = living_character(state, name)
    if turn_state.sequence and character.side != turn_state.side:
        message = _("It is not {unit}'s turn, but {side}'s.")
        raise IllegalOrder(
            message.format(unit=unit_name(state, name), side=state.side_title(turn_state.side)),
            rule="S26",
        )
    if name in turn_state.acted:
        raise IllegalOrder(
            _("{unit} has had its activation this round.").format(unit=unit_name(state, name)),
            rule="S26",
        )
    if turn_state.used >= ACTIVATIONS_PER_TURN and not (
        turn_state.active and turn_state.active.unit == name
    ):
        raise IllegalOrder(
            _("A side activates two characters, and then ends its turn."), rule="S26"
        )


def weapons_of(character: Character) -> list[str]:
    """Return the plain attack, and then the character's powers that take a target."""
    return [ATTACK, *(ability for ability in TARGETED_POWERS if ability in character.abilities)]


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
                attacks.append(QueuedAttack(enemy.id, character.id, "opportunity", typed=typed))
    order.check_rolls(len(attacks))
    context.turn_state.queue += [*attacks, QueuedMove(character.id, list(route.path), route.cost)]


def move_error(
    position: Position, character: Character, left: int, to: tuple[int, int]
) -> IllegalOrder:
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
    character, target = (
        position.characters[activation.unit],
        living_character(context.state, order["target"]),
    )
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
    attacks = _queued_attacks(
        position,
        character,
        weapon,
        power_targets.attack_targets(position, character, weapon, target),
        order,
    )
    for queued in attacks if weapon not in WIDE_THROWS else ():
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
        _spend_attack(
            context,
            activation,
            character,
            ability,
            _queued_attacks(position, character, ability, victims, order),
        )
        return
    order.check_rolls(len(victims) if ability == "sith-sorcery" else 0)
    _spend_attack(context, activation, character, ability, [])
    combat.apply_area_power(context, character, ability, order.get("roll", []))


def check_plant(state: State, turn_state: TurnState, character: Character) -> objectives.Objective:
    """Return the objective that a charge would count for, or raise IllegalOrder (S28)."""
    if not (unmet := objectives.unmet_here(state, turn_state, character, "demolish")):
        message = _("{unit} is not in a place that its side has to demolish.")
        raise IllegalOrder(message.format(unit=unit_name(state, character.id)), rule="S28")
    check_attack_left(state, character, activation_of(turn_state, character), "plant")
    return unmet[0]


def plant(context: SkirmishContext, activation: Activation, _order: Order) -> None:
    """Carry out a `plant` order, which takes the place of the attack."""
    character = living_character(context.state, activation.unit)
    objective = check_plant(context.state, context.turn_state, character)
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
    if _is_extra_attack(character, activation, weapon):
        activation.extra_attacks += 1
    else:
        activation.attacks += 1
    activation.halted = activation.moved > 0
    if weapon != ATTACK:
        activation.powered = True
        context.pay_force_points(character, weapon)
    context.turn_state.queue += attacks
