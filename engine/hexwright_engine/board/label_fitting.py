"""Works out how a printed map numbers its cells, from the labels of one or two of them."""

from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import MAX_LABEL_NUMBER, Axis, Cell, LabelParts, split_label
from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import _

_NUMBERING_CHOICES = {
    "label_order": ("column-row", "row-column"),
    "columns_run": ("right", "left"),
    "rows_run": ("down", "up"),
}


def with_cell_label(grid: Grid, cell: Cell, label: str) -> Grid:
    """Return the grid renumbered so that a cell has this label. Order and directions stay."""
    parts = _parse_label(label)
    column, row = parts.numbers[:: -1 if grid.label_order == "row-column" else 1]
    labels = grid.labels

    def start_of(axis: Axis, index: int, number: int) -> int:
        # A half that is right already may have wrapped round, and is then no guide to the start.
        is_correct = parts.style == labels.style and axis.index_of(number) == index
        return axis.start if is_correct else number - axis.step * index

    start = start_of(labels.columns, cell[0], column), start_of(labels.rows, cell[1], row)
    if max(map(abs, start)) > MAX_LABEL_NUMBER:
        message = _("“{label}” is too high: columns and rows count up to {most}.")
        raise InvalidValue(message.format(label=label, most=MAX_LABEL_NUMBER))
    digits = max(2, parts.digits)
    return replace(grid, label_style=parts.style, label_start=start, label_digits=digits)


def with_numbering(grid: Grid, **numbering: Any) -> Grid:
    """Return the grid with another label style, order or direction, and the same lowest numbers."""
    old, new = grid.labels, replace(grid, **numbering).labels

    def start(was: Axis, now: Axis) -> int:
        # No letter stands for 0.
        lowest = 1 if now.lettered and not was.lettered and was.lowest == 0 else was.lowest
        return now.start + lowest - now.lowest

    column, row = start(old.columns, new.columns), start(old.rows, new.rows)
    return replace(grid, **numbering, label_start=(column, row))


def fit_to_labels(grid: Grid, printed: Mapping[Cell, str]) -> Grid:
    """Return the grid with the likeliest numbering that gives these cells these labels."""

    def strangeness(candidate: Grid) -> tuple[bool, bool, int]:
        # Maps count from 0 or 1 in some corner, far more often than not.
        axes = candidate.labels.columns, candidate.labels.rows
        changes = sum(getattr(candidate, key) != getattr(grid, key) for key in _NUMBERING_CHOICES)
        return any(a.wraps for a in axes), any(a.lowest not in (0, 1) for a in axes), changes

    best = min(_candidates(grid, printed), key=strangeness, default=None)
    if best is None:
        message = _("No way of counting gives all of these labels: {labels}.")
        raise InvalidValue(message.format(labels=", ".join(printed.values())))
    return best


def _candidates(grid: Grid, printed: Mapping[Cell, str]) -> Iterator[Grid]:
    for label in printed.values():
        _parse_label(label)
    for choice in product(*_NUMBERING_CHOICES.values()):
        numbering: dict[str, Any] = dict(zip(_NUMBERING_CHOICES, choice, strict=True))
        candidate = with_cell_label(replace(grid, **numbering), *next(iter(printed.items())))
        if all(candidate.labels.parse(label) == cell for cell, label in printed.items()):
            yield candidate


def _parse_label(label: str) -> LabelParts:
    if parts := split_label(label):
        return parts
    raise InvalidValue(_("“{label}” is not a label like C4 or 0304.").format(label=label))
