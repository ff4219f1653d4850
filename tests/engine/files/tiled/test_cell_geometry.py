"""The spacing of hexes whose sizes are odd, which differs between versions of Tiled."""

import pytest

from hexwright_engine.files.tiled import model
from hexwright_engine.files.tiled.cell_geometry import CellGeometry


@pytest.mark.parametrize(
    ("version", "step"), [("1.8.2", 48), ("1.10", 48), ("1.10.1", 49), ("", 49)]
)
def test_odd_sizes_are_rounded_down_only_for_early_versions(version, step):
    for axis, size, expected in (("x", (65, 56), (step, 56)), ("y", (56, 65), (56, step))):
        tiled = model.Map(
            "hexagonal", *size, tiledversion=version, hexsidelength=33, staggeraxis=axis
        )
        assert CellGeometry(tiled).grid(range(2), range(2), 0, 0).step == expected
