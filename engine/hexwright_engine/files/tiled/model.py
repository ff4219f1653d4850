"""The parts of a Tiled map that Hexwright uses, under the names of Tiled's JSON format."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

Integer = Annotated[int, Meta(ge=-(10**7), le=10**7)]
Count = Annotated[int, Meta(ge=0, le=10**7)]
Size = Annotated[int, Meta(ge=1, le=10**7)]
Number = Annotated[float, Meta(ge=-1e7, le=1e7)]
Gid = Annotated[int, Meta(ge=0, lt=2**32)]
Colour = Annotated[str, Meta(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?$")]

# The high bits of a tile's number. On hexes, DIAGONAL turns it by 60°.
FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_DIAGONAL, ROTATE_120 = 1 << 31, 1 << 30, 1 << 29, 1 << 28
TILE_BITS = ROTATE_120 - 1


def rgba(colour: str) -> tuple[int, int, int, int]:
    """Parse a colour into red, green, blue and alpha. Tiled writes alpha first, if at all."""
    alpha, red, green, blue = bytes.fromhex(colour.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha


class Part(Struct, kw_only=True):
    """An element of a Tiled file that an error can point to."""

    line: int | None = None
    """The line on which it starts in an XML file."""


class ImagePart(Part):
    """An element that can have an image."""

    image: str = ""
    imagedata: str = ""
    """The image itself in base64, where XML holds it."""
    transparentcolor: Colour = ""


class Frame(Struct):
    """A frame of an animated tile."""

    tileid: Count


class Tile(ImagePart):
    """A tile's own entry in a tileset."""

    id: Count = 0
    type: str = ""
    kind: str = field(default="", name="class")
    properties: Any = None
    terrain: list[int] = []
    animation: list[Frame] = []
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0


class Offset(Struct):
    """The offset in pixels at which a tileset's tiles are drawn."""

    x: Integer = 0
    y: Integer = 0


class Named(Struct):
    """A terrain or a Wang colour, of which only the name is used."""

    name: str = ""


class WangTile(Struct):
    """The Wang colours on a tile's corners and edges."""

    tileid: Count
    wangid: list[int] = []


class WangSet(Struct):
    """A set of Tiled's terrain brushes."""

    colors: list[Named] = []
    wangtiles: list[WangTile] = []


class Tileset(ImagePart):
    """A tileset, or a reference to one in another file."""

    firstgid: Gid = 1
    source: str = ""
    name: str = ""
    tilewidth: Count = 0
    tileheight: Count = 0
    margin: Count = 0
    spacing: Count = 0
    tileoffset: Offset = field(default_factory=Offset)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Tile] | dict[int, Tile] = []
    """The tiles' own entries. Before Tiled 1.2 they are a table by number."""
    terrains: list[Named] = []
    wangsets: list[WangSet] = []


class Text(Struct):
    """The text of a text object."""

    text: str = ""
    color: Colour = "#000000"
    pixelsize: Number = 16


class Object(Part):
    """An object on an object layer. A value that is None is the template's, if there is one."""

    x: Number = 0
    y: Number = 0
    template: str = ""
    name: str | None = None
    gid: Gid | None = None
    width: Number | None = None
    height: Number | None = None
    rotation: Number | None = None
    opacity: Number | None = None
    visible: bool | None = None
    point: bool | None = None
    text: Text | None = None


class Template(Struct):
    """A file of default values for objects."""

    object: Object
    tileset: Tileset | None = None


class Chunk(Part):
    """A rectangle of a tile layer's cells."""

    data: str | list[Gid] = ""
    x: Integer = 0
    y: Integer = 0
    width: Count = 0
    height: Count = 0


class Layer(ImagePart):
    """A layer of tiles, objects or one image, or a group of layers."""

    type: str = "tilelayer"
    name: str = ""
    visible: bool = True
    opacity: Number = 1
    tintcolor: Colour = ""
    mode: str = "normal"
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    x: Number = 0
    y: Number = 0
    width: Count = 0
    height: Count = 0
    data: str | list[Gid] | None = None
    chunks: list[Chunk] = []
    encoding: str = "csv"
    compression: str = ""
    repeatx: bool = False
    repeaty: bool = False
    draworder: str = "topdown"
    objects: list[Object] = []
    layers: "list[Layer]" = []


class Map(Struct):
    """A whole Tiled map."""

    orientation: str
    tilewidth: Size
    tileheight: Size
    width: Count = 0
    height: Count = 0
    tiledversion: str = ""
    infinite: bool = False
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    hexsidelength: Count = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    backgroundcolor: Colour = ""
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
