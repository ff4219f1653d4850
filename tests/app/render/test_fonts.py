"""The map's fonts."""

import pytest
from PySide6.QtGui import QTextLayout

from hexwright.render import fonts


@pytest.mark.parametrize("bold", [False, True])
def test_symbols_are_drawn_with_no_font_of_the_systems(bold):
    layout = QTextLayout("→←★☆✓✗●▲", fonts.font(12, bold=bold))
    layout.beginLayout()
    layout.createLine()
    layout.endLayout()
    runs = layout.glyphRuns(0, 8)
    assert {run.rawFont().familyName() for run in runs} == {"Inter"}
    assert all(glyph for run in runs for glyph in run.glyphIndexes())
