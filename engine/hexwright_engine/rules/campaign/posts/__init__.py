"""Finds a side's campaign orders, or its report of a battle, in a player's post.

`places` recognises named hexes. `clauses` cuts the post up and marks the asides. In each clause
`verbs` finds the action, `mentions` the hexes and `amounts` the numbers, and `clause_grouping`
joins the clauses of one action. `order_candidates` lists the orders that it can mean, and
`post_parser` takes the only one, unless `doubts` finds a reason to ask. `corrections` and `rolls`
then amend the orders.

Nothing here has to notice what it does not understand: `posts.unused` asks about every word that
is left unused.
"""
