"""Finds a side's orders in a player's post.

`clauses` cuts the post up and sets the asides apart. In each clause `verbs` finds the action and
`mentions` the hexes and numbers. `deeds` joins the clauses that tell of one action, `senses` lists
the orders that each can mean, `figures` adds their numbers, and `post` takes the one or asks which.
`stories` tells orders from talk, `corrections` mends a hex, and `leftovers` asks about the rest.
"""
