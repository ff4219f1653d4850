"""Paints a land model, layer by layer."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from hexwright.imagery.land_generator.canvas import Canvas
from hexwright.imagery.land_generator.elevation import SUMMIT, with_gullies
from hexwright.imagery.land_generator.farmland import paint_fields
from hexwright.imagery.land_generator.land_model import LandModel
from hexwright.imagery.land_generator.raster import Floats, Shape, blur, nodes, noise, ramp
from hexwright.imagery.land_generator.towns import lay_out_streets

_GULLIES = ((1, 3), (2, 1))
"""The gullies of each doubling of detail: elements to a step of the last lattice, and rounds."""
_SUNLIGHT = (0.48, 0.45, 0.39)
"""The share of red, green and blue light that is direct. The rest is sky, so shadows are blue."""
_SHADOW = (70, 66, 66)
_FOAM = (226, 236, 232)
_SHORE_RAGGEDNESS = 0.1
_DUNE_SPACING = 4.2
_ROAD, _STREET, _HOUSE = 0.34, 0.26, 0.42
"""The widths of roads, streets and houses."""


def paint(
    rng: np.random.Generator, model: LandModel, shape: Shape, progress: Callable[[float], None]
) -> NDArray[np.uint8]:
    """Return a picture of the land, as rows of 8-bit RGB."""
    painter = _Painter(rng, model, shape)
    layers = (
        painter.paint_soil,
        painter.paint_dunes,
        painter.paint_fields,
        painter.paint_beaches,
        painter.paint_forest,
        painter.paint_sunlight,
        painter.paint_towns,
        painter.paint_rivers,
        painter.paint_water,
        painter.paint_roads,
    )
    # Each layer has its own numbers, because how many some draw depends on the picture's size.
    for index, (layer, own) in enumerate(zip(layers, rng.spawn(len(layers)), strict=True)):
        progress(index / len(layers))
        layer(own)
    return painter.canvas.pixels()


def _towards_sun(height: Floats) -> Floats:
    """Return how steeply a surface faces north-west, where readers of maps expect the sun."""
    down, across = np.gradient(height)
    return np.asarray(0.66 * down + 0.75 * across)


class _Painter:
    """The canvas and the shared textures, with a method that paints each layer."""

    def __init__(self, rng: np.random.Generator, model: LandModel, shape: Shape) -> None:
        self.model, self.elevation, self.palette = (
            model,
            model.elevation,
            model.landscape.palette,
        )
        self.lattice = self.elevation.height.shape
        self.canvas = Canvas(shape, self.lattice)
        self.mottle = self.canvas.grain(rng, 3.5, 0.8)
        # The raw heights are too flat on one side of the shore and too steep on the other to
        # give a smooth line; this rises evenly through it, and is positive on land.
        shore = blur(np.tanh(self.elevation.height * 40), 0.9)
        self.shore = self.canvas.upscale(shore) + _SHORE_RAGGEDNESS * self.mottle

    def paint_soil(self, rng: np.random.Generator) -> None:
        elevation, palette, canvas = self.elevation, self.palette, self.canvas
        patches = noise(rng, self.lattice, 70, 0.75)
        ridge = np.tanh(4 * (elevation.height - blur(elevation.height, 2)))
        dryness = 0.45 * patches + 0.6 * ridge - 1.1 * self.model.damp + 0.2
        canvas.blend(palette.lush)
        canvas.blend(palette.dry, ramp(canvas.upscale(dryness) + 0.16 * self.mottle, -1.1, 1.1))
        if self.model.landscape.arid:
            canvas.blend(palette.crops[1], canvas.upscale(0.7 * ramp(self.model.damp, 0.2, 1)))
        canvas.blend(
            palette.upland, canvas.upscale(0.9 * ramp(elevation.highland + 0.1 * ridge, 0, 0.6))
        )
        altitude = canvas.upscale(elevation.height / SUMMIT + 0.03 * patches + 0.05 * ridge)
        altitude += 0.035 * self.mottle
        canvas.blend(palette.rock, ramp(altitude, 0.3, 0.6))
        canvas.blend(palette.summit, ramp(altitude, 0.68, 1.0))
        canvas.planes *= 1 + 0.016 * canvas.grain(rng, 1.2, 0.9)

    def paint_dunes(self, rng: np.random.Generator) -> None:
        if not self.model.landscape.arid:
            return
        canvas = self.canvas
        barren = ramp(self.model.damp, 0.3, 0) * ramp(self.model.farmed, 0.2, 0)
        level = ramp(blur(self.elevation.slope, 3), 0.28, 0.14)
        sandy = canvas.upscale(barren * level * ramp(noise(rng, self.lattice, 130), -1.2, 0))
        wind = np.exp(1j * rng.uniform(0.2, 1.4))
        crests = (nodes(self.lattice) / wind).real / _DUNE_SPACING
        crests += 0.5 * noise(rng, self.lattice, 60, 0.3)
        crests += 0.17 * noise(rng, self.lattice, 11, 0.25)
        # A long slope to windward, and a short one in the lee.
        phase = canvas.upscale(crests) % 1
        light = ramp(phase, 0, 0.7) - ramp(phase, 0.7, 0.72 + 0.15 / canvas.scale)
        light -= ramp(phase, 0.7, 0.74) * ramp(phase, 1, 0.74) * 1.3
        size = canvas.upscale(ramp(noise(rng, self.lattice, 12, 0.3), -1.5, 1))
        canvas.blend(self.palette.sand, 0.6 * sandy)
        canvas.planes *= 1 + 0.11 * (light - 0.2) * sandy * size

    def paint_fields(self, rng: np.random.Generator) -> None:
        paint_fields(rng, self.canvas, self.model)

    def paint_beaches(self, rng: np.random.Generator) -> None:
        gentle = ramp(blur(self.elevation.slope, 2), 0.2, 0.03)
        width = gentle * ramp(noise(rng, self.lattice, 45), -1.2, 0.8)
        sand = self.canvas.upscale(blur(self.elevation.height < 0, 1.3) * (0.35 + 1.5 * width))
        self.canvas.blend(self.palette.sand, 0.9 * ramp(sand + 0.02 * self.mottle, 0.1, 0.32))

    def paint_forest(self, rng: np.random.Generator) -> None:
        canvas = self.canvas
        crowns = canvas.grain(rng, 1.0, 0.45)
        wooded = canvas.upscale(self.model.wooded) + 0.16 * self.mottle + 0.13 * crowns
        trees = ramp(wooded, -0.09, 0.07)
        stands = canvas.upscale(noise(rng, self.lattice, 20, 0.8))
        canvas.blend(self.palette.forest, trees * np.clip(0.84 + 0.08 * stands, 0, 1))
        canopy = trees * (1 + 0.2 * crowns)
        canvas.planes *= 1 + 0.05 * canvas.scale * _towards_sun(canopy) + 0.03 * crowns * trees

    def paint_sunlight(self, rng: np.random.Generator) -> None:
        canvas = self.canvas
        height = np.maximum(self.elevation.height, 0)
        # Whole ranges are lit as well as their spurs, and valleys see less of the sky.
        broad = 0.35 * _towards_sun(blur(height, 2)) + 0.1 * (height - blur(height, 4))
        for scale, rounds in _GULLIES:
            if canvas.scale < 1.5 * scale:
                break
            height = with_gullies(rng, height, 1 / scale, rounds)
        scale = height.shape[0] // self.lattice[0]
        facing = canvas.upscale(_towards_sun(height) * scale) + canvas.upscale(broad)
        # Gentle slopes are exaggerated, or the lowlands would look flat.
        light = 0.72 * np.tanh(1.05 * facing) + 0.2 * np.tanh(8 * facing)
        light -= 0.3 * np.maximum(light, 0)
        for plane, share in zip(canvas.planes, _SUNLIGHT, strict=True):
            plane *= 1 + share * light

    def paint_roads(self, _rng: np.random.Generator) -> None:
        if not self.model.roads:
            return
        lines = np.concatenate([np.stack([road[:-1], road[1:]], 1) for road in self.model.roads])
        self.canvas.stroke(lines, 2 * _ROAD, _SHADOW, 0.16)
        self.canvas.stroke(lines, _ROAD, self.palette.road, 0.7)

    def paint_towns(self, rng: np.random.Generator) -> None:
        if not self.model.towns:
            return
        canvas, palette, built = self.canvas, self.palette, self.model.built
        canvas.blend(
            palette.paving, 0.9 * ramp(canvas.upscale(built) + 0.07 * self.mottle, 0.2, 0.6)
        )
        layouts = [lay_out_streets(rng, town, built) for town in self.model.towns]
        canvas.stroke(
            np.concatenate([layout.streets for layout in layouts]), _STREET, palette.road, 0.9
        )
        houses = rng.permutation(np.concatenate([layout.houses for layout in layouts]))
        canvas.stroke(houses + (0.13 + 0.13j), _HOUSE, _SHADOW, 0.6)
        for index, roof in enumerate(palette.roofs):
            canvas.stroke(houses[index :: len(palette.roofs)], _HOUSE, roof)

    def paint_rivers(self, _rng: np.random.Generator) -> None:
        rivers = self.model.rivers
        lines = np.stack([rivers.starts, rivers.ends], axis=1)
        self.canvas.stroke(lines, 1.3 * rivers.widths + 0.25, self.palette.forest, 0.35)
        self.canvas.stroke(lines, rivers.widths, self.palette.river)
        # Mouths pale into the shallows that they meet.
        estuary = ramp(blur(self.elevation.height < 0, 3), 0, 0.2)
        self.canvas.stroke(
            lines, rivers.widths, self.palette.shallows, self.canvas.upscale(estuary)
        )

    def paint_water(self, rng: np.random.Generator) -> None:
        canvas, palette = self.canvas, self.palette
        wet = self.elevation.height < 0
        offshore = ramp(blur(wet, 2.5), 0.4, 1) + ramp(blur(wet, 9), 0.3, 1)
        depth = 0.22 * offshore + 0.6 * np.tanh(-0.7 * np.minimum(self.elevation.height, 0))
        depth *= np.exp(0.12 * noise(rng, self.lattice, 60, 0.55))
        soft = 0.5 / canvas.scale
        cover = ramp(self.shore, soft, -soft).ravel()
        pixels = np.flatnonzero(cover)
        depth = (canvas.upscale(depth) + 0.008 * self.mottle).ravel()[pixels]
        stops = np.transpose([palette.shallows, palette.shelf, palette.deep])
        colours = np.stack([np.interp(depth, (0, 0.42, 1.05), stop) for stop in stops], axis=1)
        colours *= 1 + 0.009 * canvas.grain(rng, 1.4, 0.7).ravel()[pixels, None]
        canvas.blend_pixels(pixels, colours, cover[pixels])
        if not self.model.landscape.inland:
            exposed = canvas.upscale(ramp(blur(wet, 6), 0.3, 0.6))
            surf = ramp(self.shore, -0.45, -0.05) * exposed * ramp(self.mottle, -1.5, 1.5)
            canvas.blend_pixels(pixels, _FOAM, 0.6 * surf.ravel()[pixels] * cover[pixels])
