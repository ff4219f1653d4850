"""The lines of story that players send with their orders. Each is a note for the GM."""

from typing import NamedTuple

from hexwright_engine.errors import IllegalOrder, InvalidValue
from hexwright_engine.model.events import make_event
from hexwright_engine.model.shared_events import Edited
from hexwright_engine.model.state import PUBLIC
from hexwright_engine.session.seats import Seat
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _

MAX_LENGTH = 1000


class Story(NamedTuple):
    """What one seat wrote in one turn."""

    turn: int
    seat: Seat
    text: str


def add_story(session: Session, seat: Seat, text: str) -> Step:
    """Keep a seat's story for this turn, in place of its earlier one. No text withdraws it."""
    if seat.viewer == PUBLIC:
        raise IllegalOrder(_("Those who only watch cannot send a story."))
    if len(text) > MAX_LENGTH:
        raise InvalidValue(_("A story has at most {most} letters.").format(most=MAX_LENGTH))
    name = seat.player or session.state.side_title(seat.viewer)
    return session.add_note(
        make_event(Edited.code, what="story", name=name, seat=seat, text=text.strip())
    )


def is_story(step: Step) -> bool:
    """Return whether the step is a note that holds a seat's story."""
    return step.is_note and any(each.values.get("what") == "story" for each in step.events[:1])


def stories(session: Session, turn: int, until: int | None = None) -> list[Story]:
    """Return each seat's latest story of a turn, or of each turn from that one to `until`."""
    latest: dict[tuple[int, Seat], str] = {}
    for index in reversed(session.effective_steps()):
        step = session.steps[index]
        if step.turn < turn:
            break
        if step.turn <= (until or turn) and is_story(step):
            latest.setdefault((step.turn, Seat(*step.events[0]["seat"])), step.events[0]["text"])
    return [Story(*key, text) for key, text in reversed(latest.items()) if text]
