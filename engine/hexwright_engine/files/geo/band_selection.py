"""Chooses which of a raster's bands are shown, and how."""

import re
from typing import Any, NamedTuple

_COLOURS = ("red", "green", "blue")


class BandSelection(NamedTuple):
    """The bands to show, and whether their contrast is stretched."""

    bands: tuple[int, ...]
    """The band numbers, from 1: red, green and blue, or one for grey."""
    stretched: bool


def band_roles(dataset: Any) -> list[str]:
    """Return GDAL's colour interpretation of each band, such as "red" or "palette"."""
    return [role.name for role in dataset.colorinterp]


def default_band_selection(dataset: Any) -> BandSelection:
    """Return the bands for natural colour, judging by the file's labels or its number of bands."""
    roles, count, bytewide = band_roles(dataset), dataset.count, dataset.dtypes[0] == "uint8"
    names = [(name or "").lower().strip() for name in dataset.descriptions]
    numbered = [re.sub(r"^(?:sr_)?b0?(\d+)$", r"b\1", name) for name in names]
    if count < 3:
        return BandSelection((1,), not bytewide and roles[0] != "palette")
    labelled = [(names, _COLOURS), (roles, _COLOURS)]
    if not bytewide:  # As Sentinel-2 and Landsat 8 number them.
        labelled.insert(1, (numbered, ("b4", "b3", "b2")))
    for labels, wanted in labelled:
        if set(wanted) <= set(labels):
            bands = tuple(labels.index(each) + 1 for each in wanted)
            return BandSelection(bands, not bytewide or count > 4)
    if count == 3 or (count == 4 and bytewide):
        return BandSelection((1, 2, 3), not bytewide or count == 4)
    if count < 7 or bytewide:
        return BandSelection((3, 2, 1), True)  # Satellites list their bands from blue upwards.
    # Newer satellites have a coastal band before blue.
    return BandSelection((5, 3, 2) if count == 8 else (4, 3, 2), True)
