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
    """Tiled writes alpha first, if at all."""
    alpha, red, green, blue = bytes.fromhex(colour.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha


class Part(Struct, kw_only=True):
    line: int | None = None
    """Where it starts in an XML file."""


class ImagePart(Part):
    image: str = ""
    imagedata: str = ""
    """The image itself in base64, where XML holds it."""
    transparentcolor: Colour = ""


class Frame(Struct):
    tileid: Count


class Tile(ImagePart):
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
    x: Integer = 0
    y: Integer = 0


class Named(Struct):
    name: str = ""


class WangTile(Struct):
    tileid: Count
    wangid: list[int] = []


class WangSet(Struct):
    colors: list[Named] = []
    wangtiles: list[WangTile] = []


class Tileset(ImagePart):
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
    """Before Tiled 1.2, by number."""
    terrains: list[Named] = []
    wangsets: list[WangSet] = []


class Text(Struct):
    text: str = ""
    color: Colour = "#000000"
    pixelsize: Number = 16


class Object(Part):
    """A value that is None is the template's, if there is one."""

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
    object: Object
    tileset: Tileset | None = None


class Chunk(Part):
    data: str | list[Gid] = ""
    x: Integer = 0
    y: Integer = 0
    width: Count = 0
    height: Count = 0


class Layer(ImagePart):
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
    orientation: str
    tilewidth: Size
    tileheight: Size
    width: Count = 0
    height: Count = 0
    infinite: bool = False
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    hexsidelength: Count = 0
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    backgroundcolor: Colour = ""
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
