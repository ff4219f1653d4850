"""Opens a module's images, which may be SVG drawings, and may have no extension."""

from hexwright_engine.files import image_decoding, images, limits
from hexwright_engine.files.conversion import picture
from hexwright_engine.files.images import VipsImage
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import valid_unicode

_SMALL_PIXELS = 1_000_000


def is_drawing(data: bytes) -> bool:
    """Return whether an image is an SVG drawing."""
    return not image_decoding.detect_format(data) and b"<svg" in data[:10_000]


def open_header(data: bytes) -> VipsImage:
    """Open an image at its natural size, to be read once from the top down."""
    if not is_drawing(data):
        return image_decoding.open_header(data, access="sequential")
    limits.check_file(len(data), limits.MAX_TEXT_BYTES)
    with images.reporting_damage():  # From bytes, the library can follow no link.
        image = images.vips().Image.svgload_buffer(data[:], unlimited=True)
    limits.check_pixels(image.width, image.height)
    limits.check_unstreamed_pixels(image.width, image.height)
    return image


def as_srgb(data: bytes) -> VipsImage:
    """Return an image as 8-bit RGB or RGBA. Like VASSAL, it ignores any EXIF orientation."""
    image = open_header(data)
    if not (image.format == "uchar" and image.interpretation == "srgb"):
        kind = image_decoding.detect_format(data)
        with images.reporting_damage():
            image = image_decoding.to_srgb(image, kind, lambda: open_header(data).copy_memory())
    return image


def small_pixels(image: VipsImage, width: int, height: int) -> bytes:
    """Return a small image's pixels, without the threads that would take longer than the work."""
    with images.reporting_damage():
        return bytes(images.vips().Region.new(image).fetch(0, 0, width, height))


def as_asset(name: str, data: bytes) -> Asset:
    """Return an image in a format that a game can store. Raise FileError if it is damaged."""
    image = open_header(data)
    if is_drawing(data):
        return named_asset(name, picture.encode(image))
    width, height = image.width, image.height
    if width * height <= _SMALL_PIXELS:
        small_pixels(image, width, height)
    else:
        with images.reporting_damage():
            image.avg()
    return named_asset(name, data)


def named_asset(name: str, data: bytes) -> Asset:
    """Return an asset whose name is safe for a file, and has the extension of its format."""
    kind = image_decoding.detect_format(data)
    stem = valid_unicode(name).rpartition("/")[2]
    stem = stem.rpartition(".")[0] or stem
    safe = "".join(letter if letter.isalnum() or letter in " -_" else "-" for letter in stem)
    return Asset(f"{safe[:60].strip() or 'picture'}.{kind}", data)
