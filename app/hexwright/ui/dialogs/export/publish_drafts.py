"""Storage for what is typed into the Publish dialog."""

import hashlib
from typing import cast

from hexwright import user_data
from hexwright.document.document import Document
from hexwright_engine.model.state import DISCLOSURES, Disclosure


class PublishDrafts:
    """One game's story, folder and disclosure. They are kept outside it, so no undo loses them.

    Each viewer has their own, since a story may reveal what is not yet published.
    """

    def __init__(self, document: Document) -> None:
        state = document.editor.state
        # All that tells one unsaved game from another. It has no seed until its first order.
        names = [f"{state.title}\n{seed}" for seed in dict.fromkeys([state.seed, None])]
        if document.storage.path:
            names.insert(0, f"{document.storage.path.absolute()}{document.editor.battle_key}")
        identities = (
            f"{name}\n{document.view_state.viewer}".encode(errors="replace") for name in names
        )
        self._groups = [
            f"drafts/{hashlib.sha256(identity).hexdigest()[:16]}" for identity in identities
        ]

    def get(self, key: str) -> str:
        """Return the stored text, or "" if there is none."""
        settings = user_data.settings()
        stored = (settings.value(f"{group}/{key}") for group in self._groups)
        return next((text for text in stored if isinstance(text, str)), "")

    def disclosure(self) -> Disclosure:
        """Return how much this game's latest published turn told of the enemy."""
        stored = self.get("disclosure")
        return cast(Disclosure, stored) if stored in DISCLOSURES else "exact"

    def save(self, key: str, text: str) -> None:
        """Store the text. An empty one deletes the draft."""
        settings = user_data.settings()
        for group in self._groups:
            settings.remove(f"{group}/{key}")
        if text:
            settings.setValue(f"{self._groups[0]}/{key}", text)
