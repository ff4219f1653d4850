"""What the files that are made from a game are called at first."""

from hexwright.document import Document
from hexwright.widgets.dialogs import file_stem
from hexwright_engine.game import battles


def stem_of(document: Document, battle: str = "") -> str:
    """A battle's has the campaign's turn and its own title too, so that it overwrites nothing."""
    stem, whole = document.path.stem if document.path else file_stem(document.name), document.whole
    for each in battles.listed(whole):
        if each.key == (battle or document.battle):
            return f"{stem} {each.turn} {file_stem(whole.battles[each.key].state.title)}"
    return stem
