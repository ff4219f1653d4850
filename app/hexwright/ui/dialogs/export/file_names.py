"""The default names of files exported from a game."""

from hexwright.document.document import Document
from hexwright.ui.widgets.common_dialogs import file_stem
from hexwright_engine.session import battles


def default_stem(document: Document, battle: str = "") -> str:
    """Return the game's file name without a suffix.

    For a battle, the campaign's turn and the battle's title follow, so that it overwrites nothing.
    """
    stem, whole = (
        document.path.stem if document.path else file_stem(document.name),
        document.root_session,
    )
    for each in battles.list_battles(whole):
        if each.key == (battle or document.battle_key):
            return f"{stem} {each.turn} {file_stem(whole.battles[each.key].state.title)}"
    return stem
