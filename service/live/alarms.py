"""One coarse timer for the heartbeats of all streams. A timer for each wait costs far more."""

from collections.abc import Callable
from math import ceil
from time import monotonic, sleep

_TICK_SECONDS = 0.05


class Alarms:
    def __init__(self) -> None:
        self._by_tick: dict[int, list[Callable[[], None]]] = {}

    def set(self, moment: float, ring: Callable[[], None]) -> None:
        """It rings at that `monotonic` time, or a tick later."""
        self._by_tick.setdefault(ceil(moment / _TICK_SECONDS), []).append(ring)

    def run(self, stop: Callable[[], bool]) -> None:
        while not stop():
            sleep(_TICK_SECONDS)
            present = monotonic() / _TICK_SECONDS
            for tick in [each for each in list(self._by_tick) if each <= present]:
                for ring in self._by_tick.pop(tick):
                    ring()
