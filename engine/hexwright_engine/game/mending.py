"""Mending a mistake several turns back: go back, put it right, and run the later steps again."""

import copy
import difflib
from collections.abc import Sequence
from typing import Any, NamedTuple

from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.game import notation, records, registry, report
from hexwright_engine.game.edits import Edit, pieces
from hexwright_engine.game.edits.pieces import Selection
from hexwright_engine.game.fields import with_labels
from hexwright_engine.game.session import Session, Step
from hexwright_engine.game.state import GM, State, Unit
from hexwright_engine.game.views import values_of
from hexwright_engine.text import _, natural

_BY_THE_RULES = ("play", "contacts", "trails")
"""Parts of an edit's change that follow from the rest, and so are worked out afresh."""


class Mending(NamedTuple):
    """A correction, tried on a copy of the game."""

    session: Session
    old: list[Step]
    new: list[Step]
    before: Session
    left: list[Step]
    """The steps that were not run again. The first is the one that was refused."""
    refusal: HexwrightError | None

    def differences(self, viewer: str) -> list[str]:
        """For posting: what no longer happened, what did instead, and how units now differ."""
        was, now = self.before.view(viewer), self.session.view(viewer)
        old, new = _dated(self.old, was), _dated(self.new, now)
        lines = []
        for tag, *ends in difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if tag != "equal":
                gone, come = old[ends[0] : ends[1]], new[ends[2] : ends[3]]
                lines += [_("Turn {turn}, was: {line}").format(turn=t, line=x) for t, x in gone]
                lines += [_("Turn {turn}, now: {line}").format(turn=t, line=x) for t, x in come]
        for name in sorted(was.units.keys() & now.units.keys(), key=natural):
            one, other = _facts(was, was.units[name]), _facts(now, now.units[name])
            changes = [
                _("{key} {new}, not {old}").format(key=key, new=other[key], old=one[key])
                for key in other
                if key in one and one[key] != other[key]
            ]
            if changes:
                lines.append(f"{name}: {'; '.join(changes)}.")
        return lines

    def keep(self) -> None:
        """Make it so. The old steps stay in the history, ahead of the new ones."""
        kept, tried = self.before, self.session
        kept.steps, kept.head, kept.state = tried.steps, tried.head, tried.state
        kept.drawn_seed = tried.drawn_seed


def try_mending(session: Session, place: int, lines: Sequence[str], because: str = "") -> Mending:
    """Put these orders in the stead of `session.steps[place]`; after it, if that was an edit."""
    standing = session.standing()
    if place not in standing:
        raise InvalidValue(_("That step has already been taken back."))
    old = [session.steps[each] for each in standing[standing.index(place) :]]
    trial = copy.copy(session)
    trial.steps = session.done
    kept_edit = old[0].order is None
    trial.take_back(place + kept_edit, because)
    first_new, later = trial.head, old[1:]

    orders = [(number, line) for number, line in enumerate(lines, 1) if notation.split(line)]
    for number, line in orders:
        trial.present = _answerer(trial, later if number == orders[-1][0] else [])
        try:
            trial.order(line, recorded=old[0].rolls)
        except HexwrightError as error:
            error.line = number
            raise
    refusal = None
    while later and refusal is None:
        try:
            _again(trial, later[0], later[1:], session.present)
            later = later[1:]
        except HexwrightError as error:
            refusal = error
    return Mending(trial, old[kept_edit:], trial.steps[first_new:], session, later, refusal)


def _is_answer(session: Session, step: Step) -> bool:
    return step.order is not None and step.order.verb in session.rules.answers


def _answerer(session: Session, later: list[Step]) -> frozenset[str]:
    """Stop to ask only where the game was stopped before, and only those who answered then."""
    for step in later:
        if _is_answer(session, step):
            return frozenset([step.side])
        if step.order and step.order.verb == "done":
            return frozenset([GM] if step.side == GM else [])
    return frozenset()


def _again(trial: Session, step: Step, later: list[Step], present: frozenset[str]) -> None:
    if step.order is None:
        trial.edit(Edit(_merged(trial.state, step.change), step.events[0]))
        return
    asked = any(decision.question for decision in trial.rules.decisions(trial.state))
    if _is_answer(trial, step) and not asked:
        return  # What it ruled on no longer happens.
    trial.present = _answerer(trial, later) if later else present
    # As a line, so that a unit or a hex that is no longer there is refused like any other.
    trial.order(report.title(step, trial.state), recorded=step.rolls)


def _merged(state: State, change: records.Change) -> State:
    """An edit made again: only the values that it changed, on units as they now stand."""

    def merge(old: Any, new: Any, now: Any) -> Any:
        if not all(isinstance(each, dict) for each in (old, new, now)):
            return now if old == new else new
        merged = {key: merge(old.get(key), new.get(key), now.get(key)) for key in {**now, **new}}
        return {key: value for key, value in merged.items() if value is not None}

    current = records.to_records(state)
    again = {
        section: {
            key: [None, merge(old, new, current[section].get(key))]
            for key, (old, new) in entries.items()
        }
        for section, entries in change.items()
        if section not in _BY_THE_RULES
    }
    merged = records.apply(state, [again])
    gone = state.units.keys() - merged.units.keys()
    return pieces.delete(merged, Selection.of(*gone)).state if gone else merged


def _dated(steps: list[Step], view: State) -> list[tuple[int, str]]:
    return [(step.turn, line) for step in steps for line in report.entry(step, view).lines]


def _facts(view: State, unit: Unit) -> dict[str, str]:
    fields, grid = registry.kinds()[unit.kind].fields, view.board.grid
    values = with_labels(values_of(view, unit), fields, grid)
    facts = {_(f.label).lower(): report.written(values[f.key]) for f in fields if f.key in values}
    return {_("in"): grid.name(unit.at), **facts}
