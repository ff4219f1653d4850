"""C7: army lists, their limits, their secrecy, and reading them from a spreadsheet."""

import pytest

from hexwright.cli import entry_point
from hexwright_engine.errors import FileError
from hexwright_engine.files import formats
from hexwright_engine.files.csv.rosters import read_rosters
from hexwright_engine.rules.campaign.army_lists import ARMY_LISTS
from hexwright_engine.ruleset import validation
from hexwright_engine.ruleset.edits import setup_edits
from hexwright_engine.ruleset.rosters import Pick, Roster

CLANS = """
[lists.purple]
faction = "Marsh Clans"
attack_force = [
    "HQ: Captain (120)",
    "elites: Wardens (with: claws) (100)",
    "Fast attack: Bikers (135)",
    "heavy: Wagon (90)",
]
"""


@pytest.fixture
def scenario(examples, tmp_path):
    def write(more=CLANS):
        path = tmp_path / "lists.toml"
        path.write_text((examples / "campaign-armies.toml").read_text("utf-8") + more, "utf-8")
        return path

    return write


@pytest.fixture
def session(scenario):
    return formats.open_game(scenario())


def breaches(key, *picks):
    picks = [Pick("", slot, points) for slot, points in picks]
    return ARMY_LISTS.breaches(setup_edits.new_map("campaign"), key, picks)


@pytest.mark.parametrize(
    ("key", "name", "points", "hq", "efh", "efh_points"),
    [
        ("patrol", "Patrol", 500, 1, 1, 200),
        ("attack_force", "Attack Force", 1000, 1, 2, 500),
        ("army", "Army", 1500, 1, 3, 800),
        ("main_force", "Main Force", 2000, 2, 5, 1200),
    ],
)
def test_c7_every_number_is_a_maximum(key, name, points, hq, efh, efh_points):
    full = [("troops", points - efh_points), ("heavy", efh_points)]
    full += [("hq", 0)] * hq + [("fast", 0)] * (efh - 1)
    assert breaches(key, *full) == []
    assert breaches(key, *full, ("hq", 0), ("elite", 1)) == [
        f"{name}: {points + 1} points, at most {points}",
        f"{name}: {hq + 1} HQ choices, at most {hq}",
        f"{name}: {efh + 1} EFH choices, at most {efh}",
        f"{name}: {efh_points + 1} EFH points, at most {efh_points}",
    ]


def test_c7_the_limits_are_an_option(session):
    assert len(validation.warnings(session.state)) == 1
    session.edit(setup_edits.set_option(session.state, "list_limits", [[1000, 1, 3, 500]] * 4))
    assert validation.warnings(session.state) == []


def test_c7_check_warns_of_a_breach_and_accepts_the_file(scenario, capsys):
    assert entry_point.main(["check", str(scenario())]) == 0
    assert "Purple, Attack Force: 3 EFH choices, at most 2 (C7)" in "".join(capsys.readouterr())


@pytest.mark.parametrize("suffix", [".toml", ".hexw"])
def test_lists_survive_saving(session, tmp_path, suffix):
    odd = Roster("Люди <b>", {"army": (Pick('"A": (1), b', "other", 5), Pick("", "hq", 0))})
    session.edit(ARMY_LISTS.set_rosters(session.state, {"orange": odd}))
    formats.save_game(session, tmp_path / f"saved{suffix}")
    again = formats.open_game(tmp_path / f"saved{suffix}").state
    assert ARMY_LISTS.roster_of(again, "orange").lists["army"] == odd.lists["army"]
    wardens = ARMY_LISTS.roster_of(again, "purple").lists["attack_force"][1]
    assert wardens == Pick("Wardens (with: claws)", "elite", 100)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("Captain 120", "Write its slot, name and points"), ("Boss: Captain (1)", "is not a slot")],
)
def test_a_mistyped_choice_is_refused(scenario, line, cause):
    path = scenario(f'[lists.purple]\npatrol = ["{line}"]\n')
    with pytest.raises(FileError, match=cause) as caught:
        formats.open_game(path)
    assert line in path.read_text("utf-8").splitlines()[caught.value.line - 1]


def test_lists_of_a_mistyped_side_are_warned_of(scenario):
    _session, [warning] = formats.open_with_warnings(scenario('[lists.purpel]\nfaction = "x"\n'))
    assert "“purple”" in warning.message


def test_lists_are_secret_and_factions_public(session):
    assert session.view("purple").tables == session.state.tables
    for viewer in ("orange", "public"):
        assert session.view(viewer).tables == {"lists": {"purple": {"faction": "Marsh Clans"}}}
    nameless = Roster("", {"patrol": (Pick("Spy", "hq", 1),)})
    session.edit(ARMY_LISTS.set_rosters(session.state, {"purple": nameless}))
    assert session.view("orange").tables == {}


def test_a_removed_side_takes_its_lists_along(scenario):
    session = formats.open_game(scenario('[[sides]]\nid = "red"\n[lists.red]\nfaction = "Elves"'))
    session.edit(setup_edits.remove_side(session.state, "red"))
    assert session.state.tables == {}


def test_the_battle_sheet_names_the_factions(scenario):
    session = formats.open_game(scenario(CLANS + '[[units]]\nside = "orange"\nat = "D6"\n'))
    session.edit(setup_edits.set_option(session.state, "step_through", False))
    for line in ("purple D5 conquer D6", "done purple", "done orange"):
        session.order(line)
    [sheet] = session.rules.overviews.overview(session.view("orange"), "battles").rows
    assert any("Purple (Marsh Clans)" in remark.text for remark in sheet.messages)


# Spreadsheets

PLAIN = "Name,Slot,Points\nBoss,HQ,120\nTitan,Heavy support,1000\n"
PICKS = (Pick("Boss", "hq", 120), Pick("Titan", "heavy", 1000))


@pytest.fixture
def read(tmp_path):
    def read(content, encoding=None):
        path = tmp_path / "list.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rosters(
            path, ARMY_LISTS, setup_edits.new_map("campaign"), "purple", "army", encoding
        )

    return read


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        "sep=;\r\n" + PLAIN.replace(",", ";").replace("\n", "\r\n"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        ("\ufeff" + PLAIN).encode("utf-16-be"),
        PLAIN.encode("utf-8-sig"),
        "My list; 2nd try,,\n,,\n" + PLAIN.replace("\n", "\n,,\n"),
        PLAIN + "Total:,,1120\n,,1120\nSubtotal,HQ,120\nИтого,,1120\n",
        ',"PTS", notes ,unit,SLOT\n,120 pts,,Boss ,hq\n,1000.00,big,Titan,HEAVY-SUPPORT',
        *(
            PLAIN.replace("1000", points)
            for points in ('"1,000"', "1 000", "1\xa0000", "1.000", '"1.000,00"', "1.00E+03")
        ),
    ],
)
def test_csv_is_read_however_it_was_saved(read, content):
    assert read(content) == {"purple": Roster("", {"army": PICKS})}


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Танк Т-34", "cp1251"),
        ("Jäger d’élite", "cp1252"),
        ("Größe", "cp1252"),
        ("Clan ✓", "utf-8"),
    ],
)
def test_csv_names_keep_their_letters(read, name, encoding):
    roster = read(PLAIN.replace("Boss", name).encode(encoding), encoding)["purple"]
    assert roster.lists["army"][0].name == name


def test_csv_may_hold_several_lists_and_sides(read):
    rows = (
        "Player,Faction,Size,Name,Slot,Points\nOrange,Marsh Clans,1,Boss,HQ,120\n,,,Titan,HS,1000\n"
    )
    assert read(rows + "Main Force\n,,,Boss,HQ,120\npurple,Elves,Army,Boss,HQ,120") == {
        "orange": Roster("Marsh Clans", {"patrol": PICKS, "main_force": PICKS[:1]}),
        "purple": Roster("Elves", {"army": PICKS[:1]}),
    }


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (PLAIN.replace("Slot", "Sort"), 1, "Not found: Slot"),
        (PLAIN.replace("Points", "Points,Cost"), 1, "“Points” and “Cost” mean the same"),
        (PLAIN.replace("HQ", "Leader"), 2, "“Leader” is not a slot"),
        (PLAIN.replace("120", "12.5"), 2, "whole number from 0 to 99999, not “12.5”"),
        (PLAIN.replace("120", "-5"), 2, "whole number"),
        (PLAIN.replace("120", "NaN"), 2, "whole number"),
        (PLAIN.replace("120", ""), 2, "nothing under “Points”"),
        (PLAIN.replace("1000", "1,000"), 3, "more cells than the header"),
        (PLAIN.replace("Boss", '"Boss'), 2, "quotation mark"),
        ("List,Name,Slot,Points\n\n5,Boss,HQ,1", 3, "“5” is not a list"),
        ("Side,Name,Slot,Points\nred,Boss,HQ,1", 2, "no side “red”"),
        ("Faction,Name,Slot,Points\nMarsh Clans,A,HQ,1\nElves,B,HQ,1", 3, "one faction"),
        ("Name,Slot,Points\n", None, "no choices"),
        (b"PK\x03\x04\0\0", None, "Save its sheet as CSV"),
    ],
)
def test_a_fault_in_csv_is_named_with_its_line(read, content, line, cause):
    with pytest.raises(FileError, match=cause) as caught:
        read(content)
    assert caught.value.line == line
