"""Reads and writes the rows of a CSV file, in the many ways that spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, limits
from hexwright_engine.text import _

SUFFIXES = (".csv", ".tsv", ".txt")
SEPARATORS = ",;\t|"
TOTAL = re.compile(r"\b((sub)?totals?|sum|summe|gesamt|итого|всего)\b", re.IGNORECASE)
_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx and .ods start, and .xls.
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # Around a table that was copied from a chat.
# With any apostrophes before it, so that adding one can always be undone.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]")


class Row(NamedTuple):
    """A row of a CSV file."""

    line: int
    """The line of the file on which it starts."""
    number: int
    """Its number in a spreadsheet, where a cell of several lines is one row."""
    cells: list[str]


def read_text(path: Path, encoding: str | None = None) -> str:
    """Return the text of a CSV file, without any code fences. See `disk.decode_text`."""
    data = disk.read_bytes(path, max_bytes=limits.MAX_TEXT_BYTES)
    if data.startswith(_WORKBOOK_SIGNATURES):
        raise FileError(_("This is a workbook. Save its sheet as CSV, and read that.")).at(path)
    return _FENCE.sub("", unicodedata.normalize("NFC", disk.decode_text(data, path, encoding)))


def read_rows(text: str, separator: str, path: Path) -> Iterator[Row]:
    """Yield the rows that are not empty."""
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line, quotes_pair_up = 1, _quotes_pair_up(text, separator)
    try:
        for number, row in enumerate(reader, 1):
            if not quotes_pair_up and any("\n" in cell and separator in cell for cell in row):
                raise csv.Error  # The cell has swallowed the rows that follow it.
            if any(cells := [_unescape_formula(cell.strip()) for cell in row]):
                yield Row(line, number, cells)
            line = reader.line_num + 1
    except csv.Error as error:
        message = _("A quotation mark is opened and not closed.")
        if "field limit" in str(error):
            message = _(
                "A cell is over the limit of {most} characters, or its quotes are not closed."
            )
            message = message.format(most=csv.field_size_limit())
        raise FileError(message).at(path, line) from None


def _quotes_pair_up(text: str, separator: str) -> bool:
    try:
        list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def _unescape_formula(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def to_bytes(table: Iterable[Iterable[str | float]]) -> bytes:
    """Encode rows as a CSV file.

    Text that a spreadsheet would run as a formula gets an apostrophe, which `read_rows` removes.
    """
    out = io.StringIO()
    csv.writer(out).writerows(
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in table
    )
    return out.getvalue().encode("utf-8-sig")  # Without the mark, Excel assumes a code page.
