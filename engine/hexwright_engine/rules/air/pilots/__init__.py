"""Named pilots, who keep their values, kills and fate from one mission to the next (A38).

The pilots table holds each record as it was before this mission, and `TurnState` what has happened
since. `records` adds the two up, and `transfer` copies the sum into the next mission's table.
"""
