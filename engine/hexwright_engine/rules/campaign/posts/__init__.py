"""Finds a side's orders in a player's post.

`clauses` cuts the post up and sets the asides apart. In each clause `verbs` finds the action and
`mentions` the hexes and numbers. `gathering` joins the clauses of one action into a deed, `senses`
lists the orders that it can mean, `figures` adds their numbers, and `post` takes one or asks which.
`stories` tells orders from talk, `corrections` mends a hex, and `leftovers` asks about the rest.
"""
