"""Reading campaign posts, in English and in Finnish."""

import pytest

from hexwright.wordlists import load_word_lists
from hexwright_engine.files.formats import open_game
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.posts.parsing import reader_of
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.review import build_reviews
from hexwright_engine.posts.validation import read_post
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.ruleset import order_dispatch
from support.games.campaigns import campaign, cell

WORDS = load_word_lists()


def border():
    """C4 borders B4 and D4, and D4 the red army in E4. B4, the Manufactorum, has no base."""
    return campaign(
        {"blue": "B4:1 C4:2 D4:3", "red": "E4:2", "green": "A9"},
        holds={"red": "E4 E5"},
        bases={"blue": "C4 D4"},
        hqs={"blue": "C4"},
        specials=[{"at": "B4", "name": "Manufactorum"}, {"at": "D3", "name": "Myllymäki"}],
    )


STATE = border().state


def read(text, earlier=""):
    earlier = [order_dispatch.parse_order(f"blue {x}", STATE) for x in earlier.split(";") if x]
    return read_post(STATE, posters_of(STATE)[0], text, WORDS, earlier)


def lines(orders):
    return "; ".join(
        order_dispatch.format_order(each, STATE).removeprefix("blue ") for each in orders
    )


def found(reading):
    return lines(each.order for each in reading.orders)


def asked(reading):
    return [question for question in reading.questions if question.blocks]


@pytest.mark.parametrize(
    ("text", "orders"),
    [
        ("Move to B3 with the army in B4.", "B4 move B3"),
        ("B4-B3, C4 -> C3", "B4 move B3; C4 move C3"),
        ("B4 marches to B3 and C4 to C3.", "B4 move B3; C4 move C3"),
        ("Moves:\nB4 to B3\nC4 to C3", "B4 move B3; C4 move C3"),
        ("B4 (size 1) joins C4 (size 2), making size 3.", "B4 move C4"),
        ("C4 is joined by the army in B4.", "B4 move C4"),
        ("The patrol moves to B3.", "B4 move B3"),
        ("D4 moves to D3, leaving one dot behind.", "D4 move D3 size 2"),
        ("D4 moves to D3. Only one dot.", "D4 move D3 size 1"),
        ("Split D4: one dot to D3, one dot to D5.", "D4 move D3 size 1; D4 move D5 size 1"),
        ("Half of C4 goes to C3, and the rest digs in.", "C4 move C3 size 1; C4 defence"),
        ("Build defences in C4 and D4.", "C4 defence; D4 defence"),
        ("C4 and D4 both fortify.", "C4 defence; D4 defence"),
        ("The army in B4 stays put. It builds a base.", "B4 base"),
        ("B4 doesn't move, but builds a base.", "B4 base"),
        ("C4:\nraise troops (they arrive next turn)", "C4 troops"),
        ("The troops at the base in C4 build a road to C3.", "C4 road C3"),
        ("D4 advances on E4 and storms it. Rolled 12.", "D4 conquer E4 roll 12"),
        ("D4 moves into E4 to sabotage the base.", "D4 sabotage E4"),
        ("Send a patrol from D4 to scout E4.", "D4 recon E4"),
        ("D4 blows up the supply line in E4", "D4 cut E4"),
        ("B4 takes B3 (1 AP + 1 for no road = 2 AP). Total 2/6.", "B4 move B3"),
        ("C4 listens in on red, with 2 extra AP.", "C4 eavesdrop red ap 4"),
        ("B4 moves to B3 to guard C3. Next turn D4 attacks E4.", "B4 move B3"),
        ("Without hesitation D4 attacks E4!", "D4 conquer E4"),
        ("B4 moves to B3.\nEdit: B4 moves to B5.", "B4 move B5"),
        ("The lads in B4 march to B3.\n\nOrders:\nB4 move B3", "B4 move B3"),
        ("B4 base C4 troops D4 defence", "B4 base; C4 troops; D4 defence"),
        ("Connect C4 to C3 with a road (1)", "C4 road C3"),
        ("I was going to attack E4, but D4 will fortify instead.", "D4 defence"),
        ("B4 moves to B3. Oops, I meant B5.", "B4 move B5"),
        ("B4 to B3. C4 to C3.\nEdit: B5, not B3", "B4 move B5; C4 move C3"),
        ("base in b4 c4 to c3 fortify d4 thanks", "B4 base; C4 move C3; D4 defence"),
        ("C4 taps red's phones, 4 of my 6 AP on it.", "C4 eavesdrop red ap 4"),
        ("Red will attack D4 from E4, so D4 digs in.", "D4 defence"),
        ("D4:stä yksi pallo päämajaan, loput jää.", "D4 move C4 size 1"),
        ("All but one of D4 march to D3.", "D4 move D3 size 2"),
        ("I am not conquering E4, D4 just cuts the supply line in E4.", "D4 cut E4"),
        ("D4 fortifies, ready to attack E4.", "D4 defence"),
        ("Siirrän C4:stä yhden pisteen B4:ään.", "C4 move B4 size 1"),
        ("Armeija B4 siirtyy ruutuun B3. Linnoitan ruudun D4.", "B4 move B3; D4 defence"),
        ("C4:ään siirtyy armeija B4:stä.", "B4 move C4"),
        ("E4:n kimppuun hyökkää D4, heitto 7", "D4 conquer E4 roll 7"),
        ("D4:stä kaksi pykälää D3:een", "D4 move D3 size 2"),
        ("Päämajassa tuotetaan joukkoja.", "C4 troops"),
        ("D4 tuhoaa huoltoreitin ruudussa E4.", "D4 cut E4"),
        ("C4 salakuuntelee vihreää kolmella pisteellä.", "C4 eavesdrop green ap 3"),
        ("Order the troops in D4 to withdraw to D3.", "D4 move D3"),
        ("D4 - D3", "D4 move D3"),
        ("D4 – D3, B4 – B3", "D4 move D3; B4 move B3"),
        ("D4 moves one hex north to D3.", "D4 move D3"),
        ("Move 1: D4 to D3", "D4 move D3"),
        ("Army 2 (D4) marches to D3.", "D4 move D3"),
        ("Two of D4 march to D3.", "D4 move D3 size 2"),
        ("Send 2 from D4 to D3.", "D4 move D3 size 2"),
        ("D4 moves to D3, one dot stays behind.", "D4 move D3 size 2"),
        ("D4 | conquer | E4", "D4 conquer E4"),
        ("Attack E4.", "D4 conquer E4"),
        ("Recruit:\nC4", "C4 troops"),
        (
            "Army: D4\nAction: conquer\nTarget: E4\nRoll: 35\n\nArmy: B4\nAction: build a base",
            "D4 conquer E4 roll 35; B4 base",
        ),
        ("Start hex: D4\nStart size: 3\nEnd hex: D3\nEnd size: 3", "D4 move D3"),
        ("From: D4\nTo: D3\nSize: 1", "D4 move D3 size 1"),
        ("Armeija: D4\nToiminto: tiedustelu\nKohde: E4", "D4 recon E4"),
        ("D4 attacks E4.\n1d100 = 35 (attack on E4)", "D4 conquer E4 roll 35"),
        ("D4 attacks E4 (60%), rolled 35 vs 60.", "D4 conquer E4 roll 35"),
        (
            "D4 scouts E4. C4 eavesdrops on red.\nDice:\nEavesdropping: 71\nRecon: 12",
            "D4 recon E4 roll 12; C4 eavesdrop red roll 71",
        ),
        ("Tukikohta Manufactorumiin", "B4 base"),
        ("Build a base at the Manufactorum.", "B4 base"),
        ("D4 marssii Myllymäelle.", "D4 move D3"),
        ("Manufactorumista B3:een", "B4 move B3"),
        ("B4 moves to B3, towards Myllymäki.", "B4 move B3"),
        ("D4 moves to [s]D5[/s] D3.", "D4 move D3"),
        ("~~D4 attacks E4~~\nD4 digs in", "D4 defence"),
        ("D4 scouts E4. Actually scratch the recon, D4 attacks E4 instead.", "D4 conquer E4"),
        ("B4 to B3. C4 digs in. EDIT: cancel the move.", "C4 defence"),
        ("D4 tiedustelee E4:n. Peru tiedustelu, D4 hyökkää E4:ään.", "D4 conquer E4"),
        ("B4 builds a base. D4 holds. No attack on E4 this turn.", "B4 base"),
        ("B4 builds a base, C4 doesn't build anything.", "B4 base"),
        (
            "The drums roll through the long night, and nobody sleeps. "
            "Two ravens circle the camp. B4 builds a base.",
            "B4 base",
        ),
        (
            '"Forward, for the Emperor! We march at dawn!" cried the colonel.\nB4 marches to B3.',
            "B4 move B3",
        ),
        ("Time to dig in. C4 builds a defence (2 AP). That leaves 4 AP unspent.", "C4 defence"),
        ("Sorry for the delay, busy week. D4 attacks E4. Good luck, red!", "D4 conquer E4"),
        ("D4 attacks E4. I can play on Thursday if that suits you.", "D4 conquer E4"),
        (
            "Turn 3 orders:\n- C4 raises troops (2 AP)\n- B4 builds a base (1 AP)\nTotal: 3 AP",
            "C4 troops; B4 base",
        ),
        ("Sade piiskaa leiriä ja miehet palelevat. C4 rakentaa puolustuksen.", "C4 defence"),
        ("E4 is attacked by D4.", "D4 conquer E4"),
        ("D4 launches a furious attack on E4.", "D4 conquer E4"),
        ("D4 digs in against the attack from E4.", "D4 defence"),
        ("Road from C4 to C3. Everyone else holds.", "C4 road C3"),
        ("Somewhere a cock crowed. The attack was over. D4 fortifies.", "D4 defence"),
        ("Hyökkäys torjuttiin. D4 kaivautuu, ei muita siirtoja.", "D4 defence"),
        ("Tie C4:stä Manufactorumille.", "C4 road B4"),
        ("D4 moves to D3. One dot was left behind.", "D4 move D3 size 2"),
        ("En hyökkää E4:ään, vaan rakennan tukikohdan B4:ään.", "B4 base"),
    ],
)
def test_a_clear_post_gives_its_orders_and_no_question(text, orders):
    reading = read(text)
    assert (found(reading), asked(reading)) == (orders, [])


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("If red stays there, D4 attacks E4.", "D4 conquer E4"),
        ("D4 attacks E4. Unless green gets there first.", "D4 conquer E4"),
        ("B4 moves to B3 or B5.", "B4 move B3"),
        ("Merge B4 and C4.", "C4 move B4"),
        ("B4 moves to the hex next to C3.", "B4 move B3"),
        ("Split D4 and send part of it to D3.", "D4 move D3 size 2"),
        ("Build two defences in C4.", "C4 defence"),
        ("D4 does a recon.", "D4 recon E4"),
        ("C4 eavesdrops.", "C4 eavesdrop green"),
        ("I will crush you in E4", "D4 conquer E4"),
        ("C4 links up with C3 by road", "C4 road C3"),
        ("B4 tunnels to B3.", "B4 move B3"),
        ("Most of D4 marches to D3.", "D4 move D3 size 2"),
        ("D4 threatens to attack E4.", "D4 conquer E4"),
        ("D4 pesters E4.", "D4 sabotage E4"),
        ("B4 moves to B3. B4 moves to B5.", "B4 move B5"),
        ("I build a base.", "B4 base"),
        ("D4 refuses to attack E4.", "D4 conquer E4"),
        ("Last turn was rough, D4 digs in.", "D4 defence"),
        ("D4 moves to D3, leaving a few wounded behind.", "D4 move D3 size 2"),
        ("Two companies of D4 march to D3.", "D4 move D3 size 2"),
        ("Rakennan puolustuksen.", "D4 defence"),
        ("Ehkä D4 hyökkää E4:ään.", "D4 conquer E4"),
    ],
)
def test_an_unclear_post_gives_a_question_with_likely_answers(text, answer):
    reading = read(text)
    assert not reading.orders
    assert answer in lines(each for question in asked(reading) for each in question.answers)


@pytest.mark.parametrize(
    "text",
    [
        "B4 moves to B3. Oops, I meant C4.",
        "B4 moves to B3. C4 has its walls thickened.",
        "B4 moves to B3. C4 stays and thickens its ramparts.",
        "B4 moves to B3. D4 gives the enemy a bloody nose.",
        "B4 moves to B3. My clever signals people will eavesdrop on every whisper.",
        "B4 moves to B3. C4 frobnicates.",
        "B4 to B3. Cancel that.",
        "D4 stands (retreat: D3)",
        "D4 attacks E4. No, don't attack.",
        "D4 attacks E4. On reflection D4 stays.",
        "D4 attacks E4, but not until red has left.",
        "D4 attacks E4 when he is ready.",
        "D4 attacks E4. If I lose, fall back.",
        "D4 attacks E4 (80%).",
        "D4 attacks E4, next turn.",
        "Next turn:\nD4 attacks E4\nB4 to B3",
        "B4 to B3. Can't wait to see what D4 does at E4.",
        "B4 to B3. The other army goes north.",
        "B4 to B3. Something stirs in Myllymäki.",
        "B4 to B3. Also a defence.",
        "C4 digs in. The rest do the same.",
        "C4 digs in. Same for D4.",
        "D4 scouts E4. C4 eavesdrops on red. Rolled 12.",
        "D4 attacks E4. Rolled 12. Rolled 80.",
        "D4 moves to D3, but a garrison stays.",
        "D4 attacks E4 with two dots.",
        "B4 to B3. As promised earlier D4 attacks E4.",
        "D4 hyökkää E4:ään, jos punainen ei liiku.",
        "D4 hyökkäisi E4:ään.",
        "B4 siirtyy B3:een. Toinen armeija linnoittautuu.",
        "D4 to D3 via C4",
        "D4 attacks E4. Just kidding.",
        "C4 eavesdrops on red. Make it 4.",
        "C4-C3 bridge",
        "All but on of D4 march to D3.",
        "D4 kaivautuu. C4 salakuuntelee punaista. Siinä meni 4 pistettä.",
        "D4 attacks E4. That was last turn.",
        "D4 siirtyy D3:een. Mukaan lähti vain kaksi.",
        "C4 raises troops and then does it again.",
        "B4 builds a base. The lads at the front give Red a good kicking.",
        "B4 builds a base. I was hoping to attack too.",
        "D4 attacks E4. Maybe, the whole idea smells funny.",
        "Everything below remains provisional for the moment. D4 attacks E4.",
        "If our green friends honour their very solemn promise about borders,\nD4 attacks E4",
        "D4 attacks E4 after Red has moved.",
        "D4 attacks E4 when Green gives the word.",
        "D4 hyökkää E4:ään kun vihreä antaa merkin.",
        "D4 attacks E4. Nope, too risky.",
        "D4 attacks E4. No.",
        "D4 attacks E4. That is only if Red has not reinforced it by the time we get there.",
        "Green suggested that D4 attack E4.",
        "Voiko D4 hyökätä E4:ään",
        "D4 stops short of attacking E4.",
        "D4 supports Green's attack on E4.",
        "D4 torjuu hyökkäyksen E4:stä.",
        "E4 attacks D4.",
        "D4 is attacked by E4.",
        "A handful of men from D4 go to D3.",
        "C4 eavesdrops on everyone but red.",
        "B4 moves to B3 (I mean the one below it).",
        "D4 attacks E4 and cuts them to pieces.",
        "Following the recon, D4 attacks E4.",
    ],
)
def test_what_no_order_accounts_for_is_asked_about(text):
    assert asked(read(text))


@pytest.mark.parametrize(
    ("text", "orders", "cancels"),
    [
        ("Actually scratch the recon, D4 moves to D3 instead", "D4 move D3", "D4 recon E4"),
        ("Cancel the move to B3.", "", "B4 move B3"),
        ("Correction: B5, not B3", "B4 move B5", "B4 move B3"),
        ("Oops, I forgot: C4 also builds a road to C3.", "C4 road C3", ""),
        ("Korjaus: D4 sabotoi E4:n", "D4 sabotage E4", "D4 recon E4"),
    ],
)
def test_a_later_post_corrects_an_earlier_one(text, orders, cancels):
    reading = read(text, "B4 move B3;D4 recon E4")
    assert (found(reading), lines(reading.cancels), asked(reading)) == (orders, cancels, [])


@pytest.mark.parametrize(
    "text", ["Scratch that, D4 digs in.", "D4 stays.", "Don't cancel the recon.", "No recon."]
)
def test_a_later_post_that_may_take_back_more_or_less_is_a_question(text):
    assert asked(read(text, "B4 move B3;D4 recon E4"))


@pytest.mark.parametrize(
    ("text", "orders", "blocked"),
    [
        ("Order the troops in D2 to withdraw to C2.", ["purple D2 move C2"], False),
        ("D2 - C2", ["purple D2 move C2"], False),
        ("D2 stands (retreat: C2)", [], True),
    ],
)
def test_a_withdrawal_is_a_move_only_if_it_is_ordered(examples, text, orders, blocked):
    state = open_game(examples / "campaign-supply.toml").state
    reading = read_post(state, posters_of(state)[0], text, WORDS)
    read = [order_dispatch.format_order(each.order, state) for each in reading.orders]
    assert (read, reading.blocked) == (orders, blocked)


def test_a_pasted_correction_replaces_only_the_order_that_it_names():
    session = border()
    for text in (
        "D4 scouts E4. Tukikohta Manufactorumiin.",
        "Actually scratch the recon, D4 attacks E4 instead",
    ):
        Inbox(session).paste(f"blue — Today at 7:02 PM\n{text}")
        review = next(r for r in build_reviews(Inbox(session), WORDS) if r.poster.side == "blue")
        assert not review.blocked
        review.accept()
    assert lines(TurnPlan(session.state, "blue").orders) == "B4 base; D4 conquer E4"


@pytest.mark.parametrize(
    ("text", "order"),
    [("The Iron Wolves attack E4.", "D4 conquer E4"), ("Karhut siirtyvät B3:een.", "B4 move B3")],
)
def test_an_army_is_known_by_its_name(text, order):
    session = border()
    for at, name in (("D4", "Iron Wolves"), ("B4", "Karhut")):
        army = TurnPlan(session.state, "blue").context.army(cell(session, at))
        session.order(f'gm set {army.id} name "{name}"')
    reading = read_post(session.state, posters_of(session.state)[0], text, WORDS)
    assert (found(reading), asked(reading)) == (order, [])


def test_an_order_points_to_its_words():
    text = "Dawn breaks. B4 moves to B3."
    assert [text[slice(*span)] for span in read(text).orders[0].spans] == [
        "B4",
        "moves",
        "to",
        "B3",
    ]


@pytest.mark.parametrize(
    ("text", "rule", "nearest"),
    [
        ("D4 moves to E4.", "C13", "D4 conquer E4"),
        ("B4 fortifies.", "C14", "B4 base"),
        ("B4 marches to B1.", "C13", "B4 move B3"),
    ],
)
def test_an_illegal_order_brings_the_nearest_legal_one(text, rule, nearest):
    (question,) = asked(read(text))
    assert (question.rule, lines(question.answers[:1])) == (rule, nearest)


def test_cancelling_takes_back_only_the_orders_named():
    session = border()
    for line in ("blue B4 base", "blue C4 defence", "blue D4 move D3"):
        session.order(line)
    orders = [
        order_dispatch.parse_order(line, STATE) for line in ("blue B4 base", "blue D4 move D3")
    ]
    for each in reader_of(STATE).cancel_orders(session.view("blue"), orders):
        session.order(order_dispatch.format_order(each, STATE))
    assert [each["verb"] for each in session.state.play["orders"]["blue"]] == ["defence"]


def test_a_bot_stands_in_with_legal_orders():
    session = border()
    orders = reader_of(STATE).bot_orders(session.view("blue"), posters_of(STATE)[0])
    for each in orders:
        session.order(order_dispatch.format_order(each, STATE))
    assert len(session.state.play["orders"]["blue"]) == len(orders) > 0
