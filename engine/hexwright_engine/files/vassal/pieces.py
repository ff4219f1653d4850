"""Works out from a piece's traits what its two sides show, and whether it is secret."""

import html
import re
from collections.abc import Mapping
from typing import NamedTuple

from hexwright_engine.files.vassal import sequences
from hexwright_engine.files.vassal.sequences import Colour, integer, item, number, one_line, split
from hexwright_engine.files.vassal.traits import Trait

_STRENGTHS = re.compile(r"(?<!\d)(?<!\d-)(\d\d?) ?[-–] ?(\d\d?) ?[-–] ?(\d\d?)(?!\d|-\d)", re.ASCII)
_FLIP_WORDS = re.compile(r"flip|reduc|back|revers|step|loss|turn over", re.IGNORECASE)
_PROPERTY = re.compile(r"\$([^$\s][^$]{0,80})\$")
_MAX_TEXT = 400


class ImagePart(NamedTuple):
    """An image on a piece, with its centre's offset from the piece's."""

    name: str
    x: int = 0
    y: int = 0
    scale: float = 1


class Lettering(NamedTuple):
    """A text and its style."""

    text: str
    size: int
    bold: bool
    italic: bool
    ink: Colour
    paper: Colour | None


class TextPart(NamedTuple):
    """A text on a piece. Each pair is horizontal and then vertical."""

    lettering: Lettering
    edge: tuple[int, int]
    """The edge of what lies under it that it is placed from: -1, 1, or 0 for the centre."""
    offset: tuple[int, int]
    anchor: tuple[int, int]
    """Its own edge that lies there."""
    angle: int
    """The degrees by which it is then turned clockwise about the piece's centre."""


Parts = tuple[ImagePart | TextPart, ...]


class Face(NamedTuple):
    """One side of a piece."""

    name: str
    parts: Parts
    """What is drawn, from the bottom up."""
    needs_expression: bool

    @property
    def strengths(self) -> tuple[int, ...]:
        """The three numbers that its text or its name has in the form 4-3-6, or none."""
        texts = [part.lettering.text for part in self.parts if isinstance(part, TextPart)]
        match = next(filter(None, map(_STRENGTHS.search, [*texts[::-1], self.name])), None)
        return tuple(map(int, match.groups())) if match else ()


class Piece(NamedTuple):
    """A piece as it lies."""

    slot_id: str
    """The id of the palette's slot that it came from."""
    front: Face
    back: Face | None
    flipped: bool
    mask_image: str
    masked_by: str
    hidden_by: str
    angle: float
    """The degrees by which it is turned clockwise."""
    tags: tuple[str, ...]
    """The values of its marks and the names of its prototypes, which may name its side."""


class _Layer(NamedTuple):
    """A trait that shows one of several images over the piece."""

    name: str
    images: list[str]
    level_names: list[str]
    level: int
    """Counted from 1, and below 0 while the layer is off."""
    offset: tuple[int, int]
    always_on: bool
    commands: str
    scale: float = 1
    follows: str = ""
    """The property that gives its level, if any."""
    first_value: int = 1

    @property
    def sides(self) -> tuple[int, int] | None:
        """The levels of the front and the back, if it can be a piece's other side."""
        if self.follows or not any(self.images):
            return None
        if len(self.images) == 2 and (self.always_on or self.level > 0):
            return 1, 2
        return (-1, 1) if len(self.images) == 1 and not self.always_on else None


def read(traits: list[Trait], module_properties: Mapping[str, str], slot_name: str = "") -> Piece:
    """Return the piece that has these traits."""
    layers = {at: _layer(each) for at, each in enumerate(traits) if each.kind in ("emb", "emb2")}
    own = _properties(traits)
    properties = {**module_properties, **own}

    def face(levels: Mapping[int, int]) -> Face:
        set_to = {
            at: each._replace(level=levels[at]) for at, each in layers.items() if at in levels
        }
        return _face(traits, layers | set_to, properties, slot_name)

    two_sided = {at: sides for at, layer in layers.items() if (sides := layer.sides)}
    flip = min(two_sided, key=lambda at: not _FLIP_WORDS.search(layers[at].commands), default=None)
    if flip is None:
        front, back, flipped = face({}), None, False
    else:
        front, back = (face({flip: level}) for level in two_sided[flip])
        flipped = layers[flip].level == two_sided[flip][1]
    masks = [trait for trait in traits if trait.kind == "obs"]
    marks = [value for each in traits if each.kind == "mark" for value in split(each.state, ",")]
    return Piece(
        slot_id=item(split(traits[0].state, ";"), 3),
        front=front,
        back=back,
        flipped=flipped,
        mask_image=item(masks[-1].fields, 1) if masks else "",
        masked_by=_owner(masks),
        hidden_by=_owner([trait for trait in traits if trait.kind == "hide"]),
        angle=sum(_angle(trait) for trait in traits if trait.kind == "rotate") % 360,
        tags=(*marks, *(trait.fields[0] for trait in traits if trait.kind == "prototype")),
    )


def _owner(secrets: list[Trait]) -> str:
    owners = (split(trait.state, ";")[0] for trait in secrets)
    return next((owner for owner in owners if owner not in ("", "null")), "")


def _angle(trait: Trait) -> float:
    facings = integer(trait.fields[0], 6)
    return -number(trait.state) if facings <= 1 else number(trait.state) * 360 / facings


def _layer(trait: Trait) -> _Layer:
    """Return a layer from its trait: "emb" is the older form, and "emb2" the newer."""
    fields, level = trait.fields, integer(trait.state.partition(";")[0], 1)
    if trait.kind == "emb":
        levels = [split(entry, ",") for entry in fields[8:]]
        return _Layer(
            name="",
            images=[entry[0] for entry in levels],
            level_names=[item(entry, 1) for entry in levels],
            level=level,
            offset=(integer(item(fields, 6)), integer(item(fields, 7))),
            always_on=not fields[0],
            commands=" ".join(fields[:6]),
        )
    has_version = integer(item(fields, 24)) > 0
    return _Layer(
        name=item(fields, 18),
        images=split(item(fields, 15), ","),
        level_names=split(item(fields, 16), ","),
        level=level,
        offset=(integer(item(fields, 13)), integer(item(fields, 14))),
        always_on=item(fields, 25) == "true" if has_version else not item(fields, 2),
        commands=" ".join(item(fields, index) for index in (0, 3, 6, 18)),
        scale=min(100, max(0.01, number(item(fields, 30), 1))),
        follows=item(fields, 22) if item(fields, 21) == "true" else "",
        first_value=integer(item(fields, 23), 1),
    )


def _properties(traits: list[Trait]) -> dict[str, str]:
    """Return the values that a text can quote. An outer trait's hides an inner one's."""
    stored = split(traits[0].state, ";")[5:]
    properties = dict(zip(stored[::2], stored[1::2], strict=False))
    for trait in traits:
        if trait.kind == "mark":
            keys, values = split(trait.fields[0], ","), split(trait.state, ",")
            properties.update(zip(keys, values, strict=False))
        elif trait.kind == "PROP":
            properties[trait.fields[0]] = trait.state
    return properties


def _face(
    traits: list[Trait], layers: Mapping[int, _Layer], properties: Mapping[str, str], slot_name: str
) -> Face:
    image, name = item(traits[0].fields, 2), item(traits[0].fields, 3)
    known = {**properties, "BasicName": name, "PieceName": name, "pieceName": name}
    needs_expression, levels = False, {}
    for at, layer in layers.items():
        level = layer.level
        if layer.follows:
            value = known.get(layer.follows.strip("{}$ "))
            needs_expression |= value is None
            if value is not None:
                level = max(1, integer(value, layer.first_value) - layer.first_value + 1)
        levels[at] = level = min(level, len(layer.images))
        known[f"{layer.name}_Level"] = str(abs(level))
        known[f"{layer.name}_Name"] = item(layer.level_names, max(0, abs(level) - 1))

    parts: list[ImagePart | TextPart] = [ImagePart(image)] if image.strip() else []
    for at, trait in enumerate(traits):
        if levels.get(at, 0) > 0:
            layer, index = layers[at], levels[at] - 1
            if layer.images[index].strip():
                parts.append(ImagePart(layer.images[index], *layer.offset, layer.scale))
            if level_name := item(layer.level_names, index):
                name = level_name.replace("+", name, 1)[:_MAX_TEXT]
        elif trait.kind == "label":
            text = _text(trait.state.strip(), known)
            needs_expression |= text is None
            if text:
                parts.append(_text_part(trait.fields, text))
    texts = (part.lettering.text for part in parts if isinstance(part, TextPart))
    name = one_line(name) or slot_name or one_line(" ".join(texts))
    return Face(name, tuple(parts), needs_expression)


def _text(template: str, known: Mapping[str, str]) -> str | None:
    """Return a label's text with the properties that it names, or None for an expression."""
    if template.startswith("{") and template.endswith("}"):
        if (text := known.get(template[1:-1].strip())) is None:
            return None
    else:
        text = _PROPERTY.sub(lambda match: known.get(match[1], "")[:_MAX_TEXT], template[:4000])
    if text.lower().startswith("<html>"):
        text = html.unescape(re.sub(r"<[^<>]*>", "", re.sub(r"(?i)<br */?>", "\n", text[:4000])))
    return "\n".join(map(one_line, text[:_MAX_TEXT].splitlines()[:20])).strip()


def _text_part(fields: list[str], text: str) -> TextPart:
    def side(index: int, default: str) -> int:
        return {"l": -1, "t": -1, "r": 1, "b": 1}.get(item(fields, index, default), 0)

    style = integer(item(fields, 13))
    lettering = Lettering(
        text=text,
        size=min(200, max(1, integer(item(fields, 2), 10))),
        bold=bool(style & 1),
        italic=bool(style & 2),
        ink=sequences.colour(item(fields, 4)) or (0, 0, 0),
        paper=sequences.colour(item(fields, 3)),
    )
    return TextPart(
        lettering=lettering,
        edge=(side(7, "c"), side(5, "t")),
        offset=(integer(item(fields, 8)), integer(item(fields, 6))),
        anchor=(side(10, "c"), side(9, "b")),
        angle=integer(item(fields, 14)) % 360,
    )
