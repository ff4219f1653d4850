"""The list that chooses how much an export tells of the enemy."""

from typing import cast

from hexwright.ui.widgets.basics import Chooser
from hexwright_engine.model.state import Disclosure
from hexwright_engine.text import _


class DisclosureChooser(Chooser):
    """A choice between the enemy's exact values, words, and nothing."""

    def __init__(self, value: Disclosure) -> None:
        super().__init__(
            [
                ("exact", _("Exact values")),
                ("words", _("Words, like “badly damaged”")),
                ("none", _("Nothing")),
            ]
        )
        self.set_key(value)

    @property
    def value(self) -> Disclosure:
        return cast(Disclosure, self.key)
