"""Handing in: a side ends its orders as a whole, or player by player."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexwright_engine.model.decisions import Choice, Decision
from hexwright_engine.model.messages import Message
from hexwright_engine.model.shared_orders import HandIn
from hexwright_engine.model.state import GM, State
from hexwright_engine.text import _, join_sentences


def orders_decision(
    view: State,
    side: str,
    prompt: str,
    done: list[str],
    unordered_units: tuple[str, ...] = (),
    message: Message | None = None,
) -> Decision:
    """Return the decision of a side that is to give its orders and hand in."""
    listed = [player.name for player in view.players if player.side == side]
    players = tuple(name for name in listed if name not in done) if len(listed) > 1 else ()
    singly = (
        replace(hand_in_choice(view, name, message), menu=_("One player")) for name in players
    )
    return Decision(
        side, prompt, (*singly, hand_in_choice(view, side, message)), unordered_units, players
    )


def hand_in_choice(view: State, who: str, message: Message | None = None) -> Choice:
    """Return the choice with which a side or a player hands in."""
    label = _("Hand in for {side}").format(side=view.side_title(who))
    return Choice(label, HandIn(who).to_order(), message)


def choice_for_everyone(decisions: Sequence[Decision]) -> Choice | None:
    """Return the GM's choice that hands in for all at once, if several sides are to hand in."""
    choices = [each.choices[-1] for each in decisions] if len(decisions) > 1 else []
    if not choices or not all(HandIn.of(each.order) for each in choices):
        return None
    # It must ask whatever handing in side by side would ask.
    messages = (each.message for each in choices if each.message)
    text = join_sentences(*dict.fromkeys(each.text for each in messages if each.tone == "fatal"))
    warning = Message(text, tone="fatal") if text else None
    return Choice(_("Hand in for everyone"), HandIn(GM).to_order(), warning)


def has_handed_in(state: State, side: str, done: list[str]) -> bool:
    """Return whether a side has handed in, as a whole or by each of its players doing so."""
    players = [player.name for player in state.players if player.side == side]
    return side in done or (bool(players) and all(name in done for name in players))


def side_of(state: State, who: str) -> str:
    """Return the side of a player who hands in. A side's id, or the GM, stands for itself."""
    return next((player.side for player in state.players if player.name == who), who)
