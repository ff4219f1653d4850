"""What a campaign's page offers for the battles that are, or can be, fought here."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.dialogs import battle_commands
from hexwright.ui.widgets import basics, order_choices
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright_engine.model.overviews import OverviewRow
from hexwright_engine.model.state import GM
from hexwright_engine.session import battles
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


def waiting_battle_widgets(canvas: MapView, row: OverviewRow) -> Iterator[QWidget]:
    """The buttons of one battle's sheet."""
    document, key = canvas.document, row.engagement
    battle = battles.battle_visible_to(document.root_session, key, document.viewer)
    if battle:
        yield basics.label(_standing(battle), wrap=True, bold=True)
    if document.viewer != GM:
        # A battle that the GM runs has no curtain to seat a player behind.
        if battle and battle.state.seating != "gm":
            yield basics.row(_opener(canvas, key, _("Go to the battle")), None)
        return
    if battle is None:
        yield flow_row(
            *order_choices.buttons(canvas, document, row.choices), *_starters(canvas, key)
        )
        return
    # Its own result takes the place of one from the table, and so keeps the battle on record.
    result = basics.button(
        _("Result…"), partial(battle_commands.enter_result, canvas, document, key)
    )
    others = order_choices.buttons(
        canvas, document, (each for each in row.choices if not each.asks)
    )
    yield flow_row(result, *others)
    more, menu = _menu_button(_("More"))
    if battle.rules.has_bots and battles.battle_result(battle) is None:
        menu.addAction(
            _("Let bots fight it out"),
            partial(battle_commands.fight_with_bots, canvas, document, key),
        )
    menu.addAction(_("Replay…"), partial(_replay, canvas, key))
    menu.addAction(_("Discard it…"), partial(battle_commands.discard_battle, canvas, document, key))
    yield flow_row(_opener(canvas, key, _("Go to the battle")), more)


def finished_battle_widgets(canvas: MapView) -> Iterator[QWidget]:
    """Those whose results are in, the latest first."""
    campaign, viewer = canvas.document.root_session, canvas.document.viewer
    known = [
        each
        for each in battles.resolved_battles(campaign)
        if battles.battle_visible_to(campaign, each.key, viewer)
    ]
    if known:
        heading = basics.label(_("Fought here"), bold=True)
        heading.setContentsMargins(0, 8, 0, 0)
        yield heading
    for key, turn, _at in reversed(known):
        title = campaign.battles[key].state.title
        yield basics.label(_("Turn {turn}: {battle}").format(turn=turn, battle=title), wrap=True)
        replay = basics.button(_("Replay…"), partial(_replay, canvas, key))
        opener = [_opener(canvas, key, _("Go to the battle"))] if viewer == GM else []
        yield basics.row(replay, *opener, None)


def _standing(battle: Session) -> str:
    if not battle.state.started:
        text = _("{rules}: set up, and not yet begun.")
    elif battles.battle_result(battle):
        text = _("{rules}: over. The GM has yet to confirm the result.")
    else:
        text = _("{rules}: under way, in turn {turn}.")
    return text.format(rules=_(battle.rules.name), turn=battle.state.turn)


def _opener(canvas: MapView, key: str, text: str) -> QPushButton:
    return basics.button(text, partial(canvas.document.show_battle, key))


def _starters(canvas: MapView, key: str) -> Iterator[QPushButton]:
    for text, start in (
        (_("Fight it here"), battle_commands.set_up_battle),
        (_("Bots fight it"), battle_commands.fight_with_bots),
    ):
        button, menu = _menu_button(text)
        for rules in battles.arenas():
            name = basics.escape_mnemonic(_(rules.name))
            menu.addAction(name, partial(start, canvas, canvas.document, key, rules))
        yield button


def _menu_button(text: str) -> tuple[QPushButton, QMenu]:
    button = QPushButton(text, autoDefault=False)
    button.setMenu(menu := QMenu(button))
    return button, menu


def _replay(canvas: MapView, key: str) -> None:
    from hexwright.ui.dialogs.replay import replay_battle  # Slow to import.

    replay_battle(canvas, canvas.document, key)
