"""The limits on what a link may ask of the host. docs/reference/hosting.md states them."""

import time
from collections.abc import Callable

MAX_BODY_BYTES = 16_384
BODY_SECONDS = 10
"""How long a request's body may take to arrive."""
MAX_PICTURE_WIDTH = 4096
MAX_PICTURE_PIXELS = 20_000_000
MAX_OPEN_REQUESTS = 64
"""How many requests of one link may wait for their answers at once."""
MAX_CONNECTIONS = 800
POLL_SECONDS = 25.0
QUEUE_SECONDS = 50.0
"""How long a change may wait for a busy owner. Without it, a page's retries would pile up."""

POINTS_A_SECOND, MAX_POINTS = 200, 1000
"""How fast a link earns the points that its requests cost, and how many it can save up."""
QUESTION_COST, TILE_COST, CHANGE_COST, PICTURE_COST = 1, 3, 5, 50


class RateLimit:
    """One link's points: a token bucket."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._points, self._counted_at = clock, float(MAX_POINTS), clock()

    def spend(self, cost: int) -> bool:
        """Take the points and return True, or return False if there are too few."""
        now = self._clock()
        self._points = min(MAX_POINTS, self._points + (now - self._counted_at) * POINTS_A_SECOND)
        self._counted_at = now
        if self._points < cost:
            return False
        self._points -= cost
        return True
