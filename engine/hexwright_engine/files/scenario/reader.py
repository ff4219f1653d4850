"""Reads a scenario file, and reports the line of any mistake."""

import re
import tomllib
from itertools import count, pairwise
from pathlib import Path
from typing import Any, get_args

import msgspec
from msgspec.structs import replace

from hexwright_engine.board.board import (
    STANDARD_TERRAIN,
    Board,
    Edge,
    Image,
    Note,
    Overlay,
    Terrain,
    TerrainMark,
    Wall,
    edge,
)
from hexwright_engine.board.grid import Grid
from hexwright_engine.board.labels import Cell
from hexwright_engine.errors import FileError, HexwrightError, InvalidValue
from hexwright_engine.files import disk, images, limits, toml_limits, versions
from hexwright_engine.files.scenario import geo_tables, hexside_tables, keys
from hexwright_engine.files.scenario.line_numbers import line_of
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model import play_aids
from hexwright_engine.model.assets import PICTURE_KEYS, Asset
from hexwright_engine.model.events import as_json_value
from hexwright_engine.model.fields import CELL_SHAPES, Field
from hexwright_engine.model.state import Player, Side, State, Trail, Unit, UnitType
from hexwright_engine.model.unit_kinds import UnitKind
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.core import RuleSet, default_role
from hexwright_engine.ruleset.notation import find_name
from hexwright_engine.session.session import Session
from hexwright_engine.text import N_, _, join_sentences

# What people do to TOML, of which its parser says only that it is invalid.
_MISTAKE_HINTS = {
    r"^\s*```": N_("Delete the lines of backticks around the scenario."),
    r"^[^\"']*[“”„«‘’]": N_('Use straight quotes, like "this".'),
    r"[^\S \t]|[\u200b\ufeff]": N_("The line has a no-break or invisible space: retype it."),
    r'= *"[^"]*\\': N_("Write / in place of a backslash."),
    r"[=\[,] *0[0-9]{3}": N_('A label goes in quotes, like "0101".'),
    r"= *(?!true|false)[^\W\d]": N_("Text goes in quotes; true and false are in lower case."),
}

_WALL_TABLE = re.compile(r"^\[\[walls\]\].*(?:\n(?!\[\[?[a-z]).*)*+", re.MULTILINE)


def read(
    data: bytes, path: Path, encoding: str | None = None
) -> tuple[Session, list[HexwrightError]]:
    """Return the scenario as a session, and warnings about it."""
    text = disk.decode_text(data, path, encoding)
    _check_wall_count(text, path)
    toml_limits.check(text, path)
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise _syntax_error(str(error), text, path) from None
    if not document:
        raise FileError(_("The file is empty.")).at(path)
    try:
        version = versions.scenario_format(document)
    except FileError as error:
        raise error.at(path, line_of(text, ["format"])) from None
    reader = _Reader(Node(document, version=version), path.parent)

    def with_line(error: InvalidValue) -> HexwrightError:
        line = line_of(text, reader.locate(error.path))
        return FileError(error.message, rule=error.rule).at(path, line)

    try:
        state = reader.state()
    except InvalidValue as error:
        raise with_line(error) from None
    except FileError as error:
        raise error.at(path) from None
    return Session(state, reader.assets), [
        with_line(warning) for warning in validation.warnings(state)
    ]


def _check_wall_count(text: str, path: Path) -> None:
    """Raise FileError if the text seems to hold too many walls: parsing them takes long."""
    if text.count("[") <= limits.MAX_WALLS:
        return
    walls = points = 0
    for match in _WALL_TABLE.finditer(text):
        walls, points = walls + 1, points + match[0].count("[") - 3
    try:
        limits.check_walls(walls, points)
    except FileError as error:
        raise error.at(path) from None


def _syntax_error(message: str, text: str, path: Path) -> FileError:
    cause, _at, position = message.partition(" (at ")
    if match := re.match(r"line (\d+)", position):
        number = int(match[1])
        line = text.split("\n")[number - 1]
        hint = next(
            (hint for pattern, hint in _MISTAKE_HINTS.items() if re.search(pattern, line)), ""
        )
        message = _("This is not valid TOML: {cause}.").format(cause=cause)
        return FileError(join_sentences(message, _(hint))).at(path, number)
    message = _("The file ends too soon, as if cut off: {cause}.").format(cause=cause)
    return FileError(message).at(path, text.rstrip().count("\n") + 1)


class _Reader:
    """A builder of a state from a parsed scenario."""

    def __init__(self, root: Node, folder: Path) -> None:
        self._root, self._folder = root, folder
        self._unit_nodes: dict[str, Node] = {}
        self._pictures: dict[str, str] = {}
        self.assets: dict[str, Asset] = {}

    def locate(self, path: tuple[str | int, ...]) -> tuple[str | int, ...]:
        """Return a key path as the file has it, where a unit is known by its place in a list."""
        if len(path) > 1 and path[0] == "units" and isinstance(path[1], str):
            return (*self._unit_nodes[path[1]].path, *path[2:])
        return path

    def state(self) -> State:
        root = self._root
        sections = dict.fromkeys(kind.section for kind in registry.kinds().values())
        # A mistyped key is the likelier cause of a missing `rules`, so it is reported first.
        any_table = [table.key for each in registry.rule_sets().values() for table in each.tables]
        any_table += [table.key for table in play_aids.TABLES]
        top = root.values(keys.TOP, [*keys.TOP_TABLES, *sections, *any_table])
        root.require("format")
        rules = registry.rule_sets()[root.require("rules").choice(registry.rule_sets())]
        root.get("rules").check_format(rules.since, rules.id)
        for table in play_aids.TABLES:
            root.get(table.key).check_format(2)
        grid, image = self._grid_and_image()
        self._grid = grid
        sides, owners = self._sides(rules, grid)
        self._side_ids = [side.id for side in sides]
        types = {name: self._type(node, rules) for name, node in root.get("types").entries()}
        units = self._units(list(sections), rules, types, grid)
        state = State(
            rules.id,
            top.get("title", ""),
            replace(
                self._board(grid, image),
                marks=self._marks(grid),
                heights=geo_tables.read_heights(root.get("heights"), grid),
                **hexside_tables.read(root, grid),
            ),
            root.get("options").values(rules.options),
            sides,
            tuple(self._player(node, units) for node in root.get("players").items()),
            types,
            {
                key: {
                    name: self._values(node, table.fields, [])
                    for name, node in (
                        [("", root.get(key))] if table.single else root.get(key).entries()
                    )
                }
                for key, table in registry.tables(rules.id).items()
                if root.get(key).table()
            },
            units,
            owners,
            seating=top.get("seating", "gm"),
            seed=top.get("seed"),
            turn=top.get("turn", 1),
        )
        validation.check_state(state)
        return self._game(state, rules) if root.get("game").is_present else state

    # The board

    def _image(self, node: Node) -> Image:
        try:
            asset, image = images.read(disk.referenced_path(self._folder, node.value))
        except FileError as error:
            message = _("The image “{name}”: {cause}").format(name=node.value, cause=error.message)
            raise node.error(message) from None
        self.assets[image.asset] = asset
        return image

    def _picture(self, node: Node) -> str:
        """Return the key of a counter's or a chart's picture. Each file is read only once."""
        if node.value not in self._pictures:
            self._pictures[node.value] = self._image(node).asset
        return self._pictures[node.value]

    def _overlay(self, node: Node) -> Overlay:
        values, image = node.values(keys.OVERLAY), self._image(node.require("file"))
        left, top = values.get("left", 0), values.get("top", 0)
        return Overlay(image.asset, left, top, image.width, image.height)

    def _grid_and_image(self) -> tuple[Grid, Image | None]:
        node, image_node = self._root.require("grid"), self._root.get("image")
        values = node.values((*keys.GRID, *keys.GRID_PAIRS), ["origin", "step", "off_map"])
        values |= {
            field.key: tuple(values[field.key]) for field in keys.GRID_PAIRS if field.key in values
        }
        if (style := values.get("label_style")) in ("1A", "AA"):
            node.get("label_style").check_format(2, style)
        for key in ("kind", "columns", "rows"):
            node.require(key)
        grid, image = Grid(**values).with_cell_size(64), None
        grid = replace(grid, off_map=frozenset(node.get("off_map").cells(grid)))
        if len(grid.off_map) == grid.columns * grid.rows:
            raise node.get("off_map").error(_("At least one cell must stay on the map."))
        if image_node.is_present:
            given = image_node.values(keys.IMAGE, ["overlay"])
            look = {key: value for key, value in given.items() if key != "file"}
            image = replace(self._image(image_node.require("file")), **look)
            if image_node.get("overlay").is_present:
                image = replace(image, overlay=self._overlay(image_node.get("overlay")))
            image = replace(image, earth=geo_tables.read_earth(self._root.get("earth")))
        if node.get("step").is_present:
            step = node.get("step").point()
            if min(step) < 1e-4:
                raise node.get("step").error(_("“step” must be two numbers above 0."))
            grid = replace(
                grid.with_cell_size(step[0] / grid.pitch[0], step[1] / grid.pitch[1]), step=step
            )
        elif image:
            grid = grid.stretched_to_fill(image.width, image.height)
            image = replace(image, stretch=grid.size * grid.pitch[1] / grid.step[1])
        if node.get("origin").is_present:
            grid = replace(grid, origin=node.get("origin").point())
        return grid, image

    def _board(self, grid: Grid, image: Image | None) -> Board:
        root = self._root
        types = dict(STANDARD_TERRAIN)
        for name, node in root.get("terrain_types").entries():
            if node.value is False:
                types.pop(name, None)
            else:
                types[name] = replace(types.get(name, Terrain()), **node.values(keys.TERRAIN))
        terrain: dict[Cell, str] = {}
        for name, node in root.get("terrain").entries():
            if name not in types:
                message = _("“{word}” is not a known terrain.")
                raise validation.unknown_name_error(message, name, types, *node.path)
            for cell in node.cells(grid):
                if terrain.setdefault(cell, name) != name:
                    message = _("{cell} cannot be both {one} and {other}.")
                    raise node.error(
                        message.format(cell=grid.name(cell), one=terrain[cell], other=name)
                    )
        walls = (
            Wall(**node.values(keys.WALL, ["points"]), points=node.require("points").points(2))
            for node in root.get("walls").items()
        )
        notes = (
            Note(**node.values(keys.NOTE, ["points"]), points=node.require("points").points(1))
            for node in root.get("notes").items()
        )
        numbered_walls, numbered_notes = dict(enumerate(walls, 1)), dict(enumerate(notes, 1))
        limits.check_walls(len(numbered_walls), sum(len(w.points) for w in numbered_walls.values()))
        return Board(grid, image, types, terrain, self._roads(grid), numbered_walls, numbered_notes)

    def _marks(self, grid: Grid) -> dict[Cell, TerrainMark]:
        node = self._root.get("terrain_marks")
        node.values((), get_args(TerrainMark))
        return {cell: mark for mark in get_args(TerrainMark) for cell in node.get(mark).cells(grid)}

    def _roads(self, grid: Grid) -> dict[Edge, str]:
        roads = {}
        for node in self._root.get("roads").items():
            node.values(keys.ROAD, ["cells"])
            side = self._side_id(node.get("side"))
            for one, other in pairwise(node.require("cells").cells(grid)):
                if grid.distance(one, other) != 1:
                    message = _("A road joins neighbours, and {one} is not next to {other}.")
                    names = {"one": grid.name(one), "other": grid.name(other)}
                    raise node.get("cells").error(message.format(**names))
                roads[edge(one, other)] = side
        return roads

    # People

    def _sides(self, rules: RuleSet, grid: Grid) -> tuple[tuple[Side, ...], dict[Cell, str]]:
        sides: list[Side] = []
        owners: dict[Cell, str] = {}
        for index, node in enumerate(self._root.get("sides").items()):
            values = node.values(keys.SIDE, ["hq", "holds"])
            validation.check_name(
                node.require("id").value, (side.id for side in sides), *node.path, "id"
            )
            role = values.setdefault("role", default_role(rules, index))
            values.setdefault("control", "human" if role == "player" else "bot")
            hq = node.get("hq").cell(grid) if node.get("hq").is_present else None
            values["hints"] = tuple(values.get("hints", ()))
            sides.append(Side(**values, hq=hq))
            for cell in node.get("holds").cells(grid):
                if owners.setdefault(cell, values["id"]) != values["id"]:
                    message = _("{cell} is already held by {side}.")
                    message = message.format(cell=grid.name(cell), side=owners[cell])
                    raise node.get("holds").error(message)
        return tuple(sides), owners

    def _side_id(self, node: Node) -> str:
        if not node.value:
            return ""
        if (side := find_name(node.value, self._side_ids)) is None:
            raise validation.unknown_name_error(
                _("There is no side “{word}”."), node.value, self._side_ids, *node.path
            )
        return side

    def _player(self, node: Node, units: dict[str, Unit]) -> Player:
        values = node.values(keys.PLAYER)
        name = node.require("name").value
        own = tuple(find_name(unit, units) or unit for unit in values.get("units", ()))
        side = self._side_id(node.get("side"))
        side = side or next((units[unit].side for unit in own if unit in units), "")
        side = side or find_name(name, self._side_ids) or ""
        if not side and not own:
            node.require("side")
        return Player(name, side, values.get("colour", ""), tuple(values.get("aliases", ())), own)

    # Units

    def _values(self, node: Node, fields: tuple[Field, ...], also: list[str]) -> dict[str, Any]:
        cells = {field.key: field for field in fields if field.shape in CELL_SHAPES}
        node.check_formats(cells.values())
        values = node.values((field for field in fields if field.key not in cells), [*also, *cells])
        for key in (key for key in cells if node.get(key).is_present):
            if cells[key].shape == "cell":
                values[key] = list(node.get(key).cell(self._grid))
            else:
                values[key] = [list(cell) for cell in node.get(key).cells(self._grid)]
        for key in (key for key in PICTURE_KEYS if values.get(key)):
            values[key] = self._picture(node.get(key))
        return values

    def _type(self, node: Node, rules: RuleSet) -> UnitType:
        kind = _named_kind(node) if node.get("kind").is_present else rules.kinds[0]
        return UnitType(kind.id, self._values(node, kind.fields, ["kind"]))

    def _units(
        self, sections: list[str], rules: RuleSet, types: dict[str, UnitType], grid: Grid
    ) -> dict[str, Unit]:
        nodes = [node for section in sections for node in self._root.get(section).items()]
        named = {
            str(node.get("id").value).casefold() for node in nodes if node.get("id").is_present
        }
        units: dict[str, Unit] = {}
        taken: set[str] = set()
        for node in nodes:
            unit = self._unit(node, rules, types, grid)
            if node.get("id").is_present:
                validation.check_name(unit.id, taken & {unit.id.casefold()}, *node.path, "id")
            else:
                # Numbered in file order, so that the id is the same each time it is opened.
                stem = unit.side if node.path[0] == "units" and unit.side else unit.kind
                names = (f"{stem}-{number}" for number in count(1))
                free = (n for n in names if n.casefold() not in named and n.casefold() not in taken)
                unit = replace(unit, id=next(free))
            taken.add(unit.id.casefold())
            units[unit.id], self._unit_nodes[unit.id] = unit, node
        return units

    def _unit(self, node: Node, rules: RuleSet, types: dict[str, UnitType], grid: Grid) -> Unit:
        head = node.values(keys.UNIT, node.table())
        kinds, type_name = registry.kinds(), head.get("type", "")
        if type_name:
            if (known_name := find_name(type_name, types)) is None:
                message = _("There is no type “{word}”.")
                raise validation.unknown_name_error(message, type_name, types, *node.path, "type")
            type_name = known_name
        if node.get("kind").is_present:
            kind = _named_kind(node)
        elif type_name:
            kind = kinds[types[type_name].kind]
        else:
            kind = next(k for k in (*rules.kinds, *kinds.values()) if k.section == node.path[0])
        try:
            values = self._values(node, kind.fields, [*(field.key for field in keys.UNIT), "at"])
            of_type = types[type_name].values if type_name else {}
            tray = head.get("tray", "")
            if not tray and kind in rules.kinds:  # No other rules would bring it out again.
                tray = kind.starting_tray({**of_type, **values})
            is_nowhere = tray and not node.get("at").is_present
            at = grid.nearest(grid.corner) if is_nowhere else node.require("at").cell(grid)
        except InvalidValue as error:
            if "id" in head:
                error.message = _("Unit {unit}: {cause}").format(
                    unit=head["id"], cause=error.message
                )
            raise
        side = self._side_id(node.get("side"))
        return Unit(
            head.get("id", ""),
            kind.id,
            at,
            side,
            type_name,
            values,
            tray,
            head.get("stack_order", 0),
        )

    # A game under way

    def _game(self, state: State, rules: RuleSet) -> State:
        node = self._root.get("game")
        try:
            game = msgspec.convert(node.value, _Game)
            state = replace(state, started=True, **msgspec.structs.asdict(game))
            state = replace(state, play=as_json_value(state.play))
            validation.check_state(state, units=())
            if not _has_valid_references(state) or rules.reconcile_edit(state, state).events:
                raise ValueError
            rules.decisions(state)  # This fails if a waiting question's data is malformed.
        except (LookupError, TypeError, ValueError, AttributeError, msgspec.ValidationError):
            message = _("[game] does not fit the rest of the scenario. Delete it to start afresh.")
            raise node.error(message) from None
        return state


def _has_valid_references(state: State) -> bool:
    """Return whether trails and contacts refer only to units and cells that the scenario has."""
    named = set(state.trails).union(*state.contacts.values())
    return named <= state.units.keys() and all(
        trail.cells and all(cell in state.board.grid for cell in trail.cells)
        for trail in state.trails.values()
    )


class _Game(msgspec.Struct, forbid_unknown_fields=True):
    """The [game] table of a game under way."""

    dice_thrown: dict[str, int] = {}
    contacts: dict[str, tuple[str, ...]] = {}
    trails: dict[str, Trail] = {}
    play: dict[str, Any] = {}


def _named_kind(node: Node) -> UnitKind:
    """Return the kind that a unit's or a type's `kind` names."""
    kinds, word = registry.kinds(), node.get("kind")
    kind = kinds[word.choice(kinds)]
    word.check_format(kind.since, kind.id)
    return kind
