"""Battle sheets: what the players take to the table, and how the GM enters the result (C25)."""

from hexwright_engine.game.engagements import Ending
from hexwright_engine.game.fields import Field
from hexwright_engine.game.gm import REASON
from hexwright_engine.game.orders import order
from hexwright_engine.game.pages import Page, Row
from hexwright_engine.game.preview import Choice, Remark
from hexwright_engine.game.state import GM, State
from hexwright_engine.rules.campaign import battles, engagements, turn
from hexwright_engine.rules.campaign.actions import RULES
from hexwright_engine.rules.campaign.lists import ARMY_LISTS
from hexwright_engine.rules.campaign.play import Battle
from hexwright_engine.rules.campaign.world import World
from hexwright_engine.text import N_, _, sentences

SIZES = (N_("Patrol"), N_("Attack Force"), N_("Army"), N_("Main Force"))  # C7
_SCENARIOS = {
    "recon": N_("Recon"),
    "sabotage": N_("Sabotage"),
    "conquer": N_("Cleanse"),
    "cut": N_("Secure and Control"),
}


def battles_page(world: World) -> Page:
    sheets = tuple(_sheet(world, battle) for battle in world.play.battles)
    nothing = Row(remarks=(Remark(_("Battles to be fought will be listed here.")),))
    urgent = bool(sheets) and turn.next_action(world) is None
    return Page(sheets or (nothing,), urgent=urgent, lists_battles=True)


def _sheet(world: World, battle: Battle) -> Row:
    view, name = world.state, world.grid.name

    def force(side: str, size: int) -> str:
        text = _("{side}: {list}, size {size}, {points} points")
        points = world.options.list_limits[size - 1][0]
        who = ARMY_LISTS.with_faction(view, side)
        return text.format(side=who, list=_(SIZES[size - 1]), size=size, points=points)

    corner = (
        _("{side} picks the table corner, having won a recon.")
        if battle.corner
        else _("Corners as the scenario says.")
    )
    remarks = (
        Remark(_("Scenario: {name}").format(name=_(_SCENARIOS[battle.verb])), RULES[battle.verb]),
        Remark(
            _("Attacking from {cell}, {force}").format(
                cell=name(battle.start), force=force(battle.attacker, battle.forces[0])
            )
        ),
        Remark(_("Defending, {force}").format(force=force(battle.defender, battle.forces[1]))),
        Remark(
            _("Defences for the defender to place: {count}").format(count=battle.defences), "C15"
        ),
        Remark(corner.format(side=view.side_title(battle.attacker))),
        Remark(_("If rolled: {chance}% to the attacker").format(chance=battle.chance), "C23"),
    )
    heading, key = engagements.title_of(world, battle), engagements.key_of(world.turn, battle)
    choices = _results(view, battle) if view.viewer == GM else ()
    return Row(heading, remarks, choices, battle.at, view.side_colour(battle.attacker), key)


def _titles(view: State, battle: Battle) -> dict[str, str]:
    return {
        "attacker": view.side_title(battle.attacker),
        "defender": view.side_title(battle.defender),
    }


def _asks(view: State, battle: Battle, ending: Ending | None = None) -> tuple[Field, ...]:
    titles, ending = _titles(view, battle), ending or Ending(True, (0, 0))
    label = _("Destroyed of {side}, %")
    losses = (
        Field(f"losses.{place}", label.format(side=title), default=ending.losses[place], high=100)
        for place, title in enumerate(titles.values())
    )
    winner = "attacker" if ending.attacker_won else "defender"
    return Field("winner", N_("Winner"), "choice", winner, choices=titles), *losses, REASON


def settlement(view: State, key: str, ending: Ending | None) -> Choice:
    world = World(view)
    battle = next(b for b in world.play.battles if engagements.key_of(world.turn, b) == key)
    if ending:
        titles = list(_titles(view, battle).values())
        won = _("As it was fought, {side} wins.").format(side=titles[not ending.attacker_won])
        cost = _("{side} lost {percent}%, which takes {lost} off its army's size.")
        costs = (
            cost.format(side=side, percent=share, lost=battles.loss(world.options, size, share))
            for side, size, share in zip(titles, battle.forces, ending.losses, strict=True)
        )
        text = sentences(won, *costs)
    else:
        text = _("The battle has not been decided. Say who wins, and what each side has lost.")
    return Choice(
        _("Result: {battle}").format(battle=engagements.title_of(world, battle)),
        order("gm-battle", at=battle.at, fought=True),
        Remark(text, "C24"),
        _asks(view, battle, ending),
    )


def _results(view: State, battle: Battle) -> tuple[Choice, ...]:
    given = order("gm-battle", at=battle.at)
    forfeits = (
        Choice(
            _("To {side}").format(side=title),
            given.with_args(winner=role, forfeit=True),
            menu=_("Forfeit"),
        )
        for role, title in _titles(view, battle).items()
    )
    return (
        Choice(_("Result…"), given, asks=_asks(view, battle)),
        Choice(_("Roll it"), given.with_args(winner="roll")),
        *forfeits,
    )
