"""Parses Tiled's XML into the same model as its JSON."""

import re
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from hexwright_engine.errors import FileError
from hexwright_engine.files import xml_tree
from hexwright_engine.files.map_import import Model, check_grid, convert
from hexwright_engine.files.tiled import model
from hexwright_engine.text import _

_ROOTS: dict[type, str] = {model.Map: "map", model.Tileset: "tileset", model.Template: "template"}
_DATA_ATTRIBUTES = ("encoding", "compression", "line")
_LAYERS = ("layer", "imagelayer", "objectgroup", "group")
_MAX_DEPTH = 100


def parse(data: bytes, path: Path, model_type: type[Model]) -> Model:
    """Parse a map, tileset or template from XML."""
    try:
        root = _tree(data, path)
    except FileError as error:
        raise error.at(path) from None
    if root.tag != _ROOTS[model_type]:
        message = _("It starts with <{found}>, where Tiled writes <{wanted}>.")
        raise FileError(message.format(found=root.tag, wanted=_ROOTS[model_type])).at(path)
    return _Converter(path).root(root, model_type)


def _tree(data: bytes, path: Path) -> Element:
    """Return the root element. Each element has its line as the attribute "line"."""
    builder, parser, depth = TreeBuilder(), expat.ParserCreate(), 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        if (depth := depth + 1) > _MAX_DEPTH:
            message = _("Its elements are nested too deeply: the limit is {most} levels.")
            raise FileError(message.format(most=_MAX_DEPTH)).at(path)
        if depth == 1 and tag == "map" and attributes.get("infinite") != "1":
            size = [attributes.get(key, "") for key in ("width", "height")]
            if all(re.fullmatch(r"[0-9]{1,18}", each) for each in size):
                check_grid(*map(int, size))  # Now, since parsing its cells would take long.
        builder.start(tag, {**attributes, "line": str(parser.CurrentLineNumber)})

    def end(tag: str) -> None:
        nonlocal depth
        depth -= 1
        builder.end(tag)

    def refuse_entity(*_declaration: object) -> None:
        message = _("It declares an XML entity, which Tiled never does and Hexwright refuses.")
        raise FileError(message).at(path, parser.CurrentLineNumber)

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.buffer_text = builder.data, True
    parser.EntityDeclHandler = refuse_entity
    xml_tree.feed(parser, data, path)
    return builder.close()


class _Converter:
    """A converter of XML elements. Each is checked alone, so that an error names its line."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def _make(self, element: Element, model_type: type[Model], **more: Any) -> Model:
        values = {key: value.strip() for key, value in element.attrib.items()}
        try:
            return convert({**values, **more}, model_type)
        except FileError as error:
            raise error.at(self._path, int(element.attrib["line"])) from None

    def root(self, element: Element, model_type: type[Model]) -> Model:
        tilesets = [
            self._make(e, model.Tileset, **self._tileset_values(e))
            for e in element.findall("tileset")
        ]
        if element.tag == "tileset":
            return self._make(element, model_type, **self._tileset_values(element))
        if element.tag == "template":
            map_object = next(map(self._object, element.findall("object")), None)
            return self._make(
                element, model_type, object=map_object, tileset=next(iter(tilesets), None)
            )
        return self._make(element, model_type, tilesets=tilesets, layers=self._layers(element))

    def _tileset_values(self, element: Element) -> dict[str, Any]:
        return {
            **_image(element),
            "tileoffset": next((each.attrib for each in element.findall("tileoffset")), {}),
            "tiles": [self._tile(tile) for tile in element.findall("tile")],
            "terrains": [each.attrib for each in element.findall("terraintypes/terrain")],
            "wangsets": [
                {
                    "colors": [colour.attrib for colour in wang_set.findall("wangcolor")],
                    "wangtiles": [
                        {**tile.attrib, "wangid": _numbers(tile.get("wangid", ""))}
                        for tile in wang_set.findall("wangtile")
                    ],
                }
                for wang_set in element.findall("wangsets/wangset")
            ],
        }

    def _tile(self, element: Element) -> model.Tile:
        return self._make(
            element,
            model.Tile,
            **_image(element),
            properties=_properties(element),
            terrain=_numbers(element.get("terrain", "")),
            animation=[frame.attrib for frame in element.findall("animation/frame")],
        )

    def _layers(self, parent: Element) -> list[model.Layer]:
        return [
            self._make(
                element,
                model.Layer,
                **(_image(element) | self._data(element.find("data"))),
                type="tilelayer" if element.tag == "layer" else element.tag,
                objects=[self._object(each) for each in element.findall("object")],
                layers=self._layers(element),
            )
            for element in parent
            if element.tag in _LAYERS
        ]

    def _data(self, element: Element | None) -> dict[str, Any]:
        if element is None:
            return {}

        def tiles(holder: Element) -> str:
            if element.get("encoding"):
                return holder.text or ""
            return ",".join(tile.get("gid", "0") for tile in holder.findall("tile"))

        chunks = [self._make(e, model.Chunk, data=tiles(e)) for e in element.findall("chunk")]
        attributes = {key: value for key, value in element.items() if key in _DATA_ATTRIBUTES}
        return {**attributes, "chunks": chunks, "data": tiles(element).strip() or None}

    def _object(self, element: Element) -> model.Object:
        more: dict[str, Any] = {} if element.find("point") is None else {"point": True}
        if (text := element.find("text")) is not None:
            more["text"] = {**text.attrib, "text": text.text or ""}
        return self._make(element, model.Object, **more)


def _image(parent: Element) -> dict[str, str]:
    if (image := parent.find("image")) is None:
        return {}
    return {
        "image": image.get("source", ""),
        "imagedata": image.findtext("data", ""),
        "transparentcolor": image.get("trans", ""),
        "line": image.attrib["line"],
    }


def _properties(parent: Element) -> dict[str, Any]:
    return {
        item.get("name", ""): _properties(item) or item.attrib.get("value") or item.text or ""
        for item in parent.findall("properties/property")
    }


def _numbers(text: str) -> list[str]:
    return [word for word in text.split(",") if word.isdecimal()]
