"""Named pilots, who keep their values, kills and fate from one mission to the next (A38).

The table holds each record as it was before this mission, and `Play` what has happened since.
`records` adds the two up, and `transfer` makes the sum the next mission's table.
"""
