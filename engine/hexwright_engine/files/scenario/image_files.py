"""Reads and writes the image files that lie beside a scenario."""

import itertools
import os
import re
from pathlib import Path

from hexwright_engine.board.board import (
    Image,
)
from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, images, input_files
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import _


class ImageFiles:
    """The images that one scenario names. Each that is read is added to `assets`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._picture_keys: dict[str, str] = {}
        self.assets: dict[str, Asset] = {}

    def read(self, node: Node) -> Image:
        """Return the image whose file a node names, or raise InvalidValue."""
        try:
            asset, image = images.read(disk.referenced_path(self._folder, node.value))
        except FileError as error:
            message = _("The image “{name}”: {cause}").format(name=node.value, cause=error.message)
            raise node.error(message) from None
        self.assets[image.asset] = asset
        return image

    def picture_key(self, node: Node) -> str:
        """Return the key of a counter's or a chart's picture. Each file is read only once."""
        if node.value not in self._picture_keys:
            self._picture_keys[node.value] = self.read(node).asset
        return self._picture_keys[node.value]


def save_beside(asset: Asset, scenario: Path) -> str:
    """Save an image, under its own name unless another file has that. Return the name used."""
    asset = images.to_standard_format(asset)
    stem = re.sub(r'[\\/:*?"<>|\x00-\x1f]', "_", Path(asset.name).stem).strip(". ") or "image"
    suffix = Path(asset.name).suffix
    if suffix.lower() not in images.SUFFIXES:
        suffix = f".{images.detect_format(asset.data)}"
    digest = asset.key()[:8]
    endings = itertools.chain(
        ["", f"-{digest}"], (f"-{digest}-{number}" for number in itertools.count(2))
    )
    for ending in endings:
        path = scenario.with_name(stem + ending + suffix)
        if not os.path.lexists(path):
            disk.write_bytes(path, asset.data)
            break
        if disk.has_contents(path, asset.data):
            break
    input_files.record(path)  # From now on, the scenario reads it.
    return path.name
