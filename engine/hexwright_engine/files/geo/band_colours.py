"""Converts a raster's bands to colours."""

from typing import Any

import numpy as np

from hexwright_engine.files.geo import gdal
from hexwright_engine.files.geo.band_selection import BandSelection, band_roles

_SAMPLE_SIDE = 700
_CLIPPED_PERCENT = 1.0
"""The percentage of pixels that a stretch makes black, and white."""
_MEDIAN_BRIGHTNESS = 0.45
"""The brightness that the median pixel should have."""


class BandColourer:
    """A converter of bands to colours. It measures the raster once, so that all strips match."""

    def __init__(self, dataset: Any, selection: BandSelection) -> None:
        self._dataset, self._bands = dataset, list(selection.bands)
        roles = band_roles(dataset)
        self._palette = None
        if roles[selection.bands[0] - 1] == "palette":
            entries = dataset.colormap(selection.bands[0])
            self._palette = np.array([entries[key] for key in sorted(entries)], np.uint8)
        self._white_is_zero = dataset.tags(ns="IMAGE_STRUCTURE").get("MINISWHITE") == "YES"
        shape = min(dataset.height, _SAMPLE_SIDE), min(dataset.width, _SAMPLE_SIDE)
        self._alpha = roles.index("alpha") + 1 if "alpha" in roles else None
        if self._alpha:
            # Infrared is often labelled as transparency by mistake.
            alpha = dataset.read(self._alpha, out_shape=shape)
            if np.isin(alpha, (0, alpha.max())).mean() < 0.5:
                self._alpha = None
        self._nodata = dataset.nodata
        sample = dataset.read(self._bands, out_shape=(len(self._bands), *shape))
        corners = sample[:, [0, 0, -1, -1], [0, -1, 0, -1]]
        if self._nodata is None and selection.stretched:
            # A scene's border is often filled with one of these, and not declared.
            common_fills = (-9999, -32768) if sample.dtype.kind == "f" else (0, -9999, -32768)
            fills = (fill for fill in common_fills if (corners == fill).all(0).sum() >= 2)
            self._nodata = next(fills, None)
        shown = self._visible_mask(sample, None)
        self._ranges = [self._range(band[shown], selection.stretched) for band in sample]
        self._gamma = self._choose_gamma(sample[:, shown]) if selection.stretched else 1.0

    def _choose_gamma(self, bands: Any) -> float:
        """Return a gamma to brighten the land, as clouds and roofs take the top of the range."""
        middles = [
            (float(np.median(values)) - low) / (high - low)
            for band, (low, high) in zip(bands, self._ranges, strict=True)
            if (values := band[self._is_data(band)]).size
        ]
        middle = np.clip(np.mean(middles or [_MEDIAN_BRIGHTNESS]), 0.01, _MEDIAN_BRIGHTNESS)
        return max(0.6, float(np.log(_MEDIAN_BRIGHTNESS) / np.log(middle)))

    def _is_data(self, values: Any) -> Any:
        finite = np.isfinite(values)
        return finite if self._nodata is None else finite & (values != self._nodata)

    def _range(self, values: Any, stretched: bool) -> tuple[float, float]:
        values = values[self._is_data(values)]
        if values.dtype == np.uint8 and not stretched:
            return 0, 255
        for clipped in (_CLIPPED_PERCENT if stretched else 0, 0) if values.size else ():
            low, high = np.percentile(values.astype(float), [clipped, 100 - clipped])
            if high > low:
                return float(low), float(high)
        return 0, max(255, 2 * float(values.max(initial=0)))

    def _visible_mask(self, values: Any, window: Any) -> Any:
        # Dark water can touch the no-data value in one band; a border does so in all.
        shown, dataset = self._is_data(values).any(0), self._dataset
        flags = [flag.name for flag in dataset.mask_flag_enums[self._bands[0] - 1]]
        if self._alpha:
            shown &= dataset.read(self._alpha, window=window, out_shape=shown.shape) > 0
        elif flags == ["per_dataset"]:
            shown &= dataset.read_masks(1, window=window, out_shape=shown.shape) > 0
        return shown

    def strip(self, top: float, bottom: float, shape: tuple[int, int]) -> Any:
        """Return these rows of the raster at this size, in red, green, blue and alpha."""
        library, dataset = gdal.rasterio(), self._dataset
        window = library.windows.Window(0, top, dataset.width, bottom - top)
        # Blending would invent colours in a palette, and smear a border that GDAL does not know.
        blend = self._palette is None and (dataset.nodata is not None or self._nodata is None)
        values = dataset.read(
            self._bands,
            window=window,
            out_shape=(len(self._bands), *shape),
            resampling=library.enums.Resampling["bilinear" if blend else "nearest"],
        )
        pixels = np.full((*shape, 4), 255, np.uint8)
        if self._palette is not None:
            pixels[:] = self._palette.take(values[0], axis=0, mode="clip")
        else:
            for index, (low, high) in enumerate(self._ranges):
                with np.errstate(all="ignore"):
                    fraction = ((values[index].astype(np.float32) - low) / (high - low)).clip(0, 1)
                fraction = 1 - fraction if self._white_is_zero else fraction
                channels = [index] if len(values) == 3 else [0, 1, 2]
                pixels[..., channels] = np.nan_to_num(fraction**self._gamma * 255 + 0.5)[..., None]
        pixels[~self._visible_mask(values, window)] = 0
        return pixels
