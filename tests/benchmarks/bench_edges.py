"""`cell in grid` with a quarter of the cells off the map, beside a plain check of the edges.

The figure is processor time for each of 200 × 200 cells, the best of 15.
"""

import sys
import time
import timeit

from msgspec.structs import replace

from hexwright_engine.board.grid import Grid

TARGET = 2.5
"""Times the baseline."""


class Rectangle:
    columns = rows = 200

    def __contains__(self, cell):
        return 0 <= cell[0] < self.columns and 0 <= cell[1] < self.rows


def nanoseconds(grid, cells):
    timer = timeit.Timer(lambda: [cell in grid for cell in cells], timer=time.process_time)
    return min(timer.repeat(15, 1)) / len(cells) * 1e9


def main():
    whole = Grid("hex-flat", 200, 200)
    cells = list(whole.cells())
    marked = replace(whole, off_map=frozenset(cells[::4]))
    plain, ours, holed = (nanoseconds(grid, cells) for grid in (Rectangle(), whole, marked))
    print(f"A cell on the map, ns of CPU; target: under {TARGET} times the baseline")
    print(f"no marks: {ours:.0f}; 10,000 marks: {holed:.0f}; baseline {plain:.0f}")
    return holed < TARGET * plain


if __name__ == "__main__":
    sys.exit(not main())
