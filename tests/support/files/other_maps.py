"""PDF, MBTiles, KML and SVG files made up for tests."""

import sqlite3
import zipfile
from contextlib import closing

import numpy as np
from PySide6.QtCore import QMarginsF, QRectF, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter

from hexwright_engine.files import images

RED, GREEN, BLUE, YELLOW = (200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0)
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 20">{}</svg>'


def encoded(pixels, suffix=".png", **options):
    image = images.vips().Image.new_from_array(np.asarray(pixels, np.uint8), interpretation="srgb")
    return image.write_to_buffer(suffix, **options)


def plain(colour, side=16):
    return encoded(np.full((side, side, 3), colour))


def patchwork():
    """A map of 70 × 50 patches, each a millimetre wide in `tiled_pdf`."""
    return np.random.default_rng(1).integers(0, 200, (50, 70, 3), np.uint8)


def tiled_pdf(path):
    """A blank cover, then `patchwork` on 2 × 2 pages, in margins of 5 mm and overlapping by 10."""
    writer = QPdfWriter(str(path))
    writer.setAuthor("Hill Games")
    writer.setResolution(254)
    writer.setPageSize(QPageSize(QSizeF(142, 113), QPageSize.Unit.Point))  # 50 × 40 mm.
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for top, left in ((0, 0), (0, 30), (20, 0), (20, 30)):
            writer.newPage()
            part = patchwork()[top : top + 30, left : left + 40].repeat(10, 0).repeat(10, 1)
            painter.drawImage(QRectF(50, 50, 400, 300), QImage.fromData(encoded(part)))
    return path


def mbtiles(path, tiles, **metadata):
    """`tiles` has each tile's bytes by its zoom, column and row."""
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE metadata (name, value)")
        database.execute("CREATE TABLE tiles (zoom_level, tile_column, tile_row, tile_data)")
        database.executemany("INSERT INTO metadata VALUES (?, ?)", metadata.items())
        rows = [(*key, data) for key, data in tiles.items()]
        database.executemany("INSERT INTO tiles VALUES (?, ?, ?, ?)", rows)
    return path


def kml(body):
    head = '<?xml version="1.0" encoding="UTF-8"?>\n<kml xmlns="http://www.opengis.net/kml/2.2">'
    return f"{head}\n<Document>\n{body}\n</Document></kml>\n"


def overlay(link, west, south, east, north, rotation=0):
    sides = {"west": west, "south": south, "east": east, "north": north, "rotation": rotation}
    box = "".join(f"<{key}>{value}</{key}>" for key, value in sides.items())
    icon = f"<Icon><href>{link}</href></Icon>"
    return f"<GroundOverlay>{icon}<LatLonBox>{box}</LatLonBox></GroundOverlay>"


def kmz(path, text, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in {"doc.kml": text, **files}.items():
            archive.writestr(name, data)
    return path


PLACEMARKS = kml(
    """<Placemark><name>Ford</name><Point><coordinates>15.05, 45.05,0</coordinates></Point>
</Placemark><Folder><name>Rivers</name><Placemark><MultiGeometry><LineString><coordinates>
15.01,45.02 15.11,45.08</coordinates></LineString></MultiGeometry></Placemark></Folder>
<Placemark><ExtendedData><Data name="natural"><value>wood</value></Data></ExtendedData><Polygon>
<outerBoundaryIs><LinearRing><coordinates>15,45.01 15.04,45.01 15.04,45.05 15,45.05 15,45.01
</coordinates></LinearRing></outerBoundaryIs></Polygon></Placemark>"""
)
