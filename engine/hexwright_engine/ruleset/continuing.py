"""Playing on after a game has been decided, under any rules."""

from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.decisions import Choice
from hexwright_engine.model.dice import Dice
from hexwright_engine.model.fields import Field
from hexwright_engine.model.messages import Message
from hexwright_engine.model.shared_events import Continued
from hexwright_engine.model.shared_orders import Continue
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.core import LAST_TURN_OPTION, Outcome, option_values
from hexwright_engine.ruleset.notation import BECAUSE, Form
from hexwright_engine.text import N_, _

FORM = Form(Continue.verb, "gm continue", "[turns {turns:number}]", BECAUSE)
_TURNS = Field("turns", N_("More turns"), default=10, low=1, high=999)


def _is_out_of_turns(state: State) -> bool:
    last: int = option_values(registry.rules_of(state), state).get(LAST_TURN_OPTION, 0)
    return 0 < last <= state.turn


def choices(view: State) -> list[Choice]:
    """Return the choice to play on, if the game is over."""
    if registry.rules_of(view).result(view) is None:
        return []
    if _is_out_of_turns(view):
        message = Message(
            _("The last turn has been played. The result so far stays in the history.")
        )
        return [Choice(_("Continue the game…"), Continue().to_order(), message, (_TURNS,))]
    message = Message(_("The result so far stays in the history."))
    return [Choice(_("Continue the game"), Continue().to_order(), message)]


def apply_order(state: State, order: Continue, dice: Dice, present: frozenset[str]) -> Outcome:
    """Set the result aside, and move the last turn if it is asked for or has been played."""
    rules, last_turn = registry.rules_of(state), None
    if rules.result(state) is None:
        raise IllegalOrder(_("The game is not over."))
    if order.turns is not None or _is_out_of_turns(state):
        last_turn = state.turn + (_TURNS.default if order.turns is None else order.turns)
        latest = max((int(f.high) for f in rules.options if f.key == LAST_TURN_OPTION), default=0)
        if not state.turn < last_turn <= latest:
            message = _("The last turn must come after this one, and be {latest} at most.")
            raise IllegalOrder(message.format(latest=latest))
        state = replace(state, options={**state.options, LAST_TURN_OPTION: last_turn})
    resumed = rules.resume(state, dice, present)
    return Outcome(
        resumed.state, [Continued(last_turn).to_event(state.everyone()), *resumed.events]
    )
