"""Reads a Tiled map's files. A reference is followed only to a regular file of the right kind."""

import base64
from pathlib import Path

from msgspec import Struct

from hexwright_engine.errors import FileError
from hexwright_engine.files import disk, images, limits, map_import
from hexwright_engine.files.map_import import Model
from hexwright_engine.files.tiled import model, tmx
from hexwright_engine.model.assets import Asset
from hexwright_engine.text import _, valid_unicode

_SUFFIXES: dict[type, tuple[str, ...]] = {
    model.Tileset: (".tsx", ".tsj", ".json", ".xml"),
    model.Template: (".tx", ".tj", ".json", ".xml"),
}


class _Kind(Struct):
    type: object = None
    orientation: object = None


def parse(data: bytes, path: Path, model_type: type[Model]) -> Model:
    """Parse a map, tileset or template from XML or JSON."""
    try:
        limits.check_file(len(data), limits.MAX_TEXT_BYTES)
    except FileError as error:
        raise error.at(path) from None
    is_xml = data.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    if is_xml:
        return tmx.parse(data, path, model_type)
    kind = map_import.parse_json(data, path, _Kind)
    if model_type is model.Map and not kind.orientation:
        message = _("This is not a Tiled map.")
        if kind.type == "tileset":
            message = _("This is a tileset. Open a map that uses it.")
        raise FileError(message).at(path)
    return map_import.parse_json(data, path, model_type)


def read_referenced(
    name: str, holder: Path, line: int | None, model_type: type[Model]
) -> tuple[Model, Path]:
    """Return the tileset or template that the file `holder` names, and its path."""
    path = _find(name, holder, line)
    try:
        if path.suffix.lower() not in _SUFFIXES[model_type]:
            raise FileError(_("This is not a Tiled tileset or template."))
        limits.check_file(path.stat().st_size, limits.MAX_TEXT_BYTES)
        data = disk.read_bytes(path)
    except FileError as error:
        raise _reference_error(name, error.message).at(holder, line) from None
    return parse(data, path, model_type), path


def _reference_error(name: str, cause: str) -> FileError:
    return FileError(_("It needs “{name}”: {cause}").format(name=name, cause=cause))


def _find(name: str, holder: Path, line: int | None) -> Path:
    plain = name.replace("\\", "/")
    try:
        named = disk.referenced_path(holder.parent, plain)
    except FileError as error:
        raise _reference_error(name, error.message).at(holder, line) from None
    # A map that has been sent on often has its files beside it, wherever they once were.
    for path in (named, holder.parent / plain.rpartition("/")[2]):
        try:
            if (existing := _in_any_case(path)) is None:
                continue
        except (OSError, ValueError):
            continue
        if not existing.is_file():
            raise _reference_error(name, _("This is not a regular file.")).at(holder, line)
        return existing
    raise _reference_error(name, _("There is no such file.")).at(holder, line)


def _in_any_case(path: Path) -> Path | None:
    """Find a path in any letter case, as Windows and macOS would, where the map may be from."""
    if path.exists():
        return path
    if (folder := _in_any_case(path.parent) if path.parent != path else None) is None:
        return None
    return next((p for p in folder.iterdir() if p.name.casefold() == path.name.casefold()), None)


class SourceImages:
    """The images that a map uses, each read once, and numbered."""

    def __init__(self) -> None:
        self.assets: list[Asset] = []
        self.sizes: list[tuple[int, int]] = []
        self._numbers: dict[Path | str, int] = {}

    def number(self, part: model.ImagePart, holder: Path) -> int:
        """Return the number of an element's image, reading it the first time."""
        source = part.imagedata or _find(part.image, holder, part.line).resolve()
        if source not in self._numbers:
            try:
                self._add(source, isinstance(part, model.Layer))
            except FileError as error:
                raise _reference_error(part.image or "<image>", error.message).at(
                    holder, part.line
                ) from None
            self._numbers[source] = len(self.assets) - 1
        return self._numbers[source]

    def _add(self, source: Path | str, is_layer: bool) -> None:
        if isinstance(source, Path):
            limits.check_file(source.stat().st_size + sum(len(each.data) for each in self.assets))
            asset = Asset(valid_unicode(source.name), disk.read_bytes(source))
        else:
            try:
                asset = Asset("image", base64.b64decode(source))
            except ValueError:
                raise FileError(_("The image is cut off or damaged.")) from None
        if is_layer:
            image = images.measure(asset)
        else:  # Measuring would evict the base image's thumbnail, which is about to be drawn.
            with images.reporting_damage():
                (image := images.decode(asset.data)).avg()
        self.assets.append(asset)
        self.sizes.append((image.width, image.height))
