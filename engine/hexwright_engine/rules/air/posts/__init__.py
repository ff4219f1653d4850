"""Reading air orders from a player's forum post.

`post_parser` is the way in. `tagging` settles what each token is, and the rest match phrases with
the patterns of `posts.patterns`: `move_parser` (with `route_parser` and `flight_values`),
`attack_parser` and `dice_parser`. What no pattern takes stays unused, and so becomes a question.
"""
