"""Reads players' forum posts: from a pasted thread to orders that the GM has reviewed.

`thread_splitter` cuts a paste into posts, by its HTML (`thread_html`) or by its `headers`.
`text_questions` asks where that is in doubt, and `post_editing` lets the GM put it right.
`markup` blanks what the authors did not write.
`tokenizer` tags the rest from the word lists (`vocabulary`) and the game's own names
(`name_matching`). A rule set's `PostReader` makes orders of the tokens. `unused` asks about
those left over that could matter, `parsing` about misspellings (`slips`) that would change the
orders, `doubts` about orders that may not be meant, and `missed_rolls` about dice that were taken
for something else. `validation` tries the orders on a copy of the game.
`inbox` stores the posts, `review` lets the GM
correct and accept them, and `turn_closing` ends the turn.
"""
