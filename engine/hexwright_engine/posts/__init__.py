"""Players' posts: from a pasted thread to orders that the GM has checked.

`thread` cuts a paste into posts and `markup` blanks what their authors did not say. `tokens` tags
the rest from the word lists (`words`) and the game's own names (`names`). A rule set's `Reader`
makes orders and questions of that, and `inbox` takes them into the game.
"""
