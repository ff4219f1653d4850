"""The GM's commands on a campaign's battle: set it up, let bots fight it, enter its result."""

from PySide6.QtWidgets import QWidget

from hexwright import unit_libraries
from hexwright.document.document import Document
from hexwright.ui.widgets import common_dialogs, order_choices
from hexwright_engine.ruleset.core import RuleSet
from hexwright_engine.ruleset.engagements import arena_of
from hexwright_engine.session import battles
from hexwright_engine.session.session import Session
from hexwright_engine.text import _


def _stage_battle(campaign: Session, key: str, rules: RuleSet) -> Session:
    """Return a new session for a waiting battle, on a map made from its site in the campaign."""
    from hexwright_engine.files.battle_site_image import make_site  # It loads the image library.

    engagement, arena = battles.waiting_engagement(campaign, key), arena_of(rules)
    assert engagement
    assert arena
    site = make_site(campaign, engagement, arena.grid(engagement))
    library = unit_libraries.merge(
        [unit_libraries.user_library(), unit_libraries.shipped_library()]
    )
    return battles.stage_battle(campaign, engagement, rules, site, library)


def set_up_battle(parent: QWidget, document: Document, key: str, rules: RuleSet) -> None:
    """Make a battle's map for these rules, and show it."""
    campaign = document.editor.root_session
    text = _("Making the battle's map…")
    if battle := common_dialogs.run_with_progress(
        parent, text, lambda _progress: _stage_battle(campaign, key, rules)
    ):
        document.editor.apply_change(lambda: campaign.add_battle(key, battle))
        document.show_battle(key)


def fight_with_bots(
    parent: QWidget, document: Document, key: str, rules: RuleSet | None = None
) -> None:
    """Let bots finish a battle, and then ask for its result.

    With `rules` it is set up anew under them; with none it goes on from where it is.
    """
    document.editor.commit_pending_edit()
    campaign, window = document.editor.root_session, parent.window()

    def job(progress: common_dialogs.Progress) -> Session:
        battle = _stage_battle(campaign, key, rules) if rules else campaign.battles[key]
        return battles.played_by_bots(battle, progress)

    if fought := common_dialogs.run_with_progress(window, _("Bots are fighting it out…"), job):
        document.editor.apply_change(lambda: campaign.add_battle(key, fought))
        enter_result(window, document, key)


def enter_result(parent: QWidget, document: Document, key: str) -> None:
    """Go back to the campaign and offer a battle's result, which the GM must confirm."""
    window, campaign = parent.window(), document.editor.root_session
    document.show_battle("")
    result = battles.battle_result(campaign.battles[key])
    assert campaign.rules.battles
    order_choices.choose(
        window,
        document.view_state,
        campaign.rules.battles.result_choice(document.view_state.view, key, result),
    )


def discard_battle(parent: QWidget, document: Document, key: str) -> None:
    """Delete a battle's session, if the user confirms it."""
    campaign = document.editor.root_session
    question = _("Discard “{battle}” and all that was played of it? That cannot be undone.")
    title = campaign.battles[key].state.title
    if common_dialogs.confirm(parent, question.format(battle=title), _("Discard")):
        document.editor.apply_change(lambda: battles.discard(campaign, key))
