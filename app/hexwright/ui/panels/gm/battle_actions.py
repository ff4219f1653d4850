"""The buttons in a campaign's overview for the battles that are, or can be, fought here."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from hexwright import language
from hexwright.document.document import Document
from hexwright.export import report_markup
from hexwright.ui.canvas.map_view import MapView
from hexwright.ui.dialogs import battle_commands
from hexwright.ui.widgets import basics, theme
from hexwright.ui.widgets.flow_layout import flow_row
from hexwright_engine.model.overviews import OverviewRow
from hexwright_engine.model.state import GM
from hexwright_engine.session import battles
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


class BattleActions:
    """Makes the widgets that copy a battle's sheet, and that start, open, replay and discard it."""

    def __init__(self, canvas: MapView, document: Document) -> None:
        self._canvas, self._document = canvas, document

    def for_waiting_battle(self, row: OverviewRow) -> Iterator[QWidget]:
        """Yield the status and the buttons of one battle's sheet."""
        key, viewer = row.engagement, self._document.view_state.viewer
        battle = battles.battle_visible_to(self._document.editor.root_session, key, viewer)
        if battle:
            yield basics.label(_status_text(battle), wrap=True, bold=True)
        if viewer == GM and battle is None:
            result, *rest = self._canvas.choices.buttons(row.choices)
            theme.with_role(result, "primary")
            yield flow_row(result, self._copy_button(key), *rest, *self._start_buttons(key))
            return
        yield basics.row(self._copy_button(key), None)
        if viewer != GM or battle is None:
            # A battle that the GM runs has no curtain to seat a player behind.
            if battle and battle.state.seating != "gm":
                yield basics.row(self._open_button(key), None)
            return
        # Its own result takes the place of one from the table, and so keeps the battle on record.
        result = basics.button(_("Result…"), self._bound(battle_commands.enter_result, key))
        others = (choice for choice in row.choices if not choice.asks)
        yield flow_row(result, *self._canvas.choices.buttons(others))
        more, menu = _menu_button(_("More"))
        if battle.rules.bots and battles.battle_result(battle) is None:
            fight = self._bound(battle_commands.fight_with_bots, key)
            menu.addAction(_("Let bots fight it out"), fight)
        menu.addAction(_("Replay…"), partial(self._replay, key))
        menu.addAction(_("Discard it…"), self._bound(battle_commands.discard_battle, key))
        yield flow_row(self._open_button(key), more)

    def for_finished_battles(self) -> Iterator[QWidget]:
        """Yield the list of the battles whose results are in, the latest first."""
        campaign, viewer = self._document.editor.root_session, self._document.view_state.viewer
        known = [
            entry
            for entry in battles.resolved_battles(campaign)
            if battles.battle_visible_to(campaign, entry.key, viewer)
        ]
        if known:
            heading = basics.label(_("Fought here"), bold=True)
            heading.setContentsMargins(0, 8, 0, 0)
            yield heading
        for key, turn, _at in reversed(known):
            title = campaign.battles[key].state.title
            text = _("Turn {turn}: {battle}").format(turn=turn, battle=title)
            yield basics.label(text, wrap=True)
            replay = basics.button(_("Replay…"), partial(self._replay, key))
            yield basics.row(replay, *([self._open_button(key)] if viewer == GM else []), None)

    def _bound(self, command: Callable[..., None], *args: object) -> Callable[[], None]:
        return partial(command, self._canvas, self._document, *args)

    def _open_button(self, key: str) -> QPushButton:
        return basics.button(_("Go to the battle"), partial(self._document.show_battle, key))

    def _copy_button(self, key: str) -> QPushButton:
        button, menu = _menu_button(_("Copy the sheet"))

        def copy(markup: str) -> None:
            with language.report_language():
                sheet = battles.battle_sheet(self._document.editor.root_session, key)
            messages = report_markup.format_messages(sheet, markup)
            QGuiApplication.clipboard().setText("\n\n".join(messages))
            button.setText(_("The sheet is on the clipboard"))

        for name, markup in report_markup.MARKUPS.items():
            menu.addAction(_(markup.name), partial(copy, name))
        return button

    def _start_buttons(self, key: str) -> Iterator[QPushButton]:
        for text, start in (
            (_("Fight it here"), battle_commands.set_up_battle),
            (_("Bots fight it"), battle_commands.fight_with_bots),
        ):
            button, menu = _menu_button(text)
            for rules in battles.arenas():
                name = basics.escape_mnemonic(_(rules.name))
                menu.addAction(name, self._bound(start, key, rules))
            yield button

    def _replay(self, key: str) -> None:
        from hexwright.ui.dialogs.replay import replay_battle  # Slow to import.

        replay_battle(self._canvas, self._document, key)


def _status_text(battle: Session) -> str:
    if not battle.state.started:
        text = _("{rules}: set up, and not yet begun.")
    elif battles.battle_result(battle):
        text = _("{rules}: over. The GM has yet to confirm the result.")
    else:
        text = _("{rules}: under way, in turn {turn}.")
    return text.format(rules=_(battle.rules.name), turn=battle.state.turn)


def _menu_button(text: str) -> tuple[QPushButton, QMenu]:
    button = QPushButton(text, autoDefault=False)
    button.setMenu(menu := QMenu(button))
    return button, menu
