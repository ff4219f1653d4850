"""Small PNGs that are decoded together look as each does alone."""

import zlib

import numpy as np
import pytest

from hexwright_engine.files import images, png_chunks
from hexwright_engine.files.vassal import small_pngs


def noise(height, width, bands):
    return np.random.default_rng(height).integers(0, 256, (height, width, bands), np.uint8)


def saved(pixels, **options):
    image = images.vips().Image.new_from_array(pixels, interpretation="srgb")
    return image.pngsave_buffer(**options)


def made(rows, extra=b""):
    """A PNG of 2 × 2 pixels, whose data is in two chunks."""
    packed = zlib.compress(rows)
    body = png_chunks.chunk(b"IDAT", packed[:5]) + png_chunks.chunk(b"IDAT", packed[5:])
    return png_chunks.header(2, 2) + extra + body + png_chunks.chunk(b"IEND")


@pytest.mark.parametrize("row_filter", range(5))
def test_each_image_is_as_it_is_alone(row_filter):
    files = {str(n): made(bytes([row_filter, *range(n, n + 6)] * 2)) for n in (9, 90, 200)}
    for shape in (7, 5, 3), (9, 5, 3), (8, 5, 4), (6, 11, 4):
        files[str(shape)] = saved(noise(*shape), filter=8 << row_filter)
    decoded = small_pngs.decode(files.items())
    for name, data in files.items():
        assert np.array_equal(decoded[name], images.vips().Image.pngload_buffer(data).numpy())


def test_unusual_and_damaged_files_are_left_to_the_ordinary_reader():
    pixels = noise(8, 2, 3)
    files = {
        "profile": saved(pixels, profile="p3"),
        "palette": saved(pixels, palette=True),
        "interlaced": saved(pixels, interlace=True),
        "deep": saved(pixels, bitdepth=16),
        "large": saved(noise(300, 2, 3)),
        "colour key": made(bytes(14), png_chunks.chunk(b"tRNS", bytes(6))),
        "cut off": saved(pixels)[:-30],
        "bad checksum": made(bytes(14))[:-20] + bytes(8) + png_chunks.chunk(b"IEND"),
        "too few rows": made(bytes(7)),
        "too many rows": made(bytes(7000)),
        "unknown filter": made(bytes([5] * 14)),
        "no image": b"GIF8",
        "good": made(bytes(14)),
    }
    assert list(small_pngs.decode(files.items())) == ["good"]
