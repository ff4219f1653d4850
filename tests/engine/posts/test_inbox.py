import pytest

from hexwright.wordlists import load_word_lists
from hexwright_engine.errors import IllegalOrder
from hexwright_engine.files.formats import open_game, save_game
from hexwright_engine.posts import turn_closing, validation
from hexwright_engine.posts.inbox import Inbox
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.review import build_reviews
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.ruleset import order_dispatch
from hexwright_engine.session import step_text, timeline
from hexwright_engine.session.history_correction import try_correction

BOMBS = "Holding speed, over to D11 facing 3, two bombs on the tanks. Rolls: 7, 15."
BOMBING = ["P2 fly D11 facing 3", "P2 attack T3 with bomb count 2 roll 7 15"]
TURN = "The sun is low. I fly to J17 facing 2."


def thread(*posts):
    return "\n".join(f"{author} — Today at 7:02 PM\n{text}" for author, text in posts)


def paste(session, *posts):
    return Inbox(session).paste(thread(*posts))


def review(session, name):
    [found] = [
        each
        for each in build_reviews(Inbox(session), load_word_lists())
        if each.poster.name == name
    ]
    return found


def lines(session, orders):
    return [order_dispatch.format_order(each, session.state) for each in orders]


def waiting(session, *units):
    state = session.state
    return lines(
        session,
        (
            o
            for u in units
            for o in session.rules.unit_actions.pending_orders(state, state.units[u])
        ),
    )


def place(session, unit):
    return session.state.board.grid.name(session.state.units[unit].at)


@pytest.fixture
def air(examples):
    return open_game(examples / "air-turn.toml")


@pytest.fixture
def campaign(examples):
    return open_game(examples / "campaign-armies.toml")


def test_an_illegal_order_brings_its_rule_and_the_nearest_legal_ones(air):
    text = "I fly to K9 facing 4. Missile at M2."
    reading = validation.read_post(air.state, posters_of(air.state)[0], text, load_word_lists())
    assert lines(air, [reading.orders[0].order]) == ["P1 fly K9 facing 4"]
    question = reading.questions[0]
    assert (question.rule, question.blocks) == ("A7", True)
    assert "K9" in validation.excerpt(text, question.spans)
    assert question.answers
    for answer in question.answers:
        air.order(answer)


def test_orders_enter_the_game_only_when_accepted(air):
    before = air.state
    paste(air, ("Игрок 2", BOMBS))
    assert air.state == before
    assert air.rules.overlays(review(air, "two").trial_state).paths
    review(air, "two").accept()
    assert waiting(air, "P2") == BOMBING
    assert review(air, "two").accepted
    air.undo()
    assert not review(air, "two").accepted


def test_the_same_thread_again_adds_nothing_even_after_saving_and_a_turn(air, tmp_path):
    posts = ("one", TURN), ("two", BOMBS)
    paste(air, *posts)
    turn_closing.close_turn(air, load_word_lists())
    air.order("done red")
    save_game(air, tmp_path / "game.hexw")
    again = open_game(tmp_path / "game.hexw")
    assert (again.state.turn, paste(again, *posts).new, again.head) == (2, [], air.head)
    assert build_reviews(Inbox(again), load_word_lists()) == []
    [repeated] = paste(again, *posts, ("one", TURN)).new
    assert (repeated.turn, repeated.stray) == (2, False)


def test_a_change_among_old_posts_is_not_taken_for_this_turns_orders(air):
    paste(air, ("one", TURN), ("two", BOMBS))
    turn_closing.close_turn(air, load_word_lists())
    air.order("done red")
    [stray] = paste(air, ("one", TURN + " Edited since."), ("two", BOMBS)).new
    assert Inbox(air).unassigned_posts() == [stray]
    assert build_reviews(Inbox(air), load_word_lists()) == []


def test_an_edit_replaces_the_accepted_orders(air):
    paste(air, ("two", BOMBS))
    review(air, "two").accept()
    [edited] = paste(air, ("two", "Holding speed, over to D11 facing 3, the sun on the wings.")).new
    assert edited.edits == 1
    review(air, "two").accept()
    assert waiting(air, "P2") == BOMBING[:1]


def test_changed_dice_are_flagged_against_the_first_that_were_posted(air):
    for dice in ("7, 15", "7, 2", "1, 2"):
        paste(air, ("two", BOMBS.replace("7, 15", dice)))
    two = review(air, "two")
    [checked] = two.reviewed_posts
    [asked] = checked.questions
    assert asked.question.text == "The dice have changed: first 7 15, now 1 2."
    with pytest.raises(IllegalOrder, match="question open"):
        turn_closing.close_turn(air, load_word_lists())
    two.answer(checked, asked, asked.question.answers[0])
    review(air, "two").accept()
    assert waiting(air, "P2") == BOMBING


@pytest.mark.parametrize(
    ("adds", "left"),
    [(True, ["purple C5 base", "purple B4 move C4"]), (False, ["purple B4 move C4"])],
)
def test_a_follow_up_adds_or_replaces_as_the_gm_says(campaign, adds, left):
    paste(campaign, ("purple", "Rakennan tukikohdan ruutuun C5."))
    review(campaign, "purple").accept()
    [later] = paste(campaign, ("purple", "Army B4 moves to C4.")).new
    assert review(campaign, "purple").blocked
    Inbox(campaign).set_follow_up(later, adds=adds)
    review(campaign, "purple").accept()
    assert lines(campaign, (s.order for s in TurnPlan(campaign.state, "purple").steps)) == left
    assert review(campaign, "purple").accepted


def test_a_post_that_only_looks_like_an_edit_can_be_kept_apart(campaign):
    paste(campaign, ("purple", "My army B4 moves to B3."))
    [alike] = paste(campaign, ("purple", "My army C5 moves to C6.")).new
    assert len(review(campaign, "purple").orders) == 1
    Inbox(campaign).mark_not_an_edit(alike)
    assert [each.undecided for each in review(campaign, "purple").reviewed_posts] == [False, True]


def test_chatter_after_orders_asks_nothing(air):
    paste(air, ("two", BOMBS), ("two", "Good luck, everyone!"))
    assert not review(air, "two").blocked


def test_ignoring_an_accepted_post_takes_its_orders_back(air):
    paste(air, ("two", BOMBS))
    review(air, "two").accept()
    inbox = Inbox(air)
    inbox.ignore(inbox.posts[1])
    review(air, "two").accept()
    assert waiting(air, "P2") == []


@pytest.mark.parametrize(("game", "player"), [("air", "two"), ("campaign", "orange"), ("air", "")])
def test_a_stranger_is_asked_about_once(request, game, player):
    session = request.getfixturevalue(game)
    [post] = paste(session, ("Rook", "Hello.")).new
    assert Inbox(session).unassigned_posts() == [post]
    Inbox(session).assign(post, player, remember=True)
    [later] = paste(session, ("Rook", "Fine weather today.")).new
    assert (later.player, Inbox(session).unassigned_posts()) == (player, [])


def test_a_refusal_while_closing_leaves_the_game_as_it_was(air):
    paste(air, ("one", TURN), ("two", "I fly to A20 facing 3."))
    before = air.state, air.head
    with pytest.raises(IllegalOrder):
        turn_closing.close_turn(air, load_word_lists())
    assert (air.state, air.head) == before


@pytest.mark.parametrize("bots", [(), ("two",)])
def test_a_late_post_reopens_the_turn_and_replaces_the_stand_in(air, bots):
    paste(air, ("one", TURN))
    absent = turn_closing.posters_without_orders(air, build_reviews(Inbox(air), load_word_lists()))
    assert [each.name for each in absent] == ["two"]
    turn_closing.close_turn(air, load_word_lists(), bots)
    assert any(step.order and step.order.get("unit") == "P2" for step in air.done_steps) == bool(
        bots
    )
    air.order("done red")
    _next_turns, late = paste(air, ("one", "Now to L16 facing 2."), ("two", BOMBS)).new
    turn_closing.reopen_turn(air, late)
    assert (air.state.turn, waiting(air, "P1", "P2")) == (1, ["P1 fly J17 facing 2"])
    turn_closing.close_turn(air, load_word_lists())
    air.order("done red")
    assert (place(air, "P1"), place(air, "P2")) == ("J17", "D11")
    assert [each.post.text for each in review(air, "one").reviewed_posts] == [
        "Now to L16 facing 2."
    ]


def test_a_post_that_comes_before_its_side_is_due_waits(air):
    paste(air, ("one", TURN), ("red", "M2 flies to G14 facing 6, altitude 3, speed 8."))
    turn_closing.close_turn(air, load_word_lists())
    assert place(air, "M2") == "L16"
    assert lines(air, (each.order for each in review(air, "red").orders)) == [
        "M2 fly G14 facing 6 altitude 3 speed 8"
    ]


def test_posts_outlive_a_mended_mistake(air):
    air.order("P1 fly J17 facing 2")
    paste(air, ("two", BOMBS))
    try_correction(air, 0, []).commit()
    assert paste(air, ("two", BOMBS)).new == []


def test_posts_are_the_gms_alone(air, tmp_path):
    stops = len(timeline.moments(air, "gm"))
    paste(air, ("two", BOMBS))
    assert step_text.describe_step(air.done_steps[-1], air.view()).title == "Paste posts: two"
    assert len(timeline.moments(air, "gm")) == stops
    for viewer in ("blue", "red", "public"):
        assert not any(step_text.describe_step(air.done_steps[-1], air.view(viewer)))
        save_game(air.as_known_to(viewer), tmp_path / "theirs.hexw")
        assert Inbox(open_game(tmp_path / "theirs.hexw")).posts == {}


def test_a_post_is_read_again_only_when_the_game_has_changed(air):
    paste(air, (posters_of(air.state)[0].name, TURN))
    [first] = build_reviews(Inbox(air), load_word_lists())
    [second] = build_reviews(Inbox(air), load_word_lists(), [first])
    assert second.orders[0] is first.orders[0]
    air.order("gm move P1 K20")
    [third] = build_reviews(Inbox(air), load_word_lists(), [second])
    assert third.orders[0] is not first.orders[0]
