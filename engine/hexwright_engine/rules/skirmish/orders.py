"""What a character may still do in its activation (S26), and the orders that do it."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.orders import Order
from hexwright_engine.model.state import State
from hexwright_engine.rules.skirmish import (
    attack_explanation,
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
    DOUBLE_MOVE,
    MOVE,
    Activation,
    QueuedAttack,
    QueuedMove,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import CHARACTER, Character, living_characters
from hexwright_engine.ruleset.notation import ROLL, Form, find_name
from hexwright_engine.text import _

_MODIFIER = "[modifier {modifier:number}]"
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
)


def living_character(state: State, name: str) -> Character:
    if state.units[name].kind != CHARACTER.id:
        raise IllegalOrder(_("{unit} is only a counter: the GM moves it.").format(unit=name))
    if (found := living_characters(state).get(name)) is None:
        raise IllegalOrder(_("{unit} has been defeated.").format(unit=name), rule="S27")
    return found


def activation_of(play: TurnState, name: str) -> Activation:
    """The one under way; or else as it would be at its start."""
    return play.active if play.active and play.active.unit == name else Activation(name)


def movement_left(active: Activation) -> int:
    if not active.attacks:
        return DOUBLE_MOVE - active.moved
    return 0 if active.halted or active.attacks > 1 else MOVE - active.moved


def movement_before_attack(active: Activation) -> int:
    """Below 0 if it cannot move and then attack."""
    return -1 if active.attacks else MOVE - active.moved


def check_attack_left(who: Character, active: Activation, weapon: str) -> None:
    if active.moved > MOVE:
        message = _("{unit} has moved more than {most}, which leaves no attack.")
        raise IllegalOrder(message.format(unit=who.id, most=MOVE), rule="S26")
    second = (
        "double-attack" in who.abilities
        and weapon == ATTACK
        and not (active.moved or active.powered)
    )
    if active.attacks >= 1 + second:
        raise IllegalOrder(
            _("{unit} has no attack left in this activation.").format(unit=who.id), rule="S26"
        )


def is_activation_spent(who: Character, active: Activation) -> bool:
    try:
        check_attack_left(who, active, ATTACK)
    except IllegalOrder:
        return not movement_left(active)
    return False


def check_force_points(state: State, who: Character, ability: str) -> None:
    if ability != ATTACK and (cost := power_of(state, ability).cost) > who.force_left:
        message = _("{ability} costs {cost} force points, and {unit} has {left}.")
        facts = {
            "ability": ability_name(ability),
            "cost": cost,
            "unit": who.id,
            "left": who.force_left,
        }
        raise IllegalOrder(message.format(**facts), rule=rule_of(ability))


def check_running(state: State, play: TurnState) -> None:
    if play.winners is not None:
        raise IllegalOrder(_("The skirmish is over."), rule="S27")
    if question := play.question:
        message = _("The game is waiting to hear whether {side} reacts.")
        raise IllegalOrder(
            message.format(side=state.side_title(question.side)), rule=rule_of(question.ability)
        )


def check_turn(state: State, play: TurnState, name: str) -> None:
    check_running(state, play)
    deployment.check_deployed(state, play)
    who = living_character(state, name)
    if play.sequence and who.side != play.side:
        message = _("It is not {unit}'s turn, but {side}'s.")
        raise IllegalOrder(message.format(unit=name, side=state.side_title(play.side)), rule="S26")
    if name in play.acted:
        raise IllegalOrder(
            _("{unit} has had its activation this round.").format(unit=name), rule="S26"
        )
    if play.used >= ACTIVATIONS_PER_TURN and not (play.active and play.active.unit == name):
        raise IllegalOrder(
            _("A side activates two characters, and then ends its turn."), rule="S26"
        )


def weapons_of(who: Character) -> list[str]:
    return [ATTACK, *(ability for ability in TARGETED_POWERS if ability in who.abilities)]


def _own(who: Character, word: str, among: list[str]) -> str:
    if (found := find_name("-".join(word.split()), among)) is None:
        message = _("{unit} cannot use “{word}” so. It can use: {known}.")
        raise IllegalOrder(
            message.format(unit=who.id, word=word, known=", ".join(among) or _("nothing")),
            rule="S26",
        )
    return found


def move(fight: SkirmishContext, active: Activation, order: Order) -> None:
    position, to, left = fight.position(), order.cell("to"), movement_left(active)
    who = position.characters[active.unit]
    if (way := position.routes(who, left).get(to)) is None:
        raise move_error(position, who, left, to)
    active.moved += way.cost
    strikes: list[QueuedAttack] = []
    for cell in way.path[:-1]:
        for enemy in position.provoked_by(who, cell):
            if enemy.id not in active.provoked:
                active.provoked.append(enemy.id)
                typed = order.typed_roll(len(strikes))
                strikes.append(QueuedAttack(enemy.id, who.id, "opportunity", typed=typed))
    order.check_rolls(len(strikes))
    fight.turn_state.queue += [*strikes, QueuedMove(who.id, list(way.path), way.cost)]


def move_error(position: Position, who: Character, left: int, to: tuple[int, int]) -> IllegalOrder:
    grid = position.state.board.grid
    facts = {"unit": who.id, "cell": grid.name(to), "left": left}
    if not left:
        return IllegalOrder(
            _("{unit} has no move left in this activation.").format(**facts), rule="S26"
        )
    if to in position.occupied:
        return IllegalOrder(_("{cell} is not empty.").format(**facts), rule="S25")
    # Far enough to say what it would cost, without searching all of a large map.
    if way := position.routes(who, 3 * DOUBLE_MOVE).get(to):
        message = _("The way to {cell} costs {cost}, and {unit} can move {left}.")
        return IllegalOrder(message.format(cost=way.cost, **facts), rule="S26")
    return IllegalOrder(
        _("{unit} has no way to {cell} within its move.").format(**facts), rule="S25"
    )


def attack(fight: SkirmishContext, active: Activation, order: Order) -> None:
    position = fight.position()
    who, target = position.characters[active.unit], living_character(fight.state, order["target"])
    weapon = _own(who, order.get("weapon", ATTACK), weapons_of(who))
    check_attack_left(who, active, weapon)
    check_force_points(fight.state, who, weapon)
    if target.side == who.side:
        raise IllegalOrder(_("{target} is not an enemy.").format(target=target.id), rule="S5")
    aim = Targeting(position, who.id, weapon)
    if not (verdict := aim.verdict(target)).legal:
        raise IllegalOrder(
            f"{attack_explanation.verdict_message(aim, target, verdict).text}.", rule=verdict.rule
        )
    strikes = _strikes(
        position, who, weapon, power_targets.attack_targets(position, who, weapon, target), order
    )
    for strike in strikes if weapon not in WIDE_THROWS else ():
        strike.stage, strike.cover = "aimed", verdict.cover
    _begin(fight, active, who, weapon, strikes)


def use(fight: SkirmishContext, active: Activation, order: Order) -> None:
    position = fight.position()
    who = position.characters[active.unit]
    ability = _own(who, order["ability"], [each for each in AREA_POWERS if each in who.abilities])
    check_attack_left(who, active, ability)
    check_force_points(fight.state, who, ability)
    if not (victims := power_targets.area_targets(position, who, ability)):
        raise IllegalOrder(_("It would hit nobody."), rule=rule_of(ability))
    if power_of(fight.state, ability).attacks:
        _begin(fight, active, who, ability, _strikes(position, who, ability, victims, order))
        return
    order.check_rolls(len(victims) if ability == "sith-sorcery" else 0)
    _begin(fight, active, who, ability, [])
    fight.apply_area_power(who, ability, order.get("roll", []))


def check_plant(state: State, play: TurnState, who: Character) -> objectives.Objective:
    """S28. Gives what the charge is for."""
    if not (found := objectives.unmet_here(state, play, who, "demolish")):
        message = _("{unit} is not in a place that its side has to demolish.")
        raise IllegalOrder(message.format(unit=who.id), rule="S28")
    check_attack_left(who, activation_of(play, who.id), "plant")
    return found[0]


def plant(fight: SkirmishContext, active: Activation, _given: Order) -> None:
    who = living_character(fight.state, active.unit)
    objective = check_plant(fight.state, fight.turn_state, who)
    _begin(fight, active, who, ATTACK, [])
    active.powered = True
    fight.advance_objective(objective, who)


def _strikes(
    position: Position, who: Character, weapon: str, targets: list[Character], order: Order
) -> list[QueuedAttack]:
    times = 1 if weapon == ATTACK else max(1, power_of(position.state, weapon).attacks)
    blows = [target for target in targets for _time in range(times)]
    strikes = [
        QueuedAttack(
            who.id,
            target.id,
            weapon,
            ranged=not position.geometry.is_adjacent(who.at, target.at),
            typed=order.typed_roll(index),
            modifier=order.get("modifier", 0),
        )
        for index, target in enumerate(blows)
    ]
    # The dice for Evade are typed after all those for the attacks.
    evaded = [s for s in strikes if s.ranged and "evade" in position.characters[s.target].abilities]
    order.check_rolls(len(strikes) + len(evaded))
    for index, strike in enumerate(evaded, len(strikes)):
        strike.typed_evade = order.typed_roll(index)
    return strikes


def _begin(
    fight: SkirmishContext,
    active: Activation,
    who: Character,
    weapon: str,
    strikes: list[QueuedAttack],
) -> None:
    active.attacks += 1
    active.halted = active.moved > 0
    if weapon != ATTACK:
        active.powered = True
        fight.pay_force_points(who, weapon)
    fight.turn_state.queue += strikes
