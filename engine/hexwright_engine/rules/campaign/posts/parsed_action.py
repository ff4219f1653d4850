"""The data that a post gives for one action, before it becomes an order."""

from dataclasses import dataclass, field

from hexwright_engine.board.labels import Cell
from hexwright_engine.model.orders import Order
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.posts.amounts import Amount
from hexwright_engine.rules.campaign.posts.mentions import CellMention
from hexwright_engine.rules.campaign.posts.verbs import ACTION_WORDS, ONE_HEX_VERBS, VERB_WORDS

_MEANINGS = {
    "attack": ("conquer",),
    "take": ("conquer", "move"),
    "reinforce": ("troops", "move", "defence"),
    "spy": ("recon", "eavesdrop"),
}


@dataclass(eq=False)
class ParsedAction:
    """The words, hexes and numbers of one action. With no verb, it is only a part of one."""

    verbs: set[str]
    tokens: list[Token]
    mentions: list[CellMention]
    amounts: list[Amount]
    kind: str = "plain"
    """Its clause's kind, or "stay" for an army that does nothing."""
    doubts: list[Token] = field(default_factory=list)
    """The words that keep it from being a plain order."""
    follows: "ParsedAction | None" = None
    """The action whose army this one uses, if it names none."""

    @property
    def cells(self) -> set[Cell]:
        """The hexes that it names, rather than describes."""
        return {mention.cell for mention in self.mentions if not mention.is_indirect}

    @property
    def sites(self) -> set[Cell]:
        """The hexes that it names, and those that it describes if it needs them: "a base at HQ"."""
        return self.cells or {each.cell for each in self.mentions if self.cells_needed == 1}

    @property
    def destinations(self) -> set[Cell]:
        return {each.cell for each in self.mentions if each.role == "to" and not each.is_indirect}

    @property
    def cells_needed(self) -> int:
        """The number of hexes that its order takes."""
        return 1 if self.verbs and self.verbs <= ONE_HEX_VERBS else 2

    @property
    def verb_token(self) -> Token:
        """The word that says best what is done."""
        verbs = (t for tags in (VERB_WORDS, ACTION_WORDS) for t in self.tokens if t.means(*tags))
        return next(verbs, self.tokens[0])

    def says(self, *tags: str) -> bool:
        """Return whether any of its tokens has any of these tags."""
        return any_means(self.tokens, *tags)

    def sentences_since(self, earlier: "ParsedAction") -> int:
        """Return how many sentences after the end of another action this one starts."""
        return self.tokens[0].sentence - earlier.tokens[-1].sentence

    def describes(self, order: Order) -> bool:
        """Return whether all of its hexes, and its verb if it has one, fit the order."""
        verbs = {meant for verb in self.verbs for meant in _MEANINGS.get(verb, (verb,))}
        return self.cells <= cells_of(order) and (not verbs or order.verb in verbs)

    def merge(self, other: "ParsedAction") -> None:
        """Add another part's tokens, hexes, numbers and doubts to this one."""
        self.tokens = sorted([*self.tokens, *other.tokens], key=lambda token: token.start)
        self.mentions = sorted([*self.mentions, *other.mentions], key=lambda each: each.token.start)
        self.amounts = [*self.amounts, *other.amounts]
        self.doubts = [*self.doubts, *other.doubts]


def cells_of(order: Order) -> set[Cell]:
    """Return the hex of an order's army, and its target if it has one."""
    return {order.cell(key) for key in ("at", "to") if key in order.args}
