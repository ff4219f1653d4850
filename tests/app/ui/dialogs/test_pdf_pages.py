"""Making a map from a PDF's pages in the window."""

import pytest
from PySide6.QtCore import QPointF, Qt

from hexwright.ui.dialogs.new_map import NewMapDialog
from hexwright.ui.dialogs.pdf_pages.dialog import PdfPagesDialog
from support.files import other_maps


def test_pages_are_chosen_cropped_by_a_drag_and_joined(gm, qtbot, tmp_path):
    def choose(dialog):
        gm.type_in(dialog.pages, "9", enter=False)
        assert (dialog.go_on.isEnabled(), "no page 9" in dialog.message.text()) == (False, True)
        gm.type_in(dialog.pages, "2", enter=False)
        view = dialog.crop_view
        qtbot.waitUntil(lambda: view.page_rect().width() > view.page_rect().height())
        page = view.page_rect()
        inset = QPointF(1, 1) * page.width() / 10
        qtbot.mousePress(view, Qt.MouseButton.LeftButton, pos=(page.topLeft() + inset).toPoint())
        end = (page.bottomRight() - inset).toPoint()
        qtbot.mouseRelease(view, Qt.MouseButton.LeftButton, pos=end)
        assert dialog.page_layout().crop == pytest.approx((5, 5, 5, 5), abs=0.2)
        gm.type_in(dialog.pages, "2-5", enter=False)
        gm.push("Find the overlap", dialog)
        gm.expect(NewMapDialog, create)
        gm.push("Continue", dialog)

    def create(dialog):
        assert dialog.credit.text() == "Hill Games"
        gm.type_in(dialog.credit, "Hill Games, 1999")

    gm.expect_file(other_maps.tiled_pdf(tmp_path / "map.pdf"))
    gm.expect(PdfPagesDialog, choose)
    gm.keys("Ctrl+O")
    image = gm.state.board.image
    assert (image.width, image.height) == pytest.approx((827, 591), abs=8)
    assert image.credit == "Hill Games, 1999"
