"""What the skirmish waits for, and from whom."""

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM, State
from hexwright_engine.rules.skirmish import deployment, turn
from hexwright_engine.rules.skirmish.turn_state import (
    ACTIVATIONS_PER_TURN,
    QueuedAttack,
    ReactionQuestion,
    TurnState,
)
from hexwright_engine.rules.skirmish.unit_kinds import living_characters
from hexwright_engine.text import _


def phase(view: State) -> str:
    play = TurnState.of(view)
    if play.winners is not None:
        return _("The skirmish is over")
    if deployment.pending_step(view, play):
        return _("Deployment")
    if not play.sequence:
        return _("Who starts?")
    text = _("{side}: activation {number} of {most}")
    number = min(ACTIVATIONS_PER_TURN, play.used + (play.active is None))
    return text.format(side=view.side_title(play.side), number=number, most=ACTIVATIONS_PER_TURN)


def decisions(view: State) -> list[Decision]:
    play = TurnState.of(view)
    if play.winners is not None:
        return []
    if play.question:
        return [_asked(play, play.question)]
    if step := deployment.pending_step(view, play):
        return [_deploying(view, step)]
    people = [s.id for s in view.sides if s.control == "human" and s.id in turn.living_sides(view)]
    if not play.sequence and people:
        roll = Choice(_("Roll for who starts"), make_order("initiative", side=people[0]))
        return [
            Decision(
                people[0], _("Roll for who starts; or, if that is settled, just begin."), (roll,)
            )
        ]
    side = view.side(play.side)
    if side is None or side.control == "bot":
        return [
            Decision(
                GM,
                _("The game runs this side."),
                (Choice(_("Play on"), make_order("done", who=GM)),),
            )
        ]
    spent = turn.is_turn_spent(view, play)
    prompt = (
        _("End the turn.")
        if spent
        else _("Click a character, then a lit square or a marked enemy.")
    )
    remark = Message(_("Characters whose activation is not used just stand."), "S26")
    end = Choice(
        _("End the turn of {side}").format(side=side.title), make_order("done", who=side.id), remark
    )
    owed = turn.unactivated(view, play, side.id) if play.used < ACTIVATIONS_PER_TURN else []
    if play.active and not spent:
        owed = list(dict.fromkeys([play.active.unit, *owed]))
    return [Decision(side.id, prompt, (end,), tuple(owed))]


def _deploying(view: State, step: deployment.DeploymentStep) -> Decision:
    done = make_order("done", who=step.side)
    if step.task == "defences":
        prompt = _("Drag your defences to where you want them, and then build them. (S29)")
        return Decision(step.side, prompt, (Choice(_("Build the defences"), done),))
    choices = []
    for corner, label in deployment.CORNERS.items():
        try:
            there = deployment.with_side_in_corner(view, step.side, corner)
        except IllegalOrder:
            continue
        cells = frozenset(
            each.at for each in living_characters(there).values() if each.side == step.side
        )
        choices.append(
            Choice(_(label), make_order("corner", side=step.side, corner=corner), cells=cells)
        )
    prompt = _("Pick the corner to attack from. (S29)")
    return Decision(step.side, prompt, (*choices, Choice(_("Stay here"), done)))


def _asked(play: TurnState, question: ReactionQuestion) -> Decision:
    strike = play.queue[0]
    assert isinstance(strike, QueuedAttack)
    if question.ability == "draw-fire":
        prompt, label = _("{unit} aims at {target}. Draw its fire? (S13)"), _("{unit} draws it")
    else:
        prompt, label = (
            _("{unit} hits {target} with a roll of {roll}. Make it roll again? (S15)"),
            _("{unit} alters it"),
        )
    choices = [
        Choice(label.format(unit=name), make_order("react", unit=name)) for name in question.units
    ]
    choices.append(Choice(_("Let it be"), make_order("pass", side=question.side)))
    prompt = prompt.format(unit=strike.unit, target=strike.target, roll=strike.roll)
    return Decision(question.side, prompt, tuple(choices), question=True)
