"""Scores the post reader: python tests/support/post_scoring.py FOLDER [air|campaign]

A folder holds posts.toml and its scenarios. A post is read right if the orders are those that its
writer meant, and the reader asks something exactly when the writer says that a GM must. It is
silently wrong if the orders differ, or the GM should have been stopped, and nothing is asked.

The sets in tests/data/posts are model-written: half air combat in English and Russian, and half
campaign in English and Finnish. The manual's figures come from sets whose writers had not seen the
reader. The writer of "fresh" was asked for legal, complete orders that a GM would carry out without
asking, in a dozen players' habits and a third of them with story, and its figure is that of its
first run. "wordy" and "hard" also served to check that changes made nothing worse. The share that
passes depends on the writer. Intervals are Wilson's, at 95%.
"""

import sys
import tomllib
from collections import Counter
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from hexwright.wordlists import load_word_lists
from hexwright_engine.files import formats
from hexwright_engine.posts.reader import posters_of
from hexwright_engine.posts.validation import read_post
from hexwright_engine.rules.campaign.plan import TurnPlan
from hexwright_engine.ruleset import order_dispatch

WORDS = load_word_lists()


def posts_in(folder):
    return tomllib.loads((folder / "posts.toml").read_text(encoding="utf-8"))["posts"]


def poster_of(state, post):
    posters = posters_of(state)
    if "unit" in post:
        return next(p for p in posters if post["unit"] in p.units)._replace(units=(post["unit"],))
    return next(p for p in posters if post["player"] in (p.name, p.side))


def normalised_order(order, state, waypoints):
    """Return an order's text without default values or the free text of an aim."""
    unit = state.units.get(order.get("unit", ""))
    defaults = {"count": 1} | {key: unit.values.get(key) for key in ("speed", "altitude") if unit}
    if "side" in order.args and "at" in order.args:
        context = TurnPlan(state, order["side"], []).context
        defaults |= {
            "ap": context.options.costs["eavesdrop"],
            "size": context.size(order.cell("at")),
        }
    args = {key: value for key, value in order.args.items() if defaults.get(key) != value}
    args.pop("aim", None)
    if "figure" in args:  # Some writers spell out a preset figure's name.
        args["figure"] = args["figure"].casefold().replace(" ", "-")
    if not waypoints:
        args.pop("via", None)
    return order_dispatch.format_order(replace(order, args=args), state).casefold()


@cache
def state_before(scenario, orders):
    game = formats.open_game(scenario)
    for line in orders:
        game.order(line)
    return game.state


def judge(folder, post):
    """Return "right", "asked" or "silently wrong", the orders read, and the questions."""
    state = state_before(folder / post["scenario"], tuple(post.get("before", ())))
    reading = read_post(
        state,
        poster_of(state, post),
        post["text"],
        WORDS,
        owes_orders=bool(post["orders"] or post.get("asks")),
    )
    meant = [order_dispatch.parse_order(line, state) for line in post["orders"]]
    meant = [each for each in meant if each.verb != "evade" or each.get("roll")]
    # Some writers leave out of their answer a path that the post spells out.
    waypoints = any(each.get("via") for each in meant)
    meant = sorted(normalised_order(each, state, waypoints) for each in meant)
    read = sorted(normalised_order(parsed.order, state, waypoints) for parsed in reading.orders)
    asked = [question.text for question in reading.questions if question.blocks]
    if post.get("asks"):
        right = bool(asked)
    else:
        right = read == meant and bool(asked) == bool(post.get("illegal"))
    return "right" if right else "asked" if asked else "silently wrong", read, reading.questions


if __name__ == "__main__":
    folder, tally = Path(sys.argv[1]), Counter()
    for number, post in enumerate(posts_in(folder), 1):
        if sys.argv[2:] not in ([], ["air" if "unit" in post else "campaign"]):
            continue
        verdict, read, questions = judge(folder, post)
        tally[verdict] += 1
        if verdict != "right":
            print(f"--- {number}: {verdict}\n{post['text'].strip()}")
            print(f"  meant {post['orders']}{' and a question' if post.get('asks') else ''}")
            print(f"  read  {read}")
            for each in questions:
                print(f"  ? {each.text} {[post['text'][slice(*span)] for span in each.spans]}")
    print(dict(tally))
