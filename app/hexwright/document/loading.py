"""A game or a map's image with its pictures decoded, so that the window can show it at once."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hexwright.imagery import map_files
from hexwright.render.image_cache import ImageCache
from hexwright_engine.board.board import Image
from hexwright_engine.files import images
from hexwright_engine.files.conversion.page_layout import PageLayout
from hexwright_engine.model.assets import Asset
from hexwright_engine.session.session import Session

if TYPE_CHECKING:
    from hexwright_engine.files.geo.geo_raster import GeoRaster


class LoadedGame(NamedTuple):
    """A session, and the cache that holds its decoded images."""

    session: Session
    image_cache: ImageCache


def decode_images(session: Session) -> LoadedGame:
    """Return the session with its images ready to draw.

    That can take seconds, so call it off the window's thread.
    """
    image_cache = ImageCache(session.assets)
    if session.state.board.image:
        image_cache.levels(session.state.board.image.asset)
        if overlay := session.state.board.image.overlay:
            image_cache.levels(overlay.asset)
    return LoadedGame(session, image_cache)


class MapImage(NamedTuple):
    """A decoded image from which a map can be made."""

    asset: Asset
    image: Image
    image_cache: ImageCache
    grid_colour: str
    raster: "GeoRaster | None" = None
    """The raster that it was drawn from, if it is of a real place."""
    remarks: tuple[str, ...] = ()

    @staticmethod
    def read(path: Path, pages: PageLayout | None = None) -> "MapImage":
        """Read an image file or a PDF's pages, with any georeference and credit."""
        asset, image, raster, remarks = map_files.read(path, pages)
        return MapImage.from_asset(asset, image)._replace(raster=raster, remarks=tuple(remarks))

    @staticmethod
    def from_asset(asset: Asset, image: Image | None = None) -> "MapImage":
        image = image or images.measure(asset)
        image_cache = ImageCache({image.asset: asset})
        image_cache.levels(image.asset)
        return MapImage(asset, image, image_cache, images.grid_colour(asset.data))
