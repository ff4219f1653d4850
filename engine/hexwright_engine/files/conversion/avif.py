"""Converts an AVIF image."""

from hexwright_engine.files import image_decoding, images, limits
from hexwright_engine.files.conversion.picture import ConvertedPicture, clean_credit, encode


def convert(data: bytes) -> ConvertedPicture:
    """Return an AVIF file's main image."""
    with images.reporting_damage():
        image = images.vips().Image.heifload_buffer(data, fail_on="truncated")
        limits.check_pixels(image.width, image.height)
        limits.check_unstreamed_pixels(image.width, image.height)
        pixels = image_decoding.to_upright_rgba(image, "avif")
    return ConvertedPicture(encode(pixels), clean_credit(image_decoding.copyright_of(image)))
