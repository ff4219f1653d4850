"""Applies what a post takes back or corrects, in itself or in the player's earlier posts.

A word of correction is used only if it can mean one thing. Otherwise the core asks about it.
"""

from collections.abc import Sequence
from itertools import pairwise

from hexwright_engine.model.orders import Order
from hexwright_engine.posts.reader import ParsedPost, consume_tokens
from hexwright_engine.posts.tokenizer import Token, any_means
from hexwright_engine.rules.campaign.context import CampaignContext
from hexwright_engine.rules.campaign.posts.parsed_action import ParsedAction
from hexwright_engine.rules.campaign.posts.verbs import ACTION_WORDS, is_terse
from hexwright_engine.text import _

_MARKS = ("correction", "cancel", "instead")


class OrderList:
    """The orders in force while a post is read: those of earlier posts, then its own."""

    def __init__(self, earlier: Sequence[Order], parsed: ParsedPost) -> None:
        self._parsed = parsed
        self._earlier = [order for order in earlier if "side" in order.args]
        self.taken: dict[ParsedAction, Order] = {}

    @property
    def orders(self) -> list[Order]:
        return [*self._earlier, *self.taken.values()]

    def add(self, action: ParsedAction, order: Order, nearby: list[Token]) -> None:
        """Add an order. If the words `nearby` correct, it replaces its army's earlier order."""
        marks = [token for token in nearby if token.means(*_MARKS) and not token.used]
        # A correction after the order's hexes is of this order, and not of an older one.
        end = max((mention.token.end for mention in action.mentions), default=action.tokens[-1].end)
        marks = [token for token in marks if token.start < end or token.means("instead")]
        rivals = [old for old in self.orders if old["at"] == order["at"]]
        if marks and len(rivals) == 1:
            # "Scratch that" may mean more than this army's order, unless that is the last.
            is_last = rivals == (list(self.taken.values())[-1:] or self._earlier)
            is_clear = is_last and not any_means(nearby, "all", "previous")
            is_clear = is_clear or len(self.orders) == 1
            consume_tokens(token for token in marks if is_clear or not token.means("cancel"))
            self._replace(rivals[0], action, order)
            return
        if not self.orders or any_means(nearby, "again") or any(t.used for t in _cancels(nearby)):
            consume_tokens(token for token in marks if not token.means("cancel"))
        for other, old in self.taken.items():
            if (old["at"], old.verb) == (order["at"], order.verb) and "size" not in old.args:
                # The rules would silently replace the earlier order with the later.
                text = _("This army is given two orders, and acts only once. Which stands?")
                self._parsed.ask(text, [*other.tokens, *action.tokens], [old, order])
                del self.taken[other]
                return
        self.taken[action] = order

    def cancel(self, clause: ParsedAction, sentence: list[Token]) -> None:
        """Take back the one order that a clause describes: "scratch the recon"."""
        fitting = [order for order in self.orders if clause.describes(order)]
        is_plain = is_terse(clause.tokens) and not clause.says("not", "if", "maybe", "or", "left")
        if len(fitting) == 1 and is_plain and (clause.verbs or clause.cells):
            self._replace(fitting[0], clause, None)
            marks = (t for t in sentence if t.means("correction") and t.end < clause.tokens[0].end)
            consume_tokens([*marks, *clause.tokens])

    def correct_hex(self, sentence: list[Token], context: CampaignContext) -> None:
        """Apply a correction that gives only a target: "Edit: E6, not F5"."""
        if any_means(sentence, *ACTION_WORDS, "if", "or", "maybe", "stay", "from", "cancel"):
            return
        if not any_means(sentence, "correction") or any(t.number or t.used for t in sentence):
            return
        words = [token for token in sentence if not token.means("to", "hex") or token.cell]
        denied = {b.cell for a, b in pairwise(words) if a.means("not")} - {None}
        meant = [token.cell for token in words if token.cell and token.cell not in denied]
        if len(meant) != 1 or (context.size(meant[0]) and not denied):
            return  # A hex with an army in it may be the one that acts.
        fitting = [
            order
            for order in self.orders
            if "to" in order.args
            and context.grid.distance(order.cell("at"), meant[0]) == 1
            and denied <= {order.cell("to")}
        ]
        if len(fitting) == 1 and (denied or fitting[0] is self.orders[-1]):
            old = fitting[0]
            tokens = [t for action, o in self.taken.items() if o is old for t in action.tokens]
            action = ParsedAction({old.verb}, [*tokens, *sentence], [], [])
            self._replace(old, action, old.with_args(to=meant[0]))
            consume_tokens(sentence)

    def _replace(self, old: Order, action: ParsedAction, new: Order | None) -> None:
        """Put a new order, or none, in the place of an old one."""
        taken = list(self.taken.items())
        index = next((n for n, (_action, order) in enumerate(taken) if order is old), len(taken))
        if index < len(taken):
            self._parsed.add_note(_("A correction replaces this order."), taken[index][0].tokens)
        else:
            self._earlier.remove(old)
            self._parsed.cancels.append(old)
        taken[index : index + 1] = [(action, new)] if new else []
        self.taken = dict(taken)


def _cancels(tokens: list[Token]) -> list[Token]:
    return [token for token in tokens if token.means("cancel")]
