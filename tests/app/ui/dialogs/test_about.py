"""Help › About, and the files that macOS asks to have opened."""

import sys

from PySide6.QtGui import QFileOpenEvent

import hexwright_maps
from hexwright.ui.dialogs.about import AboutDialog
from hexwright.ui.window.macos_open_event import FileOpenEventFilter


def test_about_shows_the_licences_of_a_bundle(gm, tmp_path, monkeypatch):
    (tmp_path / "licences").mkdir()
    (tmp_path / "licences/GDAL.txt").write_text("<b>©</b> terms", encoding="utf-8")
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    read = []

    def browse(dialog):
        for row in range(dialog.parts.count()):
            dialog.parts.setCurrentRow(row)
            read.append(dialog.text.toPlainText())
        gm.push("Close", dialog)

    gm.expect(AboutDialog, browse)
    gm.pick("Help", "About Hexwright…")
    assert "The Hexwright contributors" in read[0]
    assert read[1:] == ["<b>©</b> terms"]


def test_a_file_from_the_finder_is_opened(gm, qapp, qtbot):
    requests = FileOpenEventFilter(gm.window, gm.window.files.open_path)
    qapp.installEventFilter(requests)
    try:
        with qtbot.waitSignal(gm.window.document.view_state.opened):
            qapp.sendEvent(qapp, QFileOpenEvent(str(hexwright_maps.scenarios()[0])))
    finally:
        qapp.removeEventFilter(requests)
    assert gm.window.document.view_state.view.units
