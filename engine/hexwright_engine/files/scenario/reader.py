"""Reads a scenario file, and reports the line of any mistake."""

from pathlib import Path

from hexwright_engine.errors import FileError, HexwrightError, InvalidValue
from hexwright_engine.files import disk, versions
from hexwright_engine.files.scenario import (
    board_tables,
    game_table,
    grid_tables,
    keys,
    side_tables,
    toml_parsing,
    unit_tables,
)
from hexwright_engine.files.scenario.image_files import ImageFiles
from hexwright_engine.files.scenario.line_numbers import KeyPath, line_of
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model import play_aids
from hexwright_engine.model.state import State
from hexwright_engine.ruleset import registry, validation
from hexwright_engine.ruleset.core import RuleSet
from hexwright_engine.session.session import Session


def read(
    data: bytes, path: Path, encoding: str | None = None
) -> tuple[Session, list[HexwrightError]]:
    """Return the scenario as a session, and warnings about it."""
    text = disk.decode_text(data, path, encoding)
    document = toml_parsing.parse(text, path)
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
    warnings = [with_line(warning) for warning in validation.warnings(state)]
    return Session(state, reader.image_files.assets), warnings


class _Reader:
    """A builder of a state from a parsed scenario."""

    def __init__(self, root: Node, folder: Path) -> None:
        self._root = root
        self._unit_nodes: dict[str, Node] = {}
        self.image_files = ImageFiles(folder)

    def locate(self, path: KeyPath) -> KeyPath:
        """Return a key path as the file has it, where a unit is known by its place in a list."""
        if len(path) > 1 and path[0] == "units" and isinstance(path[1], str):
            return (*self._unit_nodes[path[1]].path, *path[2:])
        return path

    def state(self) -> State:
        """Return the scenario's state, or raise InvalidValue with the path of what is wrong."""
        root, in_use = self._root, self._rule_sets_in_use()
        sections, table_keys = _unit_sections(in_use), _table_keys(in_use)
        # A mistyped key is the likelier cause of a missing `rules`, so it is reported first.
        top = root.values(keys.TOP, [*keys.TOP_TABLES, *sections, *table_keys])
        rules = self._rules()
        grid, image = grid_tables.read(root, self.image_files)
        sides, owners = side_tables.read_sides(root.get("sides"), rules, grid)
        side_ids = [side.id for side in sides]
        unit_reader = unit_tables.UnitReader(rules, grid, side_ids, self.image_files)
        types = unit_reader.read_types(root.get("types"))
        unit_nodes = [node for section in sections for node in root.get(section).items()]
        units = unit_reader.read_units(unit_nodes, types)
        self._unit_nodes = dict(zip(units, unit_nodes, strict=True))
        state = State(
            rules.id,
            title=top.get("title", ""),
            board=board_tables.read(root, grid, image, side_ids),
            options=root.get("options").values(rules.options),
            sides=sides,
            players=tuple(
                side_tables.read_player(node, side_ids, units)
                for node in root.get("players").items()
            ),
            types=types,
            tables=unit_reader.read_tables(root, table_keys),
            units=units,
            owners=owners,
            seating=top.get("seating", "gm"),
            seed=top.get("seed"),
            turn=top.get("turn", 1),
        )
        validation.check_state(state)
        return game_table.read(root.get("game"), state) if root.get("game").is_present else state

    def _rule_sets_in_use(self) -> list[RuleSet]:
        """Return the scenario's rule set if that knows all its keys; otherwise every one."""
        name, rule_sets = self._root.get("rules").value, registry.rule_sets()
        if isinstance(name, str) and name in rule_sets:
            own = [rule_sets[name]]
            known = {*keys.TOP_TABLES, *_unit_sections(own), *_table_keys(own)}
            if self._root.table().keys() <= known | {field.key for field in keys.TOP}:
                return own
        return list(rule_sets.values())

    def _rules(self) -> RuleSet:
        """Return the scenario's rule set, after checking its format."""
        root = self._root
        root.require("format")
        rules = registry.rule_sets()[root.require("rules").choice(registry.rule_sets())]
        root.get("rules").check_format(rules.since, rules.id)
        for table in play_aids.TABLES:
            root.get(table.key).check_format(2)
        return rules


def _unit_sections(rule_sets: list[RuleSet]) -> list[str]:
    """Return the keys of the lists that hold these rule sets' units."""
    return list(dict.fromkeys(kind.section for rules in rule_sets for kind in rules.kinds))


def _table_keys(rule_sets: list[RuleSet]) -> list[str]:
    """Return the keys of these rule sets' tables, and of those that all games have."""
    own = [table for rules in rule_sets for table in rules.tables]
    return [table.key for table in (*play_aids.TABLES, *own)]
