"""The data that a post gives for one action, before it becomes an order."""

from dataclasses import dataclass, field

from hexwright_engine.board.labels import Cell
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.posts.mentions import Amount, CellMention

ONE_HEX_VERBS = frozenset(("base", "defence", "troops", "eavesdrop"))
"""The actions that name one hex."""


@dataclass(eq=False)
class ParsedAction:
    """The words, hexes and numbers of one action. With no verb, it is only a part of one."""

    verbs: set[str]
    tokens: list[Token]
    mentions: list[CellMention]
    amounts: list[Amount]
    follows: "ParsedAction | None" = None
    """The action whose army this one uses, if it names none."""
    doubts: list[Token] = field(default_factory=list)
    """The words that keep it from being a plain order."""
    is_inferred: bool = False
    """Whether its verb was guessed from a word that the lists do not have."""

    @property
    def cells(self) -> set[Cell]:
        """The hexes that it names by their labels."""
        return {mention.cell for mention in self.mentions if not mention.is_indirect}

    @property
    def cells_needed(self) -> int:
        """The number of hexes that its order takes."""
        return 1 if self.verbs and self.verbs <= ONE_HEX_VERBS else 2

    def says(self, *tags: str) -> bool:
        """Return whether any of its tokens has any of these tags."""
        return any_means(self.tokens, *tags)

    def merge(self, other: "ParsedAction") -> None:
        """Add another part's tokens, hexes, numbers and doubts to this one."""
        self.tokens = sorted([*self.tokens, *other.tokens], key=lambda token: token.start)
        self.mentions = sorted(
            [*self.mentions, *other.mentions], key=lambda mention: mention.token.start
        )
        self.amounts = [*self.amounts, *other.amounts]
        self.doubts = [*self.doubts, *other.doubts]
