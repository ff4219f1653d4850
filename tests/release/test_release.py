"""The commands and the library still answer as release 0.1.0 did. They may only add keys.

`record.py` says how the expectations are recorded. To see a changed value itself, run the command
that the failure names in this checkout and in the release's.
"""

import json
from functools import cache

import pytest

from release import record

NAMES = sorted(path.stem for path in record.EXPECTED.glob("*.json") if path.stem != "library")
collect = cache(record.collect)


def expected(name):
    return json.loads((record.EXPECTED / f"{name}.json").read_text("utf-8"))


def changed_keys(name, kind):
    if name.startswith("saved-") and not record.SAVED_GAMES.is_dir():
        pytest.skip("the folder of games saved by the release is absent")
    actual = collect(name)[kind]
    return [
        f"{case}: {key}"
        for case, kinds in expected(name).items()
        for key, digest in kinds[kind].items()
        if actual.get(case, {}).get(key) != digest
    ]


# A game's two tests are neighbours, so that parallel runs seldom collect its answers twice.
@pytest.mark.parametrize("kind", ["data", "sentences"])
@pytest.mark.parametrize("name", NAMES)
def test_every_key_of_the_release_has_the_same_value(name, kind):
    changed = changed_keys(name, kind)
    assert not changed, "\n".join(changed)


def test_the_library_keeps_its_names_and_signatures():
    surface = record.library_surface()
    for name, old in expected("library").items():
        assert surface[name][: len(old)] == old, name
        if old and isinstance(old[0], list):
            assert all(default for _name, _kind, default in surface[name][len(old) :]), name


def test_a_new_key_changes_no_digest_but_a_new_value_or_entry_does():
    old, _ = record.digests({"units": [{"id": "A"}], "owners": {"A1": "red"}})
    added, _ = record.digests({"units": [{"id": "A", "new": 1}], "owners": {"A1": "red"}})
    changed, _ = record.digests({"units": [{"id": "B"}], "owners": {"A1": "red", "A2": "red"}})
    assert old.items() < added.items()
    assert [key for key in old if old[key] != changed[key]] == ["units[].id", "owners"]
