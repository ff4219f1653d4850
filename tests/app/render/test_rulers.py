"""The rulers beside the map."""

from unittest.mock import Mock

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from hexwright.render import rulers
from hexwright.render.grid_to_pixels import CoordinateFrame
from hexwright_engine.board.board import Board
from hexwright_engine.board.grid import Grid


@pytest.mark.parametrize("row", [2, 3])
def test_marking_a_cell_of_a_staggered_row_changes_no_number(qapp, row):
    grid = Grid("hex-pointy", 8, 6, label_style="0101", label_pattern="offset").with_cell_size(60)

    def numbers(current):
        painter, frame = Mock(), CoordinateFrame(Board(grid))
        strip = QRectF(0, 0, 500, 20)
        rulers.draw_ruler(painter, frame, strip, 11, QColor(), across=True, current=current)
        return [call.args[2] for call in painter.drawText.call_args_list], painter.fillRect.called

    assert numbers(((4, row), QColor("blue"))) == (numbers(None)[0], True)
