"""Works out how a printed map numbers its cells, from the labels of two or three of them."""

import re
from collections.abc import Iterator, Mapping
from itertools import product
from typing import Any, NamedTuple, get_args

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import (
    MAX_LABEL_NUMBER,
    Axis,
    Cell,
    LabelLetters,
    LabelPattern,
    letters_number,
    to_latin_upper,
)
from hexwright_engine.errors import InvalidValue
from hexwright_engine.text import _

_NUMBERING_CHOICES = {
    "label_order": ("column-row", "row-column"),
    "columns_run": ("right", "left"),
    "rows_run": ("down", "up"),
    "label_letters": get_args(LabelLetters),
}
_PATTERNS = get_args(LabelPattern)
_HALF = "([A-Z]{1,8}|[0-9]{1,6})"
_FORMS = (
    rf"{_HALF} ?([-./,: ]) ?{_HALF}",
    "([A-Z]{1,8})()([0-9]{1,6})",
    "([0-9]{1,6})()([A-Z]{1,8})",
    "([A-Z])()([A-Z])",
    *(f"([0-9]{{{n - 1},{n}}})()([0-9]{{{n}}})" for n in range(2, 6)),
)


class _Typed(NamedTuple):
    """A label as it was typed, before it is known which half is the column."""

    first: str
    separator: str
    second: str

    @property
    def halves(self) -> tuple[str, str]:
        return self.first, self.second


def _split(label: str) -> _Typed:
    for form in _FORMS:
        if match := re.fullmatch(form, to_latin_upper(label).replace("–", "-")):
            return _Typed(match[1], re.sub("[,: ]", ".", match[2]), match[3])
    raise InvalidValue(_("“{label}” is not a label like C4, 0304 or 3.04.").format(label=label))


def _written_like(grid: Grid, typed: list[_Typed]) -> Grid:
    """Return the grid with the style, separator and leading zeros that these labels show."""
    sample = typed[0]
    kinds = "".join("A" if half.isalpha() else "1" for half in sample.halves)
    lengths = [[len(each.halves[half]) for each in typed] for half in (0, 1)]
    widths = [
        min(lengths[half]) if any(re.match("0.", each.halves[half]) for each in typed) else 1
        for half in (0, 1)
    ]
    digits = 2
    if kinds == "11" and sample.separator:
        widths[1] = max(widths[1], min(2, *lengths[1]))  # Where there is 1.35, there is 1.09.
    elif kinds == "11":
        widths = list(map(min, lengths))
        if lengths[0] == lengths[1]:
            digits, widths = widths[0], [1, 1]
    written: dict[str, Any] = {
        "label_style": "0101" if kinds == "11" else kinds,
        "label_separator": sample.separator,
        "label_widths": (0, 0) if widths == [1, 1] else tuple(widths),
    }
    return replace(grid, **written, label_digits=digits)


def with_cell_numbers(grid: Grid, cell: Cell, column: int, row: int) -> Grid:
    """Return the grid renumbered so that a cell's column and row have these numbers. A is 1."""
    labels = grid.labels
    across, down = labels.counting.indices(cell)
    start = column - labels.columns.step * across, row - labels.rows.step * down
    return replace(grid, label_start=start)


def _numbered(grid: Grid, cell: Cell, typed: _Typed) -> Grid | None:
    """Return the grid renumbered so that a cell has this label, if its letters can be read."""
    labels, numbers = grid.labels, []
    halves = typed.halves[:: -1 if labels.row_first else 1]
    axes = labels.columns, labels.rows
    for axis, index, half in zip(axes, labels.counting.indices(cell), halves, strict=True):
        if (number := axis.read(half)) is None:
            return None
        # A half that is right already may have wrapped round, and is then no guide to the start.
        numbers.append(axis.number(index) if axis.index_of(number) == index else number)
    grid = with_cell_numbers(grid, cell, *numbers)
    return grid if max(map(abs, grid.label_start)) <= MAX_LABEL_NUMBER else None


def _check_size(label: str) -> None:
    """Raise InvalidValue if a label counts higher than any numbering can."""
    for half in _split(label).halves:
        number = (
            int(half)
            if half.isdigit()
            else letters_number(half, "BB") or letters_number(half, "AB")
        )
        if number is None or number > MAX_LABEL_NUMBER:
            message = _("“{label}” is too high: columns and rows count up to {most}.")
            raise InvalidValue(message.format(label=label, most=MAX_LABEL_NUMBER))


def with_cell_label(grid: Grid, cell: Cell, label: str) -> Grid:
    """Return the grid renumbered so that a cell has this label. Order and directions stay."""
    _check_size(label)
    typed = _split(label)
    if renumbered := _numbered(_written_like(grid, [typed]), cell, typed):
        return renumbered
    raise _no_numbering_error({cell: label})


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

    def unlikeliness(candidate: Grid) -> tuple[int, ...]:
        # Maps count from 0 or 1 in some corner, far more often than not.
        axes = candidate.labels.columns, candidate.labels.rows
        return (
            candidate.label_pattern not in ("plain", grid.label_pattern),
            any(axis.wraps for axis in axes),
            sum(axis.lowest not in (0, 1) for axis in axes),
            candidate.label_pattern != grid.label_pattern,
            _PATTERNS.index(candidate.label_pattern),
            sum(getattr(candidate, key) != getattr(grid, key) for key in _NUMBERING_CHOICES),
        )

    for label in printed.values():
        _check_size(label)
    best = min(_candidates(grid, printed), key=unlikeliness, default=None)
    if best is None:
        raise _no_numbering_error(printed)
    return best


def cell_to_check(grid: Grid, printed: Mapping[Cell, str]) -> Cell | None:
    """Return the cell whose label best tells apart the numberings that fit, if several do."""
    schemes = [candidate.labels for candidate in _candidates(grid, printed)]

    def spread(indices: range) -> list[int]:
        # In pairs, for the stagger, and away from the edges, where labels may be cut off.
        marks = len(indices) // 2, len(indices) // 6, max(len(indices) - 3, 0)
        return [index for mark in marks for index in indices[mark : mark + 2]]

    cells = filter(grid.__contains__, product(spread(grid.column_range), spread(grid.row_range)))
    variety = {cell: len({labels.name(cell) for labels in schemes}) for cell in cells}
    doubtful = [cell for cell in variety if variety[cell] > 1 and cell not in printed]
    return max(doubtful, key=variety.__getitem__, default=None)


def labels_that_hold(grid: Grid, printed: Mapping[Cell, str]) -> dict[Cell, str]:
    """Return those of the typed labels that the grid's numbering agrees with."""
    labels = grid.labels
    return {at: text for at, text in printed.items() if labels.parse("".join(_split(text))) == at}


def _candidates(grid: Grid, printed: Mapping[Cell, str]) -> Iterator[Grid]:
    """Yield the grid under each numbering that gives these cells these labels."""
    typed = {cell: _split(label) for cell, label in printed.items()}
    written = _written_like(grid, list(typed.values()))
    choices = {**_NUMBERING_CHOICES, "label_pattern": _PATTERNS if grid.is_hex else ("plain",)}
    for choice in product(*choices.values()):
        numbering: dict[str, Any] = dict(zip(choices, choice, strict=True))
        candidate = _numbered(replace(written, **numbering), *next(iter(typed.items())))
        if candidate and labels_that_hold(candidate, printed) == printed:
            yield candidate


def _no_numbering_error(printed: Mapping[Cell, str]) -> InvalidValue:
    message = _("No way of counting gives all of these labels: {labels}.")
    return InvalidValue(message.format(labels=", ".join(printed.values())))
