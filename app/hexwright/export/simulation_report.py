"""A simulation's results as text, for the dialog and the command alike. It loads no Qt."""

from hexwright_engine.model.state import State
from hexwright_engine.ruleset.names import unit_name
from hexwright_engine.session.autoplay import MAX_TURNS
from hexwright_engine.simulation.games import SimulatedGame
from hexwright_engine.simulation.summary import Share, Summary
from hexwright_engine.text import LocalisedNumber, _, format_percent, ngettext

_WORST_CELLS = 5


def format_share(share: Share) -> str:
    """Return a share as a percentage, with its confidence interval."""
    low, high = (round(end * 100) for end in share.interval)
    low, high = min(low, 99), max(high, 1)
    return _("{rate} ({low}–{high}%)").format(rate=format_percent(share.rate), low=low, high=high)


def describe_progress(played: int, count: int) -> str:
    return _("Games played: {played} of {count}.").format(played=played, count=count)


def describe_outcome(position: State, game: SimulatedGame) -> str:
    """Return the game's winners, or that it was a draw or unfinished."""
    winners = ", ".join(map(position.side_title, game.winners))
    return winners or (_("A draw") if game.finished else _("Unfinished"))


def describe_length(summary: Summary) -> str:
    """Return a sentence on the turns in which the games ended."""
    return _("The games end in turn {least} to {most}; the median is {median}.").format(
        least=summary.turns[0],
        most=summary.turns[-1],
        median=f"{LocalisedNumber(summary.median_turns):g}",
    )


def describe_unfinished(summary: Summary) -> str:
    """Return a sentence on the games stopped at the turn limit, or "" if there were none."""
    if not summary.unfinished:
        return ""
    return ngettext(
        "{count} game was stopped after {turns} turns, and counts as a draw.",
        "{count} games were stopped after {turns} turns, and count as draws.",
        summary.unfinished,
    ).format(count=summary.unfinished, turns=MAX_TURNS)


def _align_columns(rows: list[tuple[str, str]]) -> list[str]:
    width = max((len(name) for name, _value in rows), default=0)
    return [f"  {name:<{width}}  {value}" for name, value in rows]


def report_lines(summary: Summary, seed: int) -> list[str]:
    """Return the report that the `simulate` command prints."""
    position, count = summary.position, len(summary.games)
    head = ngettext(
        "{count} game with bots on every side, from seed {seed}.",
        "{count} games with bots on every side, from seed {seed}.",
        count,
    )
    wins = [(position.side_title(side), share) for side, share in summary.wins.items()]
    wins.append((_("Draws"), summary.draws))
    survival = [
        (unit_name(position, u), format_percent(s.rate)) for u, s in summary.survival.items()
    ]
    worst = summary.deaths().most_common(_WORST_CELLS)
    lines = [
        head.format(count=count, seed=seed),
        _("Wins, with 95% confidence intervals"),
        *_align_columns([(name, format_share(share)) for name, share in wins]),
        describe_unfinished(summary),
        describe_length(summary),
        _("Survival") if survival else "",
        *_align_columns(survival),
        _("Where most units are lost") if worst else "",
        *_align_columns([(position.board.grid.name(cell), str(lost)) for cell, lost in worst]),
    ]
    return list(filter(None, lines))
