"""The `simulate` command, which has bots play a scenario many times."""

import sys
from argparse import Namespace
from statistics import fmean
from typing import TYPE_CHECKING, Any

from hexwright.cli.commands.common import (
    CommandOutput,
    Subparsers,
    add_command,
    open_game,
    whole_number,
)
from hexwright.simulation_defaults import DEFAULT_GAMES, DEFAULT_SEED, MAX_GAMES
from hexwright_engine.session.session import Session
from hexwright_engine.text import _

if TYPE_CHECKING:
    from hexwright_engine.simulation.batch import Batch
    from hexwright_engine.simulation.summary import Summary

_INTERRUPTED = 130
"""The exit status that shells use for Ctrl+C."""


def add_commands(commands: Subparsers) -> None:
    parser = add_command(commands, "simulate", _("have bots play it many times"), simulate)
    parser.add_argument(
        "--games", metavar="N", type=whole_number(1, MAX_GAMES), default=DEFAULT_GAMES
    )
    parser.add_argument(
        "--seed",
        metavar="S",
        type=int,
        default=DEFAULT_SEED,
        help=_("the same seed gives the same games"),
    )
    parser.add_argument(
        "--jobs",
        metavar="N",
        type=whole_number(1, 9999),
        help=_("how many games to play at once; without it, one on each core"),
    )
    parser.add_argument(
        "--from-start", action="store_true", help=_("from the start, not the present position")
    )


def simulate(arguments: Namespace) -> CommandOutput:
    """Play the games, and report wins, lengths and losses."""
    from hexwright.export import simulation_report
    from hexwright_engine.simulation.batch import Batch
    from hexwright_engine.simulation.games import starting_state
    from hexwright_engine.simulation.summary import Summary

    session, viewer = open_game(arguments)
    if arguments.from_start:
        session = Session(starting_state(session), session.assets)
    position = session.as_known_to(viewer).state
    with Batch(position, arguments.games, arguments.seed, arguments.jobs) as batch:
        _wait_for(batch, shows_progress=sys.stderr.isatty() and not arguments.json)
    summary = Summary(position, batch.games)
    return CommandOutput(
        _json_summary(summary, arguments.seed),
        simulation_report.report_lines(summary, arguments.seed),
    )


def _wait_for(batch: "Batch", *, shows_progress: bool) -> None:
    from hexwright.export import simulation_report

    line = ""
    try:
        while not batch.is_done:
            batch.collect(timeout=1)
            if shows_progress:
                line = simulation_report.describe_progress(len(batch.games), batch.count)
                print(line, end="\r", file=sys.stderr, flush=True)
    except KeyboardInterrupt:
        raise SystemExit(_INTERRUPTED) from None
    finally:
        if line:
            print(" " * len(line), end="\r", file=sys.stderr)


def _json_summary(summary: "Summary", seed: int) -> dict[str, Any]:
    grid, turns = summary.position.board.grid, summary.turns
    return {
        "games": len(summary.games),
        "seed": seed,
        "wins": {side: share.times for side, share in summary.wins.items()},
        "draws": summary.draws.times,
        "unfinished": summary.unfinished,
        "intervals": {
            side: [round(end, 4) for end in share.interval] for side, share in summary.wins.items()
        },
        "turns": {
            "least": turns[0],
            "median": summary.median_turns,
            "mean": round(fmean(turns), 2),
            "most": turns[-1],
        },
        "survived": {unit: share.times for unit, share in summary.survival.items()},
        "deaths": {grid.name(cell): count for cell, count in summary.deaths().most_common()},
    }
