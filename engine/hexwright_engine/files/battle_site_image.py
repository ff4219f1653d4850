"""Makes a battle's site, with a picture enlarged from the campaign's image."""

import math
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from hexwright_engine import large_data
from hexwright_engine.board.board import Board, Image
from hexwright_engine.board.grid import Grid, Point
from hexwright_engine.files import images
from hexwright_engine.files.images import VipsImage
from hexwright_engine.model.assets import Asset
from hexwright_engine.ruleset.battle_site import Enlargement, enlarged_site
from hexwright_engine.ruleset.engagements import BattleSite, Engagement
from hexwright_engine.session.session import Session

_PixelMapping = Callable[[float, float], Point]
"""An affine function from a pixel of the battle's picture to a pixel of another."""
_WHITE = [255, 255, 255]
_MARGIN = 4
"""The number of pixels around a region that its interpolation reads."""


def make_site(
    campaign: Session, engagement: Engagement, grid: Grid
) -> tuple[BattleSite, dict[str, Asset]]:
    """Return a battle's site and the assets that it uses.

    Only the kind, columns and rows of `grid` count.
    """
    board = campaign.state.board
    zoom = Enlargement(board.grid, engagement.at, grid)
    site = enlarged_site(board, engagement.at, engagement.start, zoom)
    if (picture := _picture(board, campaign.assets, zoom)) is None:
        return site, {}
    asset = Asset("site.jpg", picture.jpegsave_buffer(Q=85, keep="none"))  # Or EXIF would turn it.
    credit = board.image.credit if board.image else ""
    image = Image(asset.key(), picture.width, picture.height, credit=credit)
    return replace(site, board=replace(site.board, image=image)), {image.asset: asset}


def _picture(board: Board, assets: Mapping[str, Asset], zoom: Enlargement) -> VipsImage | None:
    """Return the site's picture, or None if no image lies under the site."""
    if (image := board.image) is None:
        return None
    left, top, right, bottom = zoom.grid.bounds()
    pixels, to = zoom.grid.size, board.grid.to_image()
    size = round((right - left) * pixels), round((bottom - top) * pixels)

    def on_image(across: float, down: float) -> Point:
        x, y = zoom.campaign_point((left + across / pixels, top + down / pixels))
        return to.xx * x + to.yx * y + to.dx, (to.xy * x + to.yy * y + to.dy) / image.stretch

    def on_overlay(across: float, down: float) -> Point:
        assert image.overlay
        x, y = on_image(across, down)
        return x - image.overlay.left, y - image.overlay.top

    layers = [(image.asset, (image.width, image.height), on_image)]
    if over := image.overlay:
        layers.append((over.asset, (over.width, over.height), on_overlay))
    picture = None
    with images.reporting_damage():
        for key, whole, mapping in layers:
            if key in assets and (
                resampled := _resample_region(assets[key].data, whole, mapping, size)
            ):
                region, fill_colour = resampled
                under = fill_colour if picture is None else picture
                picture = region[:3] + (1 - region[3] / 255) * under
        if picture is None:
            return None
        return (picture + 0.5).cast("uchar").copy(interpretation="srgb").copy_memory()


def _resample_region(
    data: bytes, whole: tuple[int, int], upright: _PixelMapping, size: tuple[int, int]
) -> tuple[VipsImage, list[float]] | None:
    """Return the part of an image under the site and a colour for the rest, or None if none is.

    The part is premultiplied, and transparent beyond the image's edge.
    """
    orientation = images.orientation(data)
    shrink = 2 ** max(0, math.floor(math.log2(math.dist(upright(0, 0), upright(1, 0)))))
    source = images.stream(data, shrink)

    def stored(across: float, down: float) -> Point:
        x, y = upright(across, down)
        x, y = x / whole[0], y / whole[1]
        x = 1 - x if orientation in (2, 3, 6, 7) else x
        y = 1 - y if orientation in (3, 4, 7, 8) else y
        x, y = (y, x) if orientation >= 5 else (x, y)
        return x * source.width, y * source.height

    xs, ys = zip(*(stored(x, y) for x in (0, size[0]) for y in (0, size[1])), strict=True)
    left, top = (max(0, math.floor(min(each)) - _MARGIN) for each in (xs, ys))
    right = min(source.width, math.ceil(max(xs)) + _MARGIN)
    bottom = min(source.height, math.ceil(max(ys)) + _MARGIN)
    if right <= left or bottom <= top:
        return None
    cut = source.crop(left, top, right - left, bottom - top).copy_memory()
    large_data.release_memory(data)
    cut = cut if cut.bands == 4 else cut.bandjoin(255)
    *colour, alpha = (band.avg() for band in cut.bandsplit())
    fill_colour = [
        own + white * (1 - alpha / 255) for own, white in zip(colour, _WHITE, strict=True)
    ]

    # Pixels are counted from their centres on both sides.
    (x0, y0), (x1, y1), (x2, y2) = stored(0.5, 0.5), stored(1.5, 0.5), stored(0.5, 1.5)
    x, y = images.vips().Image.xyz(*size).bandsplit()
    across = x * (x1 - x0) + y * (x2 - x0) + (x0 - 0.5 - left + _MARGIN)
    down = x * (y1 - y0) + y * (y2 - y0) + (y0 - 0.5 - top + _MARGIN)
    framed = cut.embed(_MARGIN, _MARGIN, cut.width + 2 * _MARGIN, cut.height + 2 * _MARGIN)
    smooth = images.vips().Interpolate.new("bicubic")
    return framed.mapim(across.bandjoin(down), interpolate=smooth), fill_colour
