"""Reads a module's build file: its maps, palette, set-ups and charts.

Tags are Java classes, and a module may use its own, so elements are mostly told by what they hold.
"""

from collections.abc import Container, Iterator
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexwright_engine.errors import FileError
from hexwright_engine.files import limits, xml_tree
from hexwright_engine.files.vassal.archive import Archive, in_entry
from hexwright_engine.files.vassal.sequences import integer, item, one_line, split
from hexwright_engine.text import _

_MAX_PIECES = 50_000


class Placing(NamedTuple):
    """A board's place in a map's layout."""

    board: str
    column: int = 0
    row: int = 0
    reversed: bool = False


Layout = tuple[Placing, ...]


class Slot(NamedTuple):
    """A piece's definition, in the palette or at its start."""

    name: str
    id: str
    text: str
    groups: tuple[str, ...] = ()
    """The names of the window and the tabs that hold it, from the outside in."""


class StartingStack(NamedTuple):
    """A stack or a deck that is on a map at the start."""

    name: str
    board: str
    point: tuple[int, int]
    location: str
    """The label of its cell or the name of its zone, if that and not the point says where it is."""
    is_deck: bool
    face_down: bool
    slots: list[Slot]


class Map(NamedTuple):
    """One of a module's windows that holds boards."""

    id: str
    name: str
    edge: tuple[int, int]
    """The margin to the left of the boards and above them."""
    boards: dict[str, Element]
    layout: Layout
    """The default layout, or none if the players are to choose."""
    stacks: list[StartingStack]
    is_private: bool
    owner: str
    """The side that a private map belongs to."""


class Module(NamedTuple):
    """What is read from a module's build file."""

    name: str
    sides: list[str]
    maps: list[Map]
    palette: list[Slot]
    prototypes: dict[str, str]
    properties: dict[str, str]
    setups: dict[str, str]
    """Each set-up's saved game, or "" if it starts with the at-start pieces."""
    charts: list[tuple[str, str]]
    """Each chart's name and image, or "" for an image if it is not a picture."""
    custom_classes: list[str]


def class_of(element: Element) -> str:
    """Return an element's Java class, without its package."""
    return element.tag.rpartition(".")[2]


def read(archive: Archive) -> Module:
    """Read a module's build file, or raise FileError."""
    name = "buildFile.xml" if archive.has("buildFile.xml") else "buildFile"
    if (data := archive.read(name, limits.MAX_TEXT_BYTES)) is None:
        raise FileError(_("This zip is not a VASSAL module: it has no “buildFile”."))
    root = parse_xml(name, data)
    if class_of(root) == "ModuleExtension":
        raise FileError(_("This is an extension. Open the module that it belongs to."))
    elements = list(_walk(root))
    if sum(_is_slot(element) for element, _groups in elements) > _MAX_PIECES:
        raise FileError(_("It has more than {most} pieces.").format(most=_MAX_PIECES))
    maps = [each for each, _groups in elements if any(map(_is_picker, each))]
    on_maps = {each for element in maps for each in element.iter()}

    def of_class(*names: str) -> list[Element]:
        return [each for each, _groups in elements if class_of(each) in names]

    sides = [one_line(entry.text) for roster in of_class("PlayerRoster") for entry in roster]
    prototypes, properties = of_class("PrototypeDefinition"), of_class("GlobalProperty")
    tags = (each.tag for each, _groups in elements)
    return Module(
        name=one_line(root.get("name")),
        sides=list(dict.fromkeys(filter(None, sides))),
        maps=[_map(element, index) for index, element in enumerate(maps)],
        palette=[
            _slot(each, groups)
            for each, groups in elements
            if _is_slot(each) and each not in on_maps
        ],
        prototypes={each.get("name", ""): each.text or "" for each in prototypes},
        properties={each.get("name", ""): each.get("initialValue", "") for each in properties},
        setups=_setups(elements),
        charts=[_chart(each) for each in of_class("Chart", "HtmlChart")],
        custom_classes=[tag for tag in tags if "." in tag and not tag.startswith("VASSAL.")],
    )


def _chart(element: Element) -> tuple[str, str]:
    name = one_line(element.get("chartName") or element.get("name") or element.get("fileName"))
    return name, element.get("fileName", "") if class_of(element) == "Chart" else ""


def parse_xml(name: str, data: bytes) -> Element:
    """Parse one of the XML files in a zip."""
    try:
        return xml_tree.parse(data[:], Path(name))
    except FileError as error:
        raise in_entry(f"{name}:{error.line}" if error.line else name, error.message) from None


def parse_layout(text: str) -> tuple[str, Layout]:
    """Return the id of the map that a layout is for, and the layout."""
    head, *tokens = split(text.strip("\r\n "), "\t")
    layout = []
    for at in range(0, len(tokens) - 2, 3):
        name = split(tokens[at], "/")
        column, row = integer(tokens[at + 1]), integer(tokens[at + 2])
        layout.append(Placing(name[0], column, row, item(name, 1) == "rev"))
    return head.removesuffix("BoardPicker"), tuple(layout)


def _walk(root: Element) -> Iterator[tuple[Element, tuple[str, ...]]]:
    """Yield every element under the root, with the names of those that hold it."""
    waiting: list[tuple[Element, tuple[str, ...], int]] = [(each, (), 0) for each in root[::-1]]
    while waiting:
        element, groups, depth = waiting.pop()
        if depth > limits.MAX_NESTING:
            raise FileError(_("Its elements are nested too deeply."))
        yield element, groups
        if len(element):
            name = one_line(element.get("entryName") or element.get("name"))
            inner = (*groups, name) if name else groups
            waiting += [(each, inner, depth + 1) for each in element[::-1]]


def _is_picker(element: Element) -> bool:
    return class_of(element).endswith("BoardPicker") or "boardPrompt" in element.attrib


def _is_slot(element: Element) -> bool:
    is_named = "entryName" in element.attrib and (element.text or "").lstrip().startswith("+/")
    return is_named or class_of(element) in ("PieceSlot", "CardSlot")


def _slot(element: Element, groups: tuple[str, ...] = ()) -> Slot:
    name = one_line(element.get("entryName"))
    return Slot(name, element.get("gpid", ""), element.text or "", groups)


def _map(element: Element, index: int) -> Map:
    picker = next(filter(_is_picker, element))
    boards = {each.get("name", ""): each for each in picker if each.tag != "setup"}
    layout = parse_layout(picker.findtext("setup", ""))[1]
    identifier = element.get("mapName") or f"Map{index}"
    is_private = class_of(element) in ("PrivateMap", "PlayerHand")
    return Map(
        id=identifier,
        name=one_line(identifier) or f"Map{index}",
        edge=(integer(element.get("edgeWidth")), integer(element.get("edgeHeight"))),
        boards=boards,
        layout=tuple(placing for placing in layout if placing.board in boards),
        stacks=[_stack(each) for each in element if any(map(_is_slot, each))],
        is_private=is_private and element.get("visible") != "true",
        owner=one_line(element.get("side", "").partition(",")[0]),
    )


def _stack(element: Element) -> StartingStack:
    is_deck = "faceDown" in element.attrib or class_of(element) == "DrawPile"
    return StartingStack(
        name=one_line(element.get("name")),
        board=element.get("owningBoard", "").replace("<any>", ""),
        point=(integer(element.get("x")), integer(element.get("y"))),
        location=element.get("location", "") if element.get("useGridLocation") == "true" else "",
        is_deck=is_deck,
        face_down=is_deck and element.get("faceDown") != "Never",
        slots=[_slot(each) for each in element if _is_slot(each)],
    )


def _setups(elements: list[tuple[Element, tuple[str, ...]]]) -> dict[str, str]:
    """Return the set-ups by name. Those that share a name have their menus' before it."""
    found = [
        (one_line(each.get("name") or each.get("file")), menus, each)
        for each, menus in elements
        if class_of(each).endswith("PredefinedSetup") and each.get("isMenu") != "true"
    ]
    names = [name for name, _menus, _element in found]
    setups: dict[str, str] = {}
    for name, menus, element in found:
        full_name = " / ".join([*menus, name]) if names.count(name) > 1 else name
        file = element.get("file", "") if element.get("useFile") != "false" else ""
        setups[unused_name(full_name or _("Set-up"), setups)] = file
    return setups


def unused_name(name: str, taken: Container[str]) -> str:
    """Return the name, with a number after it if it is taken."""
    numbered = (f"{name} ({number})" for number in count(2))
    return next(each for each in chain([name], numbered) if each not in taken)
