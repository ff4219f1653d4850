"""Correcting a mistake several turns back: go back, put it right, and run the later steps again."""

import copy
import difflib
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from hexwright_engine.errors import HexwrightError, InvalidValue
from hexwright_engine.model import records
from hexwright_engine.model.decisions import Decision
from hexwright_engine.model.edit import Edit
from hexwright_engine.model.fields import with_cell_labels
from hexwright_engine.model.selection import Selection
from hexwright_engine.model.state import State, Unit
from hexwright_engine.ruleset import notation, registry
from hexwright_engine.ruleset.edits import selection_edits
from hexwright_engine.ruleset.names import turn_or_round, unit_name
from hexwright_engine.ruleset.views import values_of
from hexwright_engine.session import step_text
from hexwright_engine.session.session import Session, Step
from hexwright_engine.text import _, natural_sort_key

_DERIVED_SECTIONS = ("play", "standings", "contacts")
"""The parts of an edit's change that follow from the rest, and so are worked out afresh."""


class Correction(NamedTuple):
    """A correction, tried on a copy of the game."""

    session: Session
    """The corrected copy."""
    old: list[Step]
    """The steps that it takes back."""
    new: list[Step]
    """The steps that it takes in their place."""
    before: Session
    """The game itself, which is unchanged until `commit`."""
    skipped: list[Step]
    """The steps that were not run again. The first is the one that was refused."""
    refusal: HexwrightError | None

    def differences(self, viewer: str) -> list[str]:
        """Return lines to post: what no longer happened, what did instead, and how units differ."""
        was, now = self.before.view(viewer), self.session.view(viewer)
        old, new = _lines_with_turns(self.old, was), _lines_with_turns(self.new, now)
        before = turn_or_round(now, _("Turn {turn}, was: {line}"), _("Round {turn}, was: {line}"))
        after = turn_or_round(now, _("Turn {turn}, now: {line}"), _("Round {turn}, now: {line}"))
        lines = []
        opcodes = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        for tag, old_start, old_end, new_start, new_end in opcodes:
            if tag != "equal":
                gone, come = old[old_start:old_end], new[new_start:new_end]
                lines += [before.format(turn=turn, line=line) for turn, line in gone]
                lines += [after.format(turn=turn, line=line) for turn, line in come]
        for name in sorted(was.units.keys() & now.units.keys(), key=natural_sort_key):
            one, other = _unit_values(was, was.units[name]), _unit_values(now, now.units[name])
            changes = [
                _("{key} {new}, not {old}").format(key=key, new=other[key], old=one[key])
                for key in other
                if key in one and one[key] != other[key]
            ]
            if changes:
                lines.append(f"{unit_name(now, name)}: {'; '.join(changes)}.")
        return lines

    def commit(self) -> None:
        """Apply it to the game. The old steps stay in the history, ahead of the new ones."""
        kept, tried = self.before, self.session
        kept.steps, kept.head, kept.state = tried.steps, tried.head, tried.state
        kept.drawn_seed = tried.drawn_seed


class _OldStep(NamedTuple):
    """A step to be run again, with the pause in which it was taken, if any."""

    step: Step
    paused: Decision | None


def try_correction(
    session: Session, index: int, lines: Sequence[str], because: str = ""
) -> Correction:
    """Try these orders in place of the step at `index`; or after it, if that was an edit."""
    effective = session.effective_steps()
    if index not in effective:
        raise InvalidValue(_("That step has already been taken back."))
    old = [session.steps[each] for each in effective[effective.index(index) :]]
    later = _with_pauses(session.state_at(index + 1), old[1:])
    trial = copy.copy(session)
    trial.steps = session.done_steps
    kept_edit = old[0].order is None
    trial.take_back(index + kept_edit, because)
    first_new = trial.head

    orders = [(number, line) for number, line in enumerate(lines, 1) if notation.split(line)]
    for number, line in orders:
        trial.present = _to_be_asked(later, session) if number == orders[-1][0] else frozenset()
        try:
            trial.order(line, recorded=old[0].rolls)
        except HexwrightError as error:
            error.line = number
            raise
    refusal = None
    while later and refusal is None:
        try:
            _run_again(trial, later, session)
            later = later[1:]
        except HexwrightError as error:
            refusal = error
    skipped = [each.step for each in later]
    return Correction(trial, old[kept_edit:], trial.steps[first_new:], session, skipped, refusal)


def _paused_decision(state: State) -> Decision | None:
    decisions = registry.rules_of(state).decisions(state)
    return next((decision for decision in decisions if decision.pause), None)


def _with_pauses(state: State, steps: list[Step]) -> list[_OldStep]:
    old_steps = []
    for step in steps:
        old_steps.append(_OldStep(step, _paused_decision(state)))
        state = records.apply(state, [step.change])
    return old_steps


def _pauses_ahead(later: list[_OldStep]) -> list[Decision]:
    """Return the pauses that came before the game next waited for ordinary orders."""
    paused = takewhile(bool, (each.paused for each in later))
    return [decision for decision in paused if decision]


def _to_be_asked(later: list[_OldStep], session: Session) -> frozenset[str]:
    """Return whom the game stopped for here; with nothing more to run, those present now."""
    ahead = _pauses_ahead(later)
    asked = {decision.who for decision in ahead}
    if len(ahead) == len(later) and (waiting := _paused_decision(session.state)):
        asked.add(waiting.who)
    return frozenset(asked) if later else session.present | asked


def _run_again(trial: Session, later: list[_OldStep], session: Session) -> None:
    """Run the first of these steps again. An old answer goes to its own question, or to none."""
    step, paused = later[0]
    expected = [decision.pause for decision in _pauses_ahead(later)]
    trial.present = _to_be_asked(later, session)
    while (now := _paused_decision(trial.state)) and now.pause and now.pause not in expected:
        trial.order(now.pause.default_order)

    head = trial.head
    if step.is_note:
        trial.add_note(step.events[0])
    elif step.order is None:
        trial.edit(Edit(_merged(trial.state, step.change), step.events[0]))
    elif not _is_answer(trial, later[0]) or (now and paused and now.pause == paused.pause):
        trial.present = _to_be_asked(later[1:], session)
        # As a line, so that a unit or a hex that is no longer there is refused like any other.
        trial.order(step_text.step_title(step, trial.state), recorded=step.rolls)
    if step.reason and trial.head > head:
        trial.set_reason(head, step.reason)


def _is_answer(session: Session, old: _OldStep) -> bool:
    order, pause = old.step.order, old.paused and old.paused.pause
    return bool(
        order
        and pause
        and (order.verb in session.rules.gm_actions.answer_verbs or order == pause.default_order)
    )


def _merged(state: State, change: records.Change) -> State:
    """Return the state with an edit made again: only the values that it changed."""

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
        if section not in _DERIVED_SECTIONS
    }
    merged = records.apply(state, [again])
    gone = state.units.keys() - merged.units.keys()
    return selection_edits.delete(merged, Selection.of(*gone)).state if gone else merged


def _lines_with_turns(steps: list[Step], view: State) -> list[tuple[int, str]]:
    return [
        (step.turn, line) for step in steps for line in step_text.describe_step(step, view).lines
    ]


def _unit_values(view: State, unit: Unit) -> dict[str, str]:
    fields, grid = registry.kinds()[unit.kind].fields, view.board.grid
    values = with_cell_labels(values_of(view, unit), fields, grid)
    facts = {
        _(f.label).lower(): step_text.format_value(values[f.key]) for f in fields if f.key in values
    }
    return {_("in"): grid.name(unit.at), **facts}
