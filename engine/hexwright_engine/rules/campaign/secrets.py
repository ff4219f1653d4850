"""What a side does not learn: others' orders, troops on their way, and what a spy has heard."""

from msgspec.structs import replace

from hexwright_engine.model.state import State
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.turn_resolution import announced_attacks
from hexwright_engine.rules.campaign.turn_state import QueuedAction, TurnState


def make_view(state: State, view: State) -> State:
    """Add the viewer's turn state. It starts empty, so a new field is secret until listed."""
    full, side = TurnState.of(state), view.viewer
    listening = side in full.listening
    is_writing = listening or full.phase == "orders"
    visible = TurnState(
        # To all but a spy who is awaited, the wait looks like the GM's work on the turn.
        phase="resolving" if full.phase == "spying" and not listening else full.phase,
        done=full.done,
        orders={side: full.orders[side]} if is_writing and side in full.orders else {},
        sequence=full.sequence if full.phase == "resolving" else [],
        spies={side: full.spies[side]} if side in full.spies else {},
        listening=[side] if listening else [],
        added={side: full.added[side]} if listening and side in full.added else {},
        queue=_known_queue(state, full, side),
        battles=full.battles,
        bans=full.bans,
        cuts=full.cuts,
        troops=[troops for troops in full.troops if troops.side == side],
        scouted=full.scouted,
        neutral=full.neutral,
        standings=full.standings,
        winners=full.winners,
    )
    return replace(view, play=visible.to_stored())


def _known_queue(state: State, full: TurnState, side: str) -> list[QueuedAction]:
    """Return a side's own queued actions, and the others' announced attacks less dice and AP."""
    announced = announced_attacks(CampaignContext(state)) if full.battles else []
    known = []
    for action in full.queue:
        if action.order["side"] == side:
            known.append(action)
        elif action in announced:
            known.append(QueuedAction(action.order.with_args(roll=None, modifier=None), 0))
    return known
