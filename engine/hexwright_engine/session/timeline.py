"""A game's past as one viewer knew it at the time. Reading it never changes the game."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexwright_engine.errors import InvalidValue
from hexwright_engine.model import records
from hexwright_engine.model.display import Motion
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry
from hexwright_engine.ruleset.names import turn_begins_text
from hexwright_engine.ruleset.views import display_of, view_of
from hexwright_engine.session import battles, step_text
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _


class Moment(NamedTuple):
    """A moment at which the viewer saw or heard something new."""

    view: State
    """The view just afterwards. The step that ends a turn still bears that turn's number."""
    title: str
    lines: list[str]
    motions: list[Motion]
    battle: str = ""
    """The key of the battle whose result came in here."""

    @property
    def turn(self) -> int:
        return self.view.turn


def _states_and_steps(session: Session) -> Iterator[tuple[State, Step | None]]:
    """Yield the start of play, then each effective step with the state after it."""
    state = session.state_at(0)
    steps = [session.steps[index] for index in session.effective_steps()]
    steps = [step for step in steps if not step.is_note]
    # How the scenario was built is the GM's business, and no part of the game.
    built = 0
    while not state.started and built < len(steps) and steps[built].order is None:
        state = records.apply(state, [steps[built].change])
        built += 1
    steps = steps[built:]
    if steps and not state.started:
        # The opening is stored with the first order. Left there, it would mark a hidden one.
        opening = registry.rules_of(state).begin(replace(state, started=True))
        opening_events = tuple(opening.events)
        if steps[0].events[: len(opening_events)] != opening_events:
            opening_events = ()
        yield opening.state, replace(steps[0], events=opening_events, reason="")
        steps[0] = replace(steps[0], events=steps[0].events[len(opening_events) :])
    else:
        yield state, None
    for step in steps:
        state = records.apply(state, [step.change])
        yield state, step


def _appearance(view: State) -> tuple[object, ...]:
    return view.turn, view.title, view.board, view.owners, display_of(view)


def moments(
    session: Session, viewer: str, progress: Callable[[float], None] | None = None
) -> list[Moment]:
    """Return the start, and each step that the viewer saw or heard of. Others leave no trace."""
    history = _states_and_steps(session)
    state, opening = next(history)
    view = view_of(state, viewer)
    lines = step_text.describe_steps([opening] if opening else [], view)
    result, shown = [Moment(view, _("The start"), lines, [])], _appearance(view)
    for count, (state, step) in enumerate(history):
        assert step
        view = view_of(state, viewer)
        text, motions = step_text.describe_step(step, view), step_text.motions([step], view)
        drawn = _appearance(view)
        if text.title or text.lines or motions or drawn != shown:
            then, battle = replace(view, turn=step.turn), battles.resolved_battle_key(step)
            result.append(Moment(then, text.title, text.lines, motions, battle))
        shown = drawn
        if progress:
            progress(count / session.head)
    return result


def _check_turn(turn: int, first: int, last: int) -> None:
    if not first <= turn <= last:
        message = _("There is no turn {turn}. This game has turns {first} to {last}.")
        raise InvalidValue(message.format(turn=turn, first=first, last=last))


def steps_to_end(session: Session, turn: int) -> int:
    """Return how many steps had been taken as that turn ended."""
    _check_turn(turn, session.state_at(0).turn, session.state.turn)
    later = (index for index in session.effective_steps() if session.steps[index].turn > turn)
    return next(later, session.head)


def reachable_turns(session: Session) -> range:
    """Return the turns that undo and redo can reach, as the history stands at its end."""
    if not session.steps:
        return range(session.state.turn, session.state.turn + 1)
    last = session.steps[-1]
    latest = last.change.get("game", {}).get("turn", [last.turn])[-1]
    return range(min(session.steps[0].turn, latest), max(latest, session.state.turn) + 1)


def steps_to_start(session: Session, turn: int) -> int:
    """Return how many steps had been taken as that turn last began, counting undone ones too."""
    for index in reversed(range(len(session.steps))):
        step = session.steps[index]
        if step.turn < turn:
            return index + 1
    # The first turn begins with the first order, after the scenario was built.
    ordered = (index for index, step in enumerate(session.steps) if step.order)
    return next(ordered, len(session.steps))


def view_at_turn_end(session: Session, viewer: str, turn: int) -> State:
    """Return the view as that turn ended; or as it stands, if it is still being played."""
    state = session.state_at(steps_to_end(session, turn))
    return replace(view_of(state, viewer), turn=turn)


def moments_of_turn(session: Session, all_moments: list[Moment], turn: int) -> list[Moment]:
    """Return one turn's moments, after one that shows how things stood as it began."""
    _check_turn(turn, all_moments[0].turn, session.state.turn)
    earlier = [moment for moment in all_moments if moment.turn < turn]
    own = [moment for moment in all_moments if moment.turn == turn]
    if not earlier:
        return own
    title = turn_begins_text(earlier[-1].view, turn)
    return [Moment(replace(earlier[-1].view, turn=turn), title, [], []), *own]
