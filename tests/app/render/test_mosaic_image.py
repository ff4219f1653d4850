"""Qt paints a mosaic as the engine does."""

import numpy as np

from hexwright.render.mosaic_image import paint_mosaic
from hexwright_engine.files import formats, images
from support.files.tiled_maps import hexes, layer, write

FLIPPED = 0x80000000


def test_overlapping_sheer_and_flipped_tiles_on_a_background(qapp, tmp_path):
    layers = layer([[1, 2, 3], [4, 0, 1]]), layer([[3 | FLIPPED, 0, 2], [1, 4, 0]], 'opacity="0.5"')
    kind = hexes("x", "odd") + ' backgroundcolor="#80ff4000"'
    (asset,) = formats.open_game(write(tmp_path, *layers, kind=kind)).assets.values()
    image, wanted = paint_mosaic(asset.data), images.stream(asset.data).numpy()
    pixels = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1, 4)
    assert abs(pixels[..., [2, 1, 0, 3]].astype(int) - wanted).max() <= 3
