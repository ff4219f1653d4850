"""The map is open to all. Orders, troops on their way and what a spy has heard are not."""

from msgspec.structs import replace

from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.turn_state import TurnState


def make_view(state: State, view: State) -> State:
    """Built up from nothing, so that whatever is added to `Play` stays secret until listed here."""
    whole, side = TurnState.of(state), view.viewer
    listening = side in whole.listening
    play = TurnState(
        # To all but a spy who is awaited, the wait looks like the GM's work on the turn.
        phase="resolving" if whole.phase == "spying" and not listening else whole.phase,
        done=whole.done,
        orders={side: whole.orders[side]}
        if side in whole.orders and (listening or whole.phase == "orders")
        else {},
        sequence=whole.sequence if whole.phase == "resolving" else [],
        spies={side: whole.spies[side]} if side in whole.spies else {},
        listening=[side] if listening else [],
        added={side: whole.added[side]} if listening and side in whole.added else {},
        queue=[action for action in whole.queue if action.order["side"] == side],
        battles=whole.battles,
        bans=whole.bans,
        cuts=whole.cuts,
        troops=[troops for troops in whole.troops if troops.side == side],
        scouted=whole.scouted,
        neutral=whole.neutral,
        standings=whole.standings,
        winners=whole.winners,
    )
    return replace(view, play=play.to_stored())
