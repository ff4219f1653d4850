"""The default folder and names of files exported from a game."""

from pathlib import Path

from hexwright import user_data
from hexwright.document.document import Document
from hexwright.ui.widgets.common_dialogs import file_stem
from hexwright_engine.session import battles


def default_folder(document: Document) -> Path:
    """Return the game's folder, or the last one used if the game has no file."""
    path = document.storage.path
    return path.parent if path else user_data.last_folder()


def default_stem(document: Document, battle_key: str = "") -> str:
    """Return the game's file name without a suffix.

    For a battle, the campaign's turn and the battle's title follow, so that it overwrites nothing.
    """
    storage, campaign = document.storage, document.editor.root_session
    stem = storage.path.stem if storage.path else file_stem(storage.name)
    for battle in battles.list_battles(campaign):
        if battle.key == (battle_key or document.editor.battle_key):
            return f"{stem} {battle.turn} {file_stem(campaign.battles[battle.key].state.title)}"
    return stem
