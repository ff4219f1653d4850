"""One simulated game. It depends on the position, the seed and its number, and on nothing else."""

import hashlib

from msgspec import Struct
from msgspec.structs import replace

from hexwright_engine.errors import IllegalOrder
from hexwright_engine.model.results import Casualty
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.session import autoplay
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


class SimulatedGame(Struct, frozen=True):
    """How one game went. Its history is not kept, since `set_up` gives the same game again."""

    number: int
    """Its number in the batch, from 1."""
    winners: tuple[str, ...]
    """The sides that won. It is empty for a draw."""
    finished: bool
    """Whether it ended. If not, it was stopped after `autoplay.MAX_TURNS`, and is a draw."""
    turns: int
    """The turn in which it ended."""
    casualties: tuple[Casualty, ...]


def starting_state(session: Session) -> State:
    """Return the scenario as it stood before the first order, with the edits that built it."""
    if session.state.started:
        for index in session.effective_steps():
            if session.steps[index].order:
                return session.state_at(index)
    return session.state


def check_playable(position: State) -> None:
    """Raise IllegalOrder if bots cannot play on from this position."""
    autoplay.check_playable(position)
    if registry.rules_of(position).result(position):
        raise IllegalOrder(_("This game is over. Simulate it from the start instead."))


def set_up(position: State, seed: int, number: int) -> Session:
    """Return the game with this number, ready for `autoplay.play_out`."""
    # Hashed, so that two seeds share no games, and none foretells the real game's dice.
    digest = hashlib.blake2b(f"{seed} {number}".encode(), digest_size=6).digest()
    sides = tuple(replace(side, control="bot") for side in position.sides)
    return Session(replace(position, seed=int.from_bytes(digest), sides=sides, seating="gm"))


def play(position: State, seed: int, number: int) -> SimulatedGame:
    """Have bots play the game with this number to its end."""
    session = set_up(position, seed, number)
    events = [each for step in autoplay.play_out(session) for each in step.events]
    end, result = session.state, session.rules.result(session.state)
    assert session.rules.bots
    casualties = tuple(session.rules.bots.casualties(position, events, end))
    if result is None:
        return SimulatedGame(number, (), False, end.turn - 1, casualties)
    return SimulatedGame(number, result.winners, True, end.turn, casualties)
