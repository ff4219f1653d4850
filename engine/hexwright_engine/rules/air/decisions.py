"""The decisions that the game is waiting for, and from whom."""

from msgspec.structs import replace

from hexwright_engine.model.decisions import Choice, Decision, Pause
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.orders import make_order
from hexwright_engine.model.state import GM, ROLES, Side, State
from hexwright_engine.rules.air import deployment, event_text, partial_results
from hexwright_engine.rules.air.combatants import Aircraft, active_combatant, active_combatants
from hexwright_engine.rules.air.gm_orders import MAX_DAMAGE
from hexwright_engine.rules.air.options import options_of
from hexwright_engine.rules.air.tables import figure_name
from hexwright_engine.rules.air.turn_state import (
    Question,
    TurnState,
    acting_group,
    awaited_sides,
    is_start_of_bots_only_turn,
    not_awaited,
)
from hexwright_engine.ruleset.gm_orders import REASON
from hexwright_engine.ruleset.handing_in import orders_decision
from hexwright_engine.ruleset.names import unit_names
from hexwright_engine.text import N_, _, join_sentences, natural_sort_key

_PHASES = {
    "movement": N_("{group}: movement"),
    "detection": N_("{group}: movement"),
    "attack": N_("{group}: attack"),
    "evasion": N_("{group}: evasion"),
    "end": N_("{group}: evasion"),
}
_JUDGEMENT_CALLS = {
    "strain": N_("{unit} has failed to force its speed (A10). What follows?"),
    "failed-figure": N_("{unit}'s figure has failed (A14). What follows?"),
    "figure": N_("{unit}'s figure, {figure}, has come off (A14). What is its effect?"),
    "near-miss": N_("{unit}'s bomb narrowly misses {target} (A24). How much damage?"),
    "rockets": N_("{unit}'s rockets hit {target} (A25). How much damage?"),
    "strafing": N_("{unit}'s gun hits {target} (A23). How much damage?"),
}
_ANSWERS = {
    "stall": N_("A stall"),
    "damage": N_("Airframe damage"),
    "straight": N_("It flies straight on"),
    "nothing": N_("Nothing more"),
}
AMOUNT_FIELD = Field("amount", N_("Added to the roll; more is harder"), default=2, low=-20, high=20)
HIDDEN_FIELD = Field("hidden", N_("Hidden from the players"), "bool", False)


def phase(view: State) -> str:
    """Return the name of the current phase."""
    turn_state = TurnState.of(view)
    if turn_state.winners is not None:
        return _("The battle is over")
    if deployment.sides_setting_up(view):
        return _("Setting up")
    text = _(_PHASES[turn_state.queue[0].phase]) if turn_state.queue else _("{group}: orders")
    group = acting_group(view, turn_state)
    sides = ", ".join(side.title for side in view.sides if side.role == group)
    return text.format(group=sides if options_of(view).rivals else _(ROLES[group]))


def decisions(view: State) -> list[Decision]:
    """Return what is awaited: an answer, setup, orders, or the GM's review of the bots."""
    turn_state = TurnState.of(view)
    if turn_state.winners is not None:
        return []
    if turn_state.question:
        return [_question_decision(view, turn_state.question)]
    if setting_up := deployment.decisions(view):
        return setting_up
    planes = [combatant for combatant in active_combatants(view) if isinstance(combatant, Aircraft)]
    run = Choice(_("Play on"), make_order("done", who=GM))
    key = f"{view.turn} {acting_group(view, turn_state)}"
    pause = None if is_start_of_bots_only_turn(view, turn_state) else Pause(key, run.order)
    prompt = _("The game runs this group. You can change its orders first.")
    review = Decision(GM, prompt, (run,), pause=pause)
    return [
        _orders_decision(view, turn_state, side, planes) for side in awaited_sides(view, turn_state)
    ] or [review]


def _orders_decision(
    view: State, turn_state: TurnState, side: Side, planes: list[Aircraft]
) -> Decision:
    def is_owed(plane: Aircraft) -> bool:
        player = view.player_of(view.units[plane.id])
        if plane.side != side.id or plane.stalled or (player and player.name in turn_state.done):
            return False
        return plane.id not in (
            turn_state.attacks if turn_state.dogfight_of(plane.id) else turn_state.moves
        )

    owed = tuple(sorted((plane.id for plane in planes if is_owed(plane)), key=natural_sort_key))
    prompt = _("Choose an aircraft to fly.") if owed else _("Choose attacks, then hand in.")
    message = Message(_("An aircraft with no order flies straight on."), "A6")
    decision = orders_decision(view, side.id, prompt, not_awaited(view, turn_state), owed, message)

    def with_warning(choice: Choice) -> Choice:
        who = choice.order["who"]
        own = [plane for plane in owed if who in (side.id, _player_name(view, plane))]
        text = _("No order yet for {units}.").format(units=unit_names(view, own))
        return replace(choice, message=Message(text, tone="fatal")) if own else choice

    return replace(decision, choices=tuple(map(with_warning, decision.choices)))


def _player_name(view: State, unit: str) -> str | None:
    player = view.player_of(view.units[unit])
    return player.name if player else None


def _question_decision(view: State, question: Question) -> Decision:
    facts = question.facts
    choices: list[Choice] = []
    prompt = ""
    if question.kind == "roll":
        prompt = _("Roll a d20. {attempt}").format(attempt=event_text.attempt_text(facts, view))
        die = Field("roll", N_("The die shows"), default=10, low=1, high=20)
        thrown = make_order("throw", side=question.who)
        choices = [
            Choice(_("Let the game roll"), thrown),
            Choice(_("Enter the roll…"), thrown, asks=(die,)),
        ]
    elif question.kind == "test":
        prompt = event_text.test_text(facts, view)
        other = "failure" if facts["passed"] else "success"
        label = _("Rule it a failure…") if facts["passed"] else _("Rule it a success…")
        modifier = make_order("gm-modifier", unit=facts["unit"], purpose=facts["purpose"])
        if not facts["fixed"] and active_combatant(view, facts["unit"]):
            choices.append(
                Choice(_("Modifier…"), modifier, asks=(AMOUNT_FIELD, HIDDEN_FIELD, REASON))
            )
        choices.append(Choice(label, make_order("gm-rule", answer=other), asks=(REASON,)))
        choices.append(Choice(_("Confirm"), make_order("gm-confirm")))
    elif question.kind == "call":
        prompt = _(_JUDGEMENT_CALLS[facts["matter"]]).format(
            **event_text.display_values(facts, view)
        )
        if facts.get("bombs", 1) > 1:
            prompt = join_sentences(_("Bomb {number} of {bombs}.").format(**facts), prompt)
        choices = _judgement_call_choices(facts["usual"], facts["choices"])
    if plane := partial_results.aircraft_in_question(view, TurnState.of(view)):
        hint = _("For a partial result, drag the aircraft to where it ends.")
        prompt = join_sentences(prompt, hint)
        choices.insert(0, partial_results.choice(view, plane))
    pause = Pause(f"{view.turn} {question.key}", make_order("gm-confirm"))
    unit = facts.get("unit", "")
    return Decision(question.who, prompt, tuple(choices), question=True, pause=pause, unit=unit)


def _judgement_call_choices(default: str | int, words: list[str]) -> list[Choice]:
    def label(word: str) -> str:
        return _(_ANSWERS[word]) if word in _ANSWERS else figure_name(word)

    if isinstance(default, int):
        amount = Field("answer", N_("Damage"), default=default, high=MAX_DAMAGE)
        other = Choice(_("Another amount…"), make_order("gm-rule"), asks=(amount, REASON))
        return [
            other,
            Choice(_("{amount} damage").format(amount=default), make_order("gm-confirm")),
        ]
    menu = _("As a figure") if len(words) > 2 else ""
    others = [
        Choice(label(w), make_order("gm-rule", answer=w), menu=menu) for w in words if w != default
    ]
    return [*others, Choice(label(default), make_order("gm-confirm"))]
