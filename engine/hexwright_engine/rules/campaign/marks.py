"""What the map shows besides the pieces, and what is said of a piece at a glance."""

from collections import defaultdict

from hexwright_engine.board.labels import Cell
from hexwright_engine.game.display import Link, Look, Motion, Path
from hexwright_engine.game.events import Event
from hexwright_engine.game.preview import Remark
from hexwright_engine.game.state import State, Unit
from hexwright_engine.rules.campaign.actions import ACTIVE
from hexwright_engine.rules.campaign.options import ACTIONS
from hexwright_engine.rules.campaign.pieces import EFFECTS, KINDS
from hexwright_engine.rules.campaign.plan import Plan, Planned
from hexwright_engine.rules.campaign.play import Play
from hexwright_engine.rules.campaign.sheets import SIZES
from hexwright_engine.rules.campaign.world import World
from hexwright_engine.text import _

_TROUBLE = "#ff5c5c"


def _planned(view: State) -> list[tuple[int, Planned]]:
    sides = sorted(Play.of(view).orders)
    return [each for side in sides for each in enumerate(Plan(view, side).steps, 1)]


def paths(view: State) -> list[Path]:
    found = []
    for _number, step in _planned(view):
        given, colour = step.order, view.side_colour(step.order["side"])
        if given.verb in ("move", "road"):
            ghost = (
                Look("dots", colour, pips=given.get("size", step.size))
                if given.verb == "move"
                else None
            )
            found.append(
                Path((given.cell("at"), given.cell("to")), colour, True, ghost, _("Ordered"))
            )
    return found


def links(view: State) -> list[Link]:
    play, found = Play.of(view), []
    notes: dict[Cell, list[tuple[str, str, str]]] = defaultdict(list)
    for side in view.sides:
        if side.hq and view.owners.get(side.hq, "" if view.started else side.id) == side.id:
            notes[side.hq].append((_("HQ"), view.side_colour(side.id), _("HQ: headquarters")))
    for cell in play.cuts:
        notes[cell].append((_("cut"), _TROUBLE, _("cut: its roads are out")))
    for cell in {ban.at for ban in play.bans}:
        turns = max(ban.until for ban in play.bans if ban.at == cell) - view.turn + 1
        notes[cell].append(
            (_("ban {turns}").format(turns=turns), _TROUBLE, _("ban: turns left with no conquest"))
        )
    for troops in play.troops:
        text = _("+1 in turn {turn}").format(turn=max(troops.arrives, view.turn + 1))
        notes[troops.at].append((text, view.side_colour(troops.side), _("Troops on their way")))
    for number, step in _planned(view):
        given, colour = step.order, view.side_colour(step.order["side"])
        text = f"{number}. {_(ACTIONS[given.verb]).lower()}"
        if given.verb in ACTIVE:
            found.append(Link(given.cell("at"), given.cell("to"), colour, text, True, _("Ordered")))
        elif given.verb != "move":
            notes[given.cell("at")].append((text, colour, _("Ordered")))
    for battle in play.battles:
        text, colour = _(ACTIONS[battle.verb]).lower(), view.side_colour(battle.attacker)
        found.append(Link(battle.start, battle.at, colour, text, legend=_("Battle to be fought")))
    for cell, said in sorted(notes.items()):
        _text, colour, legend = said[-1]
        found.append(
            Link(cell, cell, colour, " · ".join(text for text, *_rest in said), legend=legend)
        )
    return found


def motion(happened: Event) -> Motion | None:
    match happened.code.removeprefix("campaign."):
        case "moved" | "took" | "retreated" if happened["unit"]:
            return Motion((happened.cell("start"), happened.cell("to")), happened["unit"])
        case "conquered":
            return Motion((happened.cell("start"), happened.cell("at")), happened["unit"])
        case "battle" | "unopposed":
            return Motion((happened.cell("start"), happened.cell("at")))
        case "losses" | "trapped" | "won-sabotage":
            return Motion((happened.cell("at"),), hit=True)
    return None


def facts(view: State, unit: Unit) -> list[Remark]:
    if unit.kind not in KINDS:
        return []
    world, values = World(view), KINDS[unit.kind].values(view, unit)
    if unit.kind == "special":
        effects = values.get("effects") or {}
        found = [Remark(values["benefit"])] if values["benefit"] else []
        found += [
            Remark(f"{_(f.label)}: {int(effects[f.key])}") for f in EFFECTS if effects.get(f.key)
        ]
        works = unit.at in world.owners and world.has_base(unit.at)
        text = (
            _("It serves {side}.")
            if works
            else _("It serves nobody until its holder has a base here.")
        )
        return [
            *found,
            Remark(text.format(side=view.side_title(world.owners.get(unit.at, ""))), "C5"),
        ]
    found = []
    if unit.kind == "army":
        text = _("{side}, size {size}: {list}")
        found.append(
            Remark(
                text.format(
                    side=view.side_title(unit.side),
                    size=values["size"],
                    list=_(SIZES[values["size"] - 1]),
                )
            )
        )
        if world.is_held(unit):
            text = _("It cannot move until turn {turn}.").format(turn=values["held_until"] + 1)
            found.append(Remark(text, "C21", "risky"))
    if world.base(unit.at):
        found.append(
            Remark(_("Base, with defences: {count}").format(count=world.defences(unit.at)), "C15")
        )
    return found
