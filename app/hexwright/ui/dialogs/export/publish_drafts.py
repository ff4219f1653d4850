"""What the Publish dialog keeps for each game. It is no part of the game, so no undo loses it."""

import hashlib

from hexwright import user_data
from hexwright.document.document import Document


class PublishDrafts:
    """Each viewer has their own, since a story may tell what is not yet published."""

    def __init__(self, document: Document) -> None:
        state = document.state
        names = [f"{state.title}\n{state.seed}"]  # All that tells one unsaved game from another.
        if document.path:
            names.insert(0, f"{document.path.absolute()}{document.battle_key}")
        identities = (f"{name}\n{document.viewer}".encode(errors="replace") for name in names)
        self._groups = [
            f"drafts/{hashlib.sha256(identity).hexdigest()[:16]}" for identity in identities
        ]

    def get(self, key: str) -> str:
        settings = user_data.settings()
        stored = (settings.value(f"{group}/{key}") for group in self._groups)
        return next((text for text in stored if isinstance(text, str)), "")

    def save(self, key: str, text: str) -> None:
        settings = user_data.settings()
        for group in self._groups:
            settings.remove(f"{group}/{key}")
        if text:
            settings.setValue(f"{self._groups[0]}/{key}", text)
