"""Finds a side's campaign orders in a player's post.

`clauses` cuts the post up and sets the asides apart. In each clause `verbs` finds the action, and
`mentions` the hexes and numbers. `clause_grouping` joins the clauses of one action into a
`ParsedAction`, `order_candidates` lists the orders that it can mean, `order_amounts` adds their
numbers, and `post_parser` chooses one or asks which. `narrative_filter` separates orders from
story, `corrections` applies a corrected hex, and `unused_words` asks about the rest.
"""
