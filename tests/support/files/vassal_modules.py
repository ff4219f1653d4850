"""Makes small VASSAL modules and saved games."""

import io
import zipfile
import zlib
from functools import cache
from xml.sax.saxutils import escape, quoteattr

from hexwright_engine.files import images

RED, BLUE, GREEN = (200, 0, 0), (0, 0, 200), (0, 150, 0)
DOT = b"""<svg xmlns="http://www.w3.org/2000/svg" width="10" height="10">
<rect width="10" height="10" fill="#009600"/></svg>"""
NAME = "Test & Trial"


@cache
def png(width, height, colour):
    black = images.vips().Image.black(width, height)
    return black.new_from_image(list(colour)).copy(interpretation="srgb").pngsave_buffer()


def tag(class_name, /, *children, **attributes):
    name = class_name if "." in class_name else f"VASSAL.build.{class_name}"
    written = "".join(f" {key}={quoteattr(str(value))}" for key, value in attributes.items())
    return f"<{name}{written}>{''.join(children)}</{name}>"


def joined(delimiter, *tokens):
    return delimiter.join(token.replace(delimiter, "\\" + delimiter) for token in tokens)


def piece(name, *traits, image="red.png", at="null;0;0", slot="", id="null"):
    """The command that adds a piece. Each trait is a definition and a state, inner first."""
    definition, state = f"piece;;;{image};{name}", f"{at};{slot}"
    for own, own_state in traits:
        definition, state = joined("\t", own, definition), joined("\t", own_state, state)
    return joined("/", "+", id, definition, state)


def layer(images, level, *, name="Flip", names="", always=False, follows="", x=0):
    fields = [""] * 26
    fields[13:19] = str(x), "0", images, names, "", name
    fields[21:26] = str(bool(follows)).lower(), follows, "1", "1", str(always).lower()
    return "emb2;" + ";".join(fields), str(level)


def label(text):
    return "label;;;14;;255,255,255;c;0;c;0;c;c;;Dialog;1;0", text


def slot(name, *traits, id="", **options):
    return tag("PieceSlot", escape(piece(name, *traits, **options)), entryName=name, gpid=id)


def prototype(name, *traits):
    return tag("PrototypeDefinition", escape(piece("", *traits, image="")), name=name)


def palette(**groups):
    panels = (tag("PanelWidget", *slots, entryName=name) for name, slots in groups.items())
    return tag("PieceWindow", tag("TabWidget", *panels, entryName="All"), name="Pieces")


def hexes(numbering=None, **attributes):
    labels = tag("HexGridNumbering", **(numbering or {}))
    return tag("HexGrid", labels, **{"dx": 52, "dy": 60, "x0": 30, "y0": 32, **attributes})


def board(name, *grid, image="board.png"):
    return tag("Board", *grid, name=name, image=image)


def game_map(*boards, name="Main", layout="", stacks=(), **attributes):
    setup = f"<setup>{name}BoardPicker\t{layout}</setup>" if layout else ""
    return tag("Map", tag("BoardPicker", *boards, setup), *stacks, mapName=name, **attributes)


def build_file(*parts):
    return tag("GameModule", *parts, name=NAME)


def _zip(target, files):
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("moduledata", f"<data><name>{escape(NAME)}</name></data>")
        for name, data in files.items():
            archive.writestr(name, data)
    return target


def save(text, header="!VCSK"):
    plain = text.encode(errors="replace")
    plain = zlib.compress(plain) if header == "!VCSZ" else plain
    hidden = header + "5a" + bytes(byte ^ 0x5A for byte in plain).hex()
    return _zip(io.BytesIO(), {"savedGame": hidden}).getvalue()


def write(path, text, files=None):
    standard = {
        "buildFile.xml": text.encode(errors="replace"),
        "images/board.png": png(520, 360, (240, 230, 200)),
        "images/red.png": png(40, 40, RED),
        "images/blue.png": png(40, 40, BLUE),
        "images/dot.svg": DOT,
        "opening.vsav": save(full_save_text()),
    }
    return _zip(path, standard | (files or {}))


GUARDS = ("Guards 4-3-2", layer("blue.png", -1, names="Guards 2-1-2"))


def full_build_file():
    """Two sides, two maps, a box, at-start pieces, a deck, a chart and two set-ups."""
    box = tag("Zone", name="Reserve", path="440,0;520,0;520,360;440,360")
    starts = (
        tag("SetupStack", slot(*GUARDS, id="1"), owningBoard="Field", x=82, y=62),
        tag(
            "SetupStack",
            slot("Horse", label("3-3-6"), id="2"),
            useGridLocation="true",
            location="0604",
        ),
        tag("SetupStack", slot("Dug in", id="3"), owningBoard="Field", x=470, y=62),
    )
    deck = tag("DrawPile", slot("Ambush"), name="Events", faceDown="Always")
    return build_file(
        tag("PlayerRoster", "<entry>North</entry><entry>South</entry><entry>Solo</entry>"),
        game_map(tag("Board", name="Cards", width=200, height=100), name="Table", stacks=[deck]),
        game_map(
            board("Field", tag("ZonedGrid", hexes(), box)),
            stacks=starts,
            edgeWidth=100,
            edgeHeight=50,
        ),
        prototype("Dotted", layer("dot.svg", 1, name="Dot", always=True, x=15)),
        palette(
            North=[slot(*GUARDS, id="1")],
            South=[slot("Horse", label("3-3-6"), id="2"), slot("Guns", ("prototype;Dotted", ""))],
            Markers=[slot("Dug in", id="3")],
        ),
        tag("Chart", chartName="Combat", fileName="blue.png"),
        tag("PredefinedSetup", name="Opening", file="opening.vsav", useFile="true"),
        tag("PredefinedSetup", name="Lost", file="lost.vsav", useFile="true"),
    )


def full_save_text():
    """Flipped guards under a marker in 0102, and masked horse in 0101."""
    pieces = joined(
        "\x1b",
        piece("Dug in", id="11", slot="3"),
        piece(GUARDS[0], (GUARDS[1][0], "1"), id="10", slot="1"),
        piece(
            "Horse", label("3-3-6"), ("obs;;blue.png", "pw;"), id="12", slot="2", at="Main;130;82"
        ),
        "+/20/stack/Main;130;142;10;11;@@1",
        "+/21/stack/Main;300;300",
    )
    return joined("\x1b", "begin_save", pieces, "MainBoardPicker\tField\t0\t0", "end_save")
