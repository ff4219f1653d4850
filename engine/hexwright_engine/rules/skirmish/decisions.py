"""The decisions that a skirmish is waiting for, and who must make them."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM, Side, State
from hexwright_engine.rules.skirmish import deployment, turn
from hexwright_engine.rules.skirmish.disclosure import is_disclosed
from hexwright_engine.rules.skirmish.turn_state import (
    ACTIVATIONS_PER_TURN,
    QueuedAttack,
    ReactionQuestion,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.text import _


def phase(view: State) -> str:
    """Return a short text that says which part of the round this is."""
    turn_state = TurnState.of(view)
    if turn_state.winners is not None:
        return _("The skirmish is over")
    if deployment.pending_step(view, turn_state):
        return _("Deployment")
    if not turn_state.sequence:
        return _("Who starts?")
    text = _("{side}: activation {number} of {most}")
    waiting = turn.unactivated(view, turn_state, turn_state.side)
    most = max(1, min(ACTIVATIONS_PER_TURN, turn_state.used + len(waiting)))
    number = min(most, turn_state.used + (turn_state.active is None))
    return text.format(side=view.side_title(turn_state.side), number=number, most=most)


def decisions(view: State) -> list[Decision]:
    """Return the pending decision: a reaction, a deployment step, initiative or a side's turn."""
    turn_state = TurnState.of(view)
    if turn_state.winners is not None:
        return []
    if turn_state.question:
        return [_reaction_decision(view, turn_state, turn_state.question)]
    if step := deployment.pending_step(view, turn_state):
        return [_deployment_decision(view, step)]
    human_sides = [
        s.id for s in view.sides if s.control == "human" and s.id in turn.living_sides(view)
    ]
    if not turn_state.sequence and human_sides:
        roll = Choice(_("Roll for who starts"), make_order("initiative", side=human_sides[0]))
        return [
            Decision(
                human_sides[0],
                _("Roll for who starts; or, if that is settled, just begin."),
                (roll,),
            )
        ]
    side = view.side(turn_state.side)
    if side is None or side.control == "bot":
        return [
            Decision(
                GM,
                _("The game runs this side."),
                (Choice(_("Play on"), make_order("done", who=GM)),),
            )
        ]
    return [_turn_decision(view, turn_state, side)]


def _turn_decision(view: State, turn_state: TurnState, side: Side) -> Decision:
    """Return the decision of the side whose turn it is."""
    has_activations = turn_state.used < ACTIVATIONS_PER_TURN
    owed = turn.unactivated(view, turn_state, side.id) if has_activations else []
    if owed:
        prompt = _("Choose a character, then a lit square or a marked enemy.")
    elif turn_state.active:
        prompt = _("Go on with {unit}, or end the turn.")
        prompt = prompt.format(unit=unit_name(view, turn_state.active.unit))
    else:
        prompt = _("End the turn.")
    defer = [
        Choice(
            _("Let {side} start").format(side=view.side_title(other)),
            make_order("defer", side=side.id, first=other),
            Message(_("The side that wins the roll chooses who starts."), "S26"),
        )
        for other in (rivals(view, side.id) if turn_state.chooser == side.id else ())
    ]
    message = Message(_("Characters whose activation is not used just stand."), "S26")
    if owed:
        text = _("Not every activation has been used. End the turn anyway?")
        message = Message(text, "S26", "fatal")
    end = Choice(
        _("End the turn of {side}").format(side=side.title),
        make_order("done", who=side.id),
        message,
    )
    return Decision(side.id, prompt, (*defer, end), tuple(owed))


def rivals(view: State, side: str) -> list[str]:
    """Return the other sides that have a living character."""
    return [other for other in turn.living_sides(view) if other != side]


def _deployment_decision(view: State, step: deployment.DeploymentStep) -> Decision:
    done = make_order("done", who=step.side)
    if step.task == "defences":
        prompt = _("Move your defences to where you want them, and then build them. (S29)")
        return Decision(step.side, prompt, (Choice(_("Build the defences"), done),))
    choices = []
    for corner, label in deployment.CORNERS.items():
        try:
            deployed = deployment.with_side_in_corner(view, step.side, corner)
        except IllegalOrder:
            continue
        cells = frozenset(
            each.at for each in living_characters(deployed).values() if each.side == step.side
        )
        choices.append(
            Choice(_(label), make_order("corner", side=step.side, corner=corner), cells=cells)
        )
    prompt = _("Pick the corner to attack from. (S29)")
    return Decision(step.side, prompt, (*choices, Choice(_("Stay here"), done)))


def _reaction_decision(view: State, turn_state: TurnState, question: ReactionQuestion) -> Decision:
    attack = turn_state.queue[0]
    assert isinstance(attack, QueuedAttack)
    if question.ability == "draw-fire":
        prompt, label = _("{unit} aims at {target}. Draw its fire? (S13)"), _("{unit} draws it")
    elif not is_disclosed(view, attack.unit, attack.target):
        prompt, label = _("{unit} hits {target}. Make it roll again? (S15)"), _("{unit} alters it")
    else:
        prompt = _("{unit} hits {target} with a roll of {roll}. Make it roll again? (S15)")
        label = _("{unit} alters it")
    choices = [
        Choice(label.format(unit=unit_name(view, name)), make_order("react", unit=name))
        for name in question.units
    ]
    choices.append(Choice(_("Let it be"), make_order("pass", side=question.side)))
    prompt = prompt.format(
        unit=unit_name(view, attack.unit), target=unit_name(view, attack.target), roll=attack.roll
    )
    return Decision(question.side, prompt, tuple(choices), question=True)
