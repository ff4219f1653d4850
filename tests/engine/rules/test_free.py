"""Free play's counters."""

import pytest

from hexwright_engine.model.state import Unit
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.views import counter_of


@pytest.mark.parametrize(
    ("name", "face", "label"),
    [
        ("4-6-7", "4-6-7", ""),
        ("10-12-8", "10-12-8", "10-12-8"),
        ("C1000", "C1000", ""),
        ("Sir Kay", "SK", "Sir Kay"),
        ("Tanks", "Tan", "Tanks"),
        ("Guards 4-6-7", "Gua", "Guards 4-6-7"),
        ("10-12-8-14", "", "10-12-8-14"),
    ],
)
def test_a_counters_face_never_shows_part_of_a_number(name, face, label):
    unit = Unit("C1", "counter", (0, 0), values={"name": name})
    counter = counter_of(setup_edits.new_map("free"), unit)
    assert (counter.style.text, counter.label) == (face, label)
