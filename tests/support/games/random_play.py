"""Builds seeded random games, and plays them only by what their rule sets offer."""

from contextlib import suppress

from hexwright_engine.errors import HexwrightError, IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.model.preview import Draft
from hexwright_engine.model.state import GM
from hexwright_engine.rules.skirmish.abilities import ABILITIES
from hexwright_engine.ruleset import gm_orders, order_dispatch, registry
from hexwright_engine.ruleset.core import moves_by_rule
from hexwright_engine.ruleset.views import display_of
from hexwright_engine.session import step_text
from hexwright_engine.session.history_correction import try_correction
from support.games.builders import bandit, flak, game, jet
from support.games.campaigns import campaign
from support.games.skirmishes import blue, green, red, skirmish, wall

STEPS = 70
SIZE = {"columns": 8, "rows": 8}
STORES = {
    "ir": {"type": "air-missile", "range": 5, "accuracy": 3, "damage": 2},
    "command": {"type": "air-missile", "guidance": "radio-command", "range": [2, 7], "accuracy": 5},
    "maverick": {"type": "ground-missile", "range": 6, "accuracy": 4, "damage": 3},
    "pod": {"type": "rockets", "range": 4, "salvos": 2, "anti_air": True},
    "bomb": {"type": "bomb", "accuracy": 4, "damage": 3},
}


def random_cell(rng):
    return f"{rng.choice('CDEF')}{rng.randint(3, 6)}"


def random_cell_of(grid, rng):
    """Return a cell as `random_cell` does, whatever the grid's size and labels."""
    return grid.clamped((rng.choice(range(2, 6)), rng.randint(2, 5)))


def air_game(rng):
    def pilot():
        return {
            "at": random_cell(rng),
            "facing": rng.randint(1, 6),
            "altitude": rng.choice([1, 2, 2, 3]),
            "speed": rng.randint(1, 3),
            "speeds": [1, rng.choice([4, 10])],
            "manoeuvre": rng.choice([3, 6]),
            "luck": 6,
            "radar": 4,
            "stores": dict.fromkeys(rng.sample(sorted(STORES), 2), 2),
        }

    flags = "typed_dice natural_rolls climb_moves_forward contacts_fade terrain_masking"
    return game(
        jet(**pilot()),
        jet(id="P3", **pilot()),
        bandit(**pilot()),
        bandit(id="M4", arrives=rng.choice([0, 2]), **pilot()),
        flak(random_cell(rng), 2, radar=5, sam={"range": 4, "accuracy": 4}, countermeasure=5),
        {"id": "T5", "side": "red", "kind": "ground", "at": random_cell(rng)},
        grid={"kind": rng.choice(["hex-flat", "hex-pointy"]), **SIZE},
        players=[{"name": "one", "units": ["P1"]}, {"name": "two", "units": ["P3"]}],
        terrain={"forest": ["C3", "D4", "E6"], "mountain": ["E4", "F5"]},
        stores=STORES,
        goals=rng.choice([None, {"raid": {"side": "blue", "units": ["T5"]}}]),
        options={flag: rng.random() < 0.4 for flag in flags.split()}
        | {"confirm": rng.choice(["all", "judgement"]), "critical_roll": 10, "turn_limit": 6},
        seed=rng.randrange(10**6),
    )


def campaign_game(rng):
    """Return a campaign of three sides at close quarters, each with a road behind it."""
    flags = "step_through ban_binds_all passive_needs_base"
    return campaign(
        armies={"blue": "C3:2 D3:1 C4:3", "red": "E4:2 D4:1 E5:3", "green": "D5:2 C5:1"},
        holds={"blue": "B3 B2", "red": "F4 F5", "green": "C6"},
        hqs={"blue": "B3", "red": "F4", "green": "C6"},
        bases={"blue": "C3 D3", "red": "E4", "green": "D5", "": "D4 C4"},
        roads={"": "B3 C3 D3 E4 F4", "green": "C6 D5"},
        specials=[{"at": "D4", "effects": {"ap": 2, "odds": 10, "supply": True}}],
        grid=SIZE,
        options={flag: rng.random() < 0.7 for flag in flags.split()}
        | {"battles": rng.choice(["table", "table", "roll"]), "ap": 9},
        seed=rng.randrange(10**6),
    )


def skirmish_game(rng):
    """Return a skirmish of two or three sides in two rooms, with random abilities."""
    cells = rng.sample([f"{column}{row}" for column in "BCDEFG" for row in range(2, 8)], 14)
    sides = [blue, red] * 3 + [green] * rng.randint(0, 1)
    units = [
        side(f"X{n}", cells.pop(), " ".join(rng.sample(sorted(ABILITIES), 6)), hit_points=40)
        for n, side in enumerate(sides)
    ]
    flags = "diplomats_protect_each_other sweep_hits_allies opportunity_attacks"
    return skirmish(
        *units,
        solid=cells.pop(),
        difficult=cells.pop(),
        low=" ".join(cells),
        walls=[wall((4, 0), (4, 3)), wall((4, 3), (4, 4), door=True)],
        grid=SIZE,
        options={flag: rng.random() < 0.6 for flag in flags.split()}
        | {"diagonal": rng.randint(1, 2), "turn_limit": 8},
        seed=rng.randrange(10**6),
    )


def plain_game(rules, rng):
    rule_set = registry.rule_sets()[rules]
    units = [
        {"kind": kind.id, "side": side, "at": random_cell(rng)}
        for kind in rule_set.kinds
        for side in ("blue", "red")
    ]
    grid = {"kind": rng.choice(rule_set.grids), **SIZE}
    return game(*units, rules=rules, grid=grid, seating=rng.choice(["gm", "hotseat"]))


def filled_order(choice, rng):
    """Return the choice's order, with random answers that its form would accept."""

    def answer(field):
        if field.shape == "choice":
            return rng.choice(sorted(field.choices))
        if field.shape == "int":
            return rng.randint(int(field.low), int(min(field.high, 20)))
        return rng.random() < 0.5 if field.shape == "bool" else field.default or "so be it"

    return choice.with_answers({field.key: answer(field) for field in choice.asks})


def allowed_orders(choices, rng):
    return [filled_order(choice, rng) for choice in choices if not choice.disabled]


def move_orders(rules, view, unit, rng):
    if not moves_by_rule(rules, unit):
        return []
    try:
        dials = rules.movement.move_range(view, Draft.of(unit.id)).dials
    except IllegalOrder:
        return []
    reach = rules.movement.move_range(
        view, Draft.of(unit.id, {d.key: rng.randint(d.low, d.high) for d in dials})
    )
    if not reach.destinations:
        return []
    cell = rng.choice(sorted(reach.destinations))
    ending = reach.plan(cell, rng.choice(sorted(reach.facings(cell)) or [None]))
    assert all(remark.text for remark in reach.preview(ending).messages)
    return allowed_orders(reach.choices(cell), rng) or [ending.order]


def unit_orders(rules, view, unit, rng):
    """Return a unit's moves, its attacks and its other orders, as three lists."""
    others = allowed_orders(rules.unit_actions.choices(view, unit), rng)
    with suppress(IllegalOrder):
        rules.unit_actions.check_can_order(view, unit)
        attacks = [
            each.order.with_args(count=rng.randint(1, each.max_count))
            for each in (rules.combat.attacks(view, [unit]) if rules.combat else ())
            if each.order
        ]
        return move_orders(rules, view, unit, rng), attacks, others
    return [], [], others


def side_orders(rules, view, rng):
    """Return the orders that the overviews and the supply overlay offer."""
    keys = rules.overviews.titles if rules.overviews else ()
    rows = [row for key in keys for row in rules.overviews.overview(view, key).rows]
    choices = [choice for row in rows for choice in row.choices]
    if rules.supply and view.side(view.viewer):
        lens = rules.supply.overlay(view, view.viewer)
        cell = random_cell_of(view.board.grid, rng)
        assert lens.at(cell).messages
        choices += lens.choices(cell)
    return allowed_orders(choices, rng)


def is_acceptable(session, order):
    """Return False if the GM's order stacks units or names a side twice, which no form prevents."""
    try:
        check_accepted(session, order, GM)
    except IllegalOrder as error:
        if error.rule in ("C3", "C6", "S1", "W6") or order.verb == "gm-order":
            return False
        raise
    return True


def random_gm_orders(session, rng):
    state = session.state
    unit, cell = rng.choice(state.sorted_units()), random_cell_of(state.board.grid, rng)
    orders = [session.rules.unit_actions.free_move_order(unit, cell)]
    for choice in gm_orders.choices(state, unit, cell):
        if (
            choice.order.verb == "gm-set"
        ):  # Its value is free text, so the form cannot vouch for it.
            named = registry.kinds()[unit.kind].field("name")
            key, value = (
                ("name", "Red Baron") if named else (next(iter(choice.asks[0].choices)), "1")
            )
            orders.append(choice.with_answers({"key": key, "value": value}))
        elif choice.order.get("control") != "bot":  # Bots have tests of their own.
            orders.append(filled_order(choice, rng))
    return [order for order in [rng.choice(orders)] if is_acceptable(session, order)]


def offered_orders(session, rng):
    """Return lists of offered orders, each with who gives them and a weight for drawing it."""
    waiting = rng.choice(session.rules.decisions(session.state))
    rules, who = session.rules, waiting.who
    view = session.view(who)
    [decision] = [each for each in rules.decisions(view) if each.who == who]
    assert decision.choices, "the game is stuck"
    offered = [
        (who, [filled_order(c, rng) for c in decision.choices], 3),
        (GM, random_gm_orders(session, rng), 1),
    ]
    offered.append((who, side_orders(rules, view, rng), 2))
    if own := [unit for unit in view.sorted_units() if unit.side == who and unit.kind != "base"]:
        orders = unit_orders(rules, view, rng.choice(own), rng)
        offered += zip([who] * 3, orders, (3, 9, 0.5), strict=True)
    return [each for each in offered if each[1]]


def check_accepted(session, order, who):
    before = session.state
    session.order(order, by=who)
    session.undo()
    assert session.state == before


def check_garbled(session, order, who, rng):
    """Check that an order with one word changed is carried out, or refused without a trace."""
    words = order_dispatch.format_order(order, session.state).split()
    words[rng.randrange(len(words))] = rng.choice(["0", "-3", "99", "A1", "M2", "gun", "roll 21"])
    before = session.state, session.head, list(session.steps), session.drawn_seed
    try:
        check_accepted(session, " ".join(words), who)
    except HexwrightError:
        assert (session.state, session.head, session.steps, session.drawn_seed) == before


def check_shown(session, step):
    for viewer in (GM, *session.state.everyone()):
        view = session.view(viewer)
        assert len(display_of(view).counters) == sum(not unit.tray for unit in view.units.values())
        assert not any("{" in line for line in step_text.describe_steps([step], view))
        assert all(
            f.text
            for unit in view.units.values()
            for f in session.rules.unit_actions.facts(view, unit)
        )


def reopened(session, path):
    save_game(session, path)
    opened = open_game(path)
    opened.present = session.present
    assert (opened.state.units, opened.state.play) == (session.state.units, session.state.play)
    return opened


BUILDERS = {"air": air_game, "campaign": campaign_game, "skirmish": skirmish_game}


def play_at_random(session, rng, tmp_path):
    """Play random orders, checking undo, saving and every view after each."""
    session.present = frozenset(rng.choice([(), (GM, "blue", "red"), (GM, "blue", "red")]))
    while session.head < STEPS and not session.rules.result(session.state):
        lists = offered_orders(session, rng)
        for who, orders, _weight in lists:
            check_accepted(session, rng.choice(orders), who)
        [(who, orders, _weight)] = rng.choices(lists, [each[2] for each in lists])
        order = rng.choice(orders)
        check_garbled(session, order, who, rng)

        copy = reopened(session, tmp_path / rng.choice(["game.toml"] * 3 + ["game.hexw"]))
        step, again = session.order(order, by=who), copy.order(order, by=who)
        assert (step.events, step.rolls, step.change) == (again.events, again.rolls, again.change)
        check_shown(session, step)
    assert session.state.turn > 1 or session.rules.result(session.state)
    assert reopened(session, tmp_path / "game.hexw").state == session.state

    # Correcting the first step with itself runs the whole game again, to the same end.
    mending = try_correction(session, 0, [step_text.step_title(session.steps[0], session.state)])
    assert (mending.refusal, mending.session.state) == (None, session.state)
