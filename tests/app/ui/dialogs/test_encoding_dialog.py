"""Opening a scenario that is not in UTF-8."""

import pytest

from hexwright.ui.dialogs.encoding_dialog import EncodingDialog
from hexwright_engine.files import formats
from support.window.encodings import expect_encoding

SCENARIO = """format = 1
rules = "free"
title = "The long way round to Győr"
grid = { kind = "square", columns = 4, rows = 4 }
"""


@pytest.mark.parametrize("encoding", ["Windows-1250", "UTF-16-LE"])
def test_a_scenario_opens_in_the_chosen_encoding_and_is_saved_in_utf8(gm, tmp_path, encoding):
    (file := tmp_path / "war.toml").write_text(SCENARIO, encoding)
    gm.expect_file(file)
    shown = expect_encoding(gm, encoding)
    gm.keys("Ctrl+O")
    assert "Győr" in shown[0]
    assert gm.state.title == "The long way round to Győr"
    assert gm.window.files.save()
    assert formats.open_game(file).state.title == gm.state.title


def test_the_samples_are_the_words_that_differ_and_cancelling_opens_nothing(gm, tmp_path):
    (file := tmp_path / "war.toml").write_text(SCENARIO, "cp1250")
    samples = {}

    def look(dialog):
        rows = map(dialog.choices.topLevelItem, range(dialog.choices.topLevelItemCount()))
        samples.update({row.text(0): row.text(2) for row in rows})
        gm.push("Cancel", dialog)

    gm.expect(EncodingDialog, look)
    gm.window.files.open_path(file)
    assert (samples["Windows-1250"], samples["Windows-1252"]) == ("Győr", "Gyõr")
    assert "UTF-16-LE" not in samples
    assert not gm.view_state.is_open


def test_a_scenario_that_is_text_in_no_encoding_is_refused(gm, tmp_path):
    (file := tmp_path / "war.toml").write_bytes(SCENARIO.encode() + bytes(100))
    said = gm.expect_message()
    gm.window.files.open_path(file)
    assert "not a text file" in said[0]
