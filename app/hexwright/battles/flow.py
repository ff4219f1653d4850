"""From a battle's sheet to its own map, and back with the result."""

from PySide6.QtWidgets import QWidget

from hexwright.document import Document
from hexwright.widgets import choices, dialogs
from hexwright.workshop import libraries
from hexwright_engine.game import battles
from hexwright_engine.game.ruleset import RuleSet
from hexwright_engine.game.session import Session
from hexwright_engine.text import _


def _staged(campaign: Session, key: str, rules: RuleSet) -> Session:
    from hexwright_engine.files.sites import site_of  # It loads the image library.

    engagement, arena = battles.waiting(campaign, key), rules.arena()
    assert engagement
    assert arena
    ground = site_of(campaign, engagement, arena.grid(engagement))
    library = libraries.merged([libraries.own(), libraries.shipped()])
    return battles.staged(campaign, engagement, rules, ground, library)


def set_up(parent: QWidget, document: Document, key: str, rules: RuleSet) -> None:
    campaign = document.whole
    text = _("Making the battle's map…")
    if battle := dialogs.work(parent, text, lambda _progress: _staged(campaign, key, rules)):
        document.do(lambda: campaign.adopt(key, battle))
        document.show_battle(key)


def fight_out(parent: QWidget, document: Document, key: str, rules: RuleSet | None = None) -> None:
    """By these rules from the start; with none, from where the battle stands."""
    document.settle()
    campaign, window = document.whole, parent.window()

    def job(progress: dialogs.Progress) -> Session:
        battle = _staged(campaign, key, rules) if rules else campaign.battles[key]
        return battles.fought_out(battle, progress)

    if fought := dialogs.work(window, _("Bots are fighting it out…"), job):
        document.do(lambda: campaign.adopt(key, fought))
        enter_result(window, document, key)


def enter_result(parent: QWidget, document: Document, key: str) -> None:
    """Nothing reaches the campaign until the GM has confirmed it."""
    window, campaign = parent.window(), document.whole
    document.show_battle("")
    ending = battles.ending(campaign.battles[key])
    choices.choose(window, document, campaign.rules.settlement(document.view, key, ending))


def discard(parent: QWidget, document: Document, key: str) -> None:
    campaign = document.whole
    question = _("Discard “{battle}” and all that was played of it? That cannot be undone.")
    title = campaign.battles[key].state.title
    if dialogs.confirm(parent, question.format(battle=title), _("Discard")):
        document.do(lambda: battles.discard(campaign, key))
