"""Whether a character may act now, and what it has left in its activation (S26)."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import (
    deployment,
)
from hexwright_engine.rules.skirmish.abilities import (
    ATTACK,
    TARGETED_POWERS,
    ability_name,
    power_of,
    rule_of,
)
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.rules.skirmish.turn_state import (
    ACTIVATIONS_PER_TURN,
    Activation,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _, ngettext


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
    if turn_state.active and turn_state.active.unit == character.id:
        return turn_state.active
    return Activation(character.id, speed=character.speed)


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
    has_second = (
        "double-attack" in character.abilities
        and weapon == ATTACK
        and not (activation.moved or activation.powered)
    )
    if activation.attacks >= 1 + has_second and not is_extra_attack(character, activation, weapon):
        raise IllegalOrder(
            _("{unit} has no attack left in this activation.").format(
                unit=unit_name(state, character.id)
            ),
            rule="S26",
        )


def is_extra_attack(character: Character, activation: Activation, weapon: str) -> bool:
    """Return whether an attack now would be an extra one, which follows a plain attack (S31)."""
    return (
        weapon == ATTACK
        and activation.attacks > 0
        and not activation.powered
        and activation.extra_attacks < character.extra_attacks
    )


def has_attack_left(state: State, character: Character, activation: Activation) -> bool:
    """Return whether the activation has a plain attack left."""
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
        message = ngettext(
            "{ability} costs {cost} force point, and {unit} has {left}.",
            "{ability} costs {cost} force points, and {unit} has {left}.",
            cost,
        )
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
