"""A game's history as one seat may know it, kept up without rereading every step."""

import hashlib
from collections.abc import Iterator
from itertools import islice

import msgspec
from msgspec.structs import replace

from hexwright_engine.model import records
from hexwright_engine.model.state import GM, State
from hexwright_engine.session import timeline
from hexwright_engine.session.answers import History, HistoryRow
from hexwright_engine.session.session import Session, Step
from hexwright_engine.session.step_text import StepText, describe_step


class HistoryLister:
    """Lists the latest steps, and keeps their sentences for the next call."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._texts: dict[Step, StepText] = {}
        self._texts_depend_on: tuple[object, ...] = ()

    def latest(self, view: State, count: int) -> History:
        """Return at most `count` rows. The GM's include steps that are undone."""
        rows = list(islice(self._rows_backwards(view, count // 2), count + 1))
        history = History(tuple(reversed(rows[:count])), has_earlier=len(rows) > count)
        if view.viewer != GM:
            return history
        session, turns = self._session, timeline.reachable_turns(self._session)
        return replace(
            history, head=session.head, step_count=len(session.steps), turns=(turns[0], turns[-1])
        )

    def _rows_backwards(self, view: State, max_undone: int) -> Iterator[HistoryRow]:
        session, is_gm = self._session, view.viewer == GM
        names = {unit.id: (unit.type, unit.values.get("name")) for unit in view.units.values()}
        depends_on = view.rules, view.sides, view.players, view.board.grid, names
        known = self._texts if depends_on == self._texts_depend_on else {}
        self._texts, self._texts_depend_on = {}, depends_on
        effective = set(session.effective_steps())
        end = min(len(session.steps), session.head + (max_undone if is_gm else 0))
        for index in reversed(range(end)):
            step, undone = session.steps[index], index >= session.head
            self._texts[step] = text = known.get(step) or describe_step(step, view)
            if text.title or text.lines:
                taken_back = not (undone or index in effective or step.back_to is not None)
                row = HistoryRow(text.title, tuple(text.lines), taken_back, text.order)
                if is_gm:
                    row = replace(row, index=index, undone=undone)
                yield row


class RevisionDigest:
    """Sums up all that a viewer knows in one number: their view, and the events that reached them.

    It is a digest and not a counter, so it is the same in every process, and tells nothing of how
    many steps were hidden.
    """

    def __init__(self, session: Session) -> None:
        self._session = session
        self._digests: list[tuple[Step, bytes]] = []
        """Each step read so far, with the digest of the viewer's events up to it."""
        self._player_sides: list[str] = []

    def revision(self, view: State) -> int:
        # A first order that the viewer does not know of has not begun the game for them.
        seen = records.to_records(replace(view, started=True))
        return int.from_bytes(_digest(self._events_digest(view), seen))

    def _events_digest(self, view: State) -> bytes:
        steps, head, digests = self._session.steps, self._session.head, self._digests
        if view.player_sides() != self._player_sides:  # What is public depends on them.
            self._player_sides = view.player_sides()
            digests.clear()
        del digests[head:]
        while digests and digests[-1][0] is not steps[len(digests) - 1]:
            digests.pop()
        digest = digests[-1][1] if digests else b""
        for step in steps[len(digests) : head]:
            for event in step.events:
                if event.is_visible_in(view):
                    digest = _digest(digest, (event.code, event.values))
            digests.append((step, digest))
        return digest


def _digest(before: bytes, value: object) -> bytes:
    # Six bytes, which a JavaScript number holds exactly.
    data = before + msgspec.json.encode(value, order="deterministic")
    return hashlib.blake2b(data, digest_size=6).digest()
