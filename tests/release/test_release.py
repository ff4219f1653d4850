"""The commands and the library still answer as release 0.1.0 did. They may only add keys.

`record.py` says how the expectations are recorded. To see a changed value itself, run the command
that the failure names in this checkout and in the release's.
"""

import json
import re

import pytest

from hexwright_engine import HexwrightError, open_game
from release import record

CORRECTED = {
    r".*check: json\.warnings": "A seed that is easy to guess gets a warning.",
    r".*export toml.*: scenario\.format": "Files are written in the latest format.",
    r".*/export png: json\.height": "A picture's title and legend take other room.",
    r".*read as .*: json\.(orders|details|ok)": "A guess is a question.",
    r".*/seat of .*: reading\.(orders|counts)": "A guess is a question.",
    r"saved-campaign/(.*bots|seats' orders)": "A beaten army prefers an empty hex (C21).",
}
"""The answers that differ from the release's on purpose, as "game/case: key", with the reasons."""


def expected(name):
    return json.loads((record.EXPECTED / f"{name}.json").read_text("utf-8"))


@pytest.mark.parametrize("name", record.NAMES)
def test_every_key_of_the_release_has_the_same_value(name):
    if name.startswith("saved-") and not record.SAVED_GAMES.is_dir():
        pytest.skip("the folder of games saved by the release is absent")
    actual, changed = record.collect(name), []
    for case, digests in expected(name).items():
        for key, digest in digests.items():
            if any(re.match(pattern, f"{name}/{case}: {key}") for pattern in CORRECTED):
                # A corrected list may have other items, but it is still there.
                if key.partition("[")[0] not in actual[case]:
                    changed.append(f"{case}: {key} is gone")
            elif actual[case].get(key) != digest:
                changed.append(f"{case}: {key}")
    assert not changed, "\n".join(changed)


def test_the_library_keeps_its_names_and_signatures():
    surface = record.library_surface()
    for name, old in expected("library").items():
        assert surface[name][: len(old)] == old, name
        if old and isinstance(old[0], list):
            assert all(default for _name, _kind, default in surface[name][len(old) :]), name


def test_a_new_key_changes_no_digest_but_a_new_value_or_entry_does():
    old = record.digests({"units": [{"id": "A"}], "owners": {"A1": "red"}})
    added = record.digests({"units": [{"id": "A", "new": 1}], "owners": {"A1": "red"}})
    changed = record.digests({"units": [{"id": "B"}], "owners": {"A1": "red", "A2": "red"}})
    assert old.items() < added.items()
    assert [key for key in old if old[key] != changed[key]] == ["units[].id", "owners"]


def test_a_shortened_flag_still_means_what_it_did(examples, tmp_path):
    file, out = str(examples / "air-turn.toml"), str(tmp_path / "out.png")
    whole = record.run("export", file, out, "--region", "A1:C3", "--max-size", "1MiB")
    assert whole["status"] == 0
    assert record.run("export", file, out, "--re", "A1:C3", "--ma", "1MiB") == whole


def test_the_chat_bot_of_the_releases_manual_runs(examples, tmp_path):
    open_game(examples / "air-turn.toml").save(path := tmp_path / "war.hexw")
    talk = [("one", "P2 fly D11 facing 3"), ("Игрок 2", "P2 fly D11 facing 3"), ("two", "report")]
    game, sent = open_game(path), []
    for author, text in [*talk, ("one", "done one"), ("two", "done two")]:
        try:
            seat = game.player(author)
            sent.append(seat.report() if text == "report" else seat.order(text) or "Noted.")
        except HexwrightError as error:
            sent.append(error)
        game.save(path)
    assert [isinstance(each, str) for each in sent] == [False, True, True, True, True]
    assert sent[1] == "Noted."
    assert {unit["id"]: unit["at"] for unit in open_game(path).gm().data()["units"]}["P2"] == "D11"


def test_the_orders_of_the_releases_manual_run(examples, tmp_path):
    (orders := tmp_path / "turn.orders").write_text(
        "P2 fly D11 facing 3 speed 4\n"
        "P2 attack T3 with bomb count 2 roll 6 5\n"
        "P1 fly J17 facing 2 via G19\n"
        "done blue\n"
        "gm set T3 health 4 because the second bomb was a dud\n"
    )
    out = str(tmp_path / "out.hexw")
    assert (
        record.run("play", str(examples / "air-turn.toml"), str(orders), "-o", out)["status"] == 0
    )
    units = {unit["id"]: unit for unit in record.run("show", out)["json"]["units"]}
    assert (units["P1"]["at"], units["P2"]["at"], units["T3"]["health"]) == ("J17", "D11", 4)
