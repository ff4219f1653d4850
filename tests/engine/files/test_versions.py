"""A scenario can have only the keys of the format that it says it is in."""

import pytest

from hexwright_engine.errors import FileError, InvalidValue
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.files.scenario import keys
from hexwright_engine.files.scenario.node import Node
from hexwright_engine.model.fields import Field
from hexwright_engine.ruleset import registry
from support.paths import SAVED


def key_names(prefix, fields):
    for field in fields:
        if field.since == 1:
            yield f"{prefix}.{field.key}"
            yield from key_names(f"{prefix}.{field.key}", field.fields)


def keys_allowed_in_format_1():
    groups = {
        name.lower(): fields
        for name, fields in vars(keys).items()
        if isinstance(fields, tuple) and isinstance(fields[0], Field)
    }
    for rules in map(registry.rule_sets().get, ("air", "campaign", "skirmish", "free")):
        groups[f"{rules.id}.options"] = rules.options
        groups |= {f"{rules.id}.{table.key}": table.fields for table in rules.tables}
        groups |= {kind.id: kind.fields for kind in rules.kinds if kind.since == 1}
    return {name for prefix, fields in groups.items() for name in key_names(prefix, fields)}


def test_each_key_added_since_format_1_says_so():
    """If this fails, give the new Field `since=2`."""
    released = (SAVED / "format-1/keys.txt").read_text("utf-8").split()
    assert keys_allowed_in_format_1() == set(released)


def test_a_written_scenario_says_format_2(examples, tmp_path):
    session = open_game(examples / "air-turn.toml")
    save_game(session, path := tmp_path / "new.toml")
    assert path.read_text("utf-8").startswith("format = 2\n")
    assert open_game(path).state.units == session.state.units


def test_a_new_key_needs_the_format_raised(tmp_path, monkeypatch):
    monkeypatch.setattr(keys, "SIDE", (*keys.SIDE, Field("name", "", "text", since=2)))
    rest = 'rules = "free"\ngrid = { kind = "square", columns = 4, rows = 4 }\n[[sides]]\nid = "a"'
    path = tmp_path / "map.toml"
    path.write_text(f"format = 1\n{rest}")
    assert open_game(path).state.sides[0].id == "a"
    path.write_text(f'format = 1\n{rest}\nname = "A"')
    with pytest.raises(FileError, match=r"line 6: “name” is new in format 2.* Raise “format”"):
        open_game(path)
    path.write_text(f'format = 2\n{rest}\nname = "A"')
    assert open_game(path).state.sides[0].name == "A"


def test_so_does_a_new_key_in_a_group_and_a_new_value():
    root = Node({"gun": {"burst": 2}, "rules": "naval"}, version=1)
    gun = Field("gun", "", "group", fields=(Field("burst", "", since=2),))
    with pytest.raises(InvalidValue, match="“burst” is new") as caught:
        root.values([gun], ["rules"])
    assert caught.value.path == ("gun", "burst")
    with pytest.raises(InvalidValue, match="“naval” is new"):
        root.get("rules").check_format(2, "naval")
