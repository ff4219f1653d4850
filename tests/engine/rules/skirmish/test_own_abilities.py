"""The GM's own abilities (S31), a card's own numbers, and open modifiers (S32)."""

import pytest

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.files import formats
from hexwright_engine.model.state import GM
from hexwright_engine.rules.skirmish import bots
from hexwright_engine.rules.skirmish.position import Position
from hexwright_engine.ruleset.order_dispatch import parse_order
from hexwright_engine.ruleset.views import card_of
from hexwright_engine.session.rights import check_side
from support.games.builders import play, refusal
from support.games.skirmishes import (
    blue,
    costs,
    legal,
    red,
    skirmish,
    turn_state_of,
    verdicts,
    wall,
    wounds,
)

HERO, FOE = blue("hero", "B2"), red("foe", "H2")
INSPIRING = {"affects": "allies", "within": 6, "attack": 2}


def game(ability, *units, **keys):
    """Return a skirmish with one own ability, called Gift."""
    return skirmish(*units, format=2, abilities={"Gift": ability}, **keys)


def gifted(character):
    return {**character, "own_abilities": ["Gift"]}


def affected(session):
    return " ".join(n for n, each in Position(session.state).characters.items() if each.bonuses)


def told(session, *lines):
    return " ".join(play(session, *lines))


@pytest.mark.parametrize(
    ("targets", "expected"),
    [
        ({}, "chief"),
        ({"affects": "allies"}, "hero near"),
        ({"affects": "allies", "within": 7}, "far hero near"),
        ({"affects": "allies", "group": "followers"}, "hero"),
        ({"affects": "allies", "where": "adjacent"}, "near"),
        ({"affects": "allies", "where": "sight"}, "far hero near"),
        ({"affects": "allies", "where": "anywhere"}, "far hero hidden near"),
        ({"affects": "side", "within": 2}, "chief near"),
        ({"affects": "enemies"}, "foe"),
        ({"affects": "allies", "when": "wounded"}, "near"),
        ({"affects": "allies", "when": "unhurt"}, "hero"),
    ],
)
def test_s31_whom_an_ability_affects(targets, expected):
    units = (
        gifted(blue("chief", "E5")),
        blue("hero", "E11", group="Followers"),
        blue("far", "E12"),
        blue("near", "D4", health=50),
        blue("hidden", "G5"),
        red("foe", "B5"),
    )
    session = game({**targets, "attack": 2}, *units, walls=[wall((6, 0), (6, 16))])
    assert affected(session) == expected


def test_s31_a_bonus_is_named_in_the_preview_the_card_and_the_roll():
    session = game(INSPIRING, HERO, gifted(blue("chief", "B4")), FOE)
    attack = verdicts(session)["foe"]
    assert (attack.chance, "d20 + 5 + 2 (Gift) against 15" in attack.message.text) == (0.65, True)
    notes = [card_of(session.state, session.state.units[n]).notes for n in ("chief", "hero")]
    assert notes == [("Gift – Allies within 6: +2 attack",), ("Affected by Gift: +2 attack",)]
    assert "+ 5 + 2 (Gift) = 15 against 15, a hit" in told(session, "hero attack foe roll 8")


def test_s31_one_ability_counts_once_and_ends_with_its_last_holder():
    chiefs = (gifted(blue(name, at)) for name, at in (("one", "B4"), ("two", "B6")))
    session, chances = game(INSPIRING, HERO, *chiefs, FOE), []
    for name in ("one", "two"):
        chances.append(verdicts(session)["foe"].chance)
        play(session, f"gm set {name} health 0")
    assert [*chances, verdicts(session)["foe"].chance] == [0.65, 0.65, 0.55]


@pytest.mark.parametrize(("mover", "to"), [("hero", (1, 2)), ("chief", (1, 7))])
def test_s31_a_previewed_move_has_the_bonuses_of_the_move_itself(mover, to):
    session = game(INSPIRING, HERO, gifted(blue("chief", "B9")), FOE)
    previewed = Position(session.state).with_moved(mover, to).characters
    assert affected(session) == ""
    play(session, f"{mover} move {session.state.board.grid.name(to)}")
    assert (affected(session), Position(session.state).characters) == ("hero", previewed)


def test_s31_defence_and_damage():
    session = game({"defence": 3, "damage": 5}, gifted(HERO), gifted(FOE), blue("pal", "B3"))
    assert "against 18 (Gift +3), a miss" in told(session, "pal attack foe roll 12")
    assert "takes 30 (Gift +5) damage" in told(session, "hero attack foe roll 20")


@pytest.mark.parametrize(
    ("when", "foe", "chance"),
    [
        ("close", red("foe", "C3"), 0.75),
        ("close", FOE, 0.55),
        ("ranged", red("foe", "C3"), 0.55),
        ("ranged", FOE, 0.75),
        ("against-wounded", FOE, 0.55),
        ("against-wounded", red("foe", "H2", health=99), 0.75),
    ],
)
def test_s31_conditions_of_one_attack(when, foe, chance):
    assert verdicts(game({"when": when, "attack": 4}, gifted(HERO), foe))["foe"].chance == chance


def test_s31_a_bonus_for_standing_still_ends_with_a_move_and_returns_next_round():
    session = game({"when": "still", "attack": 4}, gifted(HERO), FOE)
    assert affected(session) == "hero"
    play(session, "hero move C2")
    assert affected(session) == ""
    play(session, "done blue", "done red")
    assert (session.state.turn, affected(session)) == (2, "hero")


def test_s26_a_cards_speed_sets_both_moves():
    session = skirmish(blue("hero", "A1", speed=3), FOE, format=2)
    assert max(costs(session).values()) == 6
    play(session, "hero move A5")
    assert refusal(session, "hero attack foe") == "S26"


def test_s31_speed_is_fixed_as_the_activation_begins():
    aura = {"affects": "allies", "where": "adjacent", "speed": 2}
    session = game(aura, HERO, gifted(blue("chief", "A1")), FOE)
    play(session, "hero move B6", "hero move B10", "hero attack foe roll 19")
    assert (affected(session), wounds(session)) == ("", {"foe": 10})


def test_s31_an_extra_attack_may_follow_a_move_but_not_a_power():
    session = game({"extra_attacks": 1}, gifted(HERO), FOE)
    play(session, "hero move C2", "hero attack foe roll 19", "hero attack foe roll 19")
    assert (wounds(session), refusal(session, "hero attack foe")) == ({"foe": 20}, "S26")
    session = game({"extra_attacks": 1}, gifted(blue("hero", "B2", "force-burst")), FOE)
    play(session, "hero use force-burst")
    assert refusal(session, "hero attack foe") == "S26"


def test_s31_an_extra_attack_leaves_the_move_and_a_double_attack_does_not():
    session = game({"extra_attacks": 1}, gifted(blue("hero", "B2", "double-attack")), FOE)
    play(session, "hero attack foe", "hero attack foe")
    assert max(costs(session).values()) == 6
    play(session, "hero attack foe")
    assert turn_state_of(session).acted == ["hero"]


def test_s31_a_granted_ability_works_as_the_cards_own():
    aura = {"affects": "allies", "within": 2, "grants": "invisible"}
    session = game(aura, HERO, FOE, gifted(red("chief", "H4")))
    assert legal(session) == "chief"


@pytest.mark.parametrize(("save", "lost"), [(13, {"foe": 10}), (14, {})])
def test_s31_a_save_avoids_a_hit_and_is_rolled_after_evade(save, lost):
    session = game({"save": 14}, HERO, gifted(red("foe", "H2", "evade")))
    assert "for Gift, needing 14" in told(session, f"hero attack foe roll 19 2 {save}")
    assert wounds(session) == lost


def test_a_cards_own_numbers_come_before_the_maps():
    own = {"force-burst": {"damage": 25, "cost": 4}}
    units = blue("hero", "B2", "force-burst", powers=own), blue("pal", "N2", "force-burst")
    session = skirmish(*units, FOE, format=2, powers={"force-burst": {"damage": 15}})
    assert "Force points left: 1" in told(session, "hero use force-burst")
    play(session, "pal use force-burst")
    assert wounds(session) == {"foe": 40}


@pytest.mark.parametrize(
    ("ability", "words"),
    [
        ({"within": 3, "attack": 1}, "“within” means nothing when “affects” is “self”"),
        ({"when": "close", "speed": 1}, "“speed” means nothing when “when” is “close”"),
        ({"atack": 1}, "attack"),
    ],
)
def test_s31_a_value_that_would_be_ignored_is_refused(ability, words):
    with pytest.raises(HexwrightError, match=words):
        game(ability, HERO, FOE)


@pytest.mark.parametrize("suffix", [".toml", ".hexw"])
def test_abilities_and_own_numbers_are_saved(tmp_path, suffix):
    hero = gifted(blue("hero", "B2", "evade", powers={"evade": {"save": 6}}, notes="a\nb", cost=9))
    session = game(INSPIRING, hero, FOE)
    formats.save_game(session, tmp_path / f"game{suffix}")
    state = formats.open_game(tmp_path / f"game{suffix}").state
    assert (state.units, state.tables) == (session.state.units, session.state.tables)


def test_a_bot_takes_its_extra_attack():
    session = game({"extra_attacks": 1}, gifted(HERO), FOE)
    play(session, "hero move C2", "hero attack foe")
    assert bots.decide(session.view("blue"), "blue").verb == "attack"


def test_bots_finish_a_game_with_every_effect():
    effects = {"attack": 9, "defence": -1, "damage": 40, "speed": -5, "extra_attacks": 1}
    ability = {"affects": "side", **effects, "grants": "draw-fire", "save": 16}
    units = gifted(HERO), blue("pal", "B4"), gifted(FOE), red("slow", "H4", speed=0)
    session = game(ability, *units)
    play(session, "gm control blue bot", "gm control red bot")
    for _round in range(20):
        if turn_state_of(session).winners is None:
            play(session, "done gm")
    assert len(turn_state_of(session).winners) == 1


def test_s32_a_modifier_shows_in_the_sums_until_the_activation_ends():
    session = skirmish(HERO, FOE, blue("pal", "B4"))
    assert "modifier of -3 to attack: smoke" in told(session, "hero modifier -3 for smoke")
    assert verdicts(session)["foe"].chance == 0.4
    assert "+ 5 − 3 (smoke) = 14" in told(session, "hero attack foe roll 12", "hero end")
    assert (affected(session), refusal(session, "pal modifier 21")) == ("", "S32")


@pytest.mark.parametrize("line", ["hero modifier 2", "hero attack foe modifier 2"])
def test_s32_a_player_may_add_a_modifier_only_with_no_gm(line):
    alone, refereed = (skirmish(HERO, FOE, seating=s).view("blue") for s in ("no-gm", "hotseat"))
    check_side(parse_order(line, alone), alone)
    with pytest.raises(IllegalOrder, match="Only the GM"):
        check_side(parse_order(line, refereed), refereed)


def test_squads_show_their_points_and_who_has_acted():
    units = blue("hero", "B2", cost=30), blue("pal", "B4", cost=12), red("foe", "H2", cost=7)
    session = skirmish(*units, format=2)
    play(session, "hero end", "gm set pal health 0")
    rows = session.rules.overviews.overview(session.view(GM), "squads").rows
    assert [[row.heading, *(each.text for each in row.messages)] for row in rows] == [
        ["Blue · 30 of 42 points left", "Have acted: hero", "Defeated: pal"],
        ["Red · 7 points", "Still to act: foe"],
    ]
