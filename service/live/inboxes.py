"""Where a stream or a long poll waits for changes."""

from queue import Empty, SimpleQueue
from threading import Event
from typing import Literal

from service.games.stored import Change, StoredGame
from service.live.alarms import Alarms

_BACKLOG = 32


class Listener:
    """The inbox of one stream or long poll. `None` means that changes may have been missed."""

    __slots__ = ("_alarms", "_inbox", "_overflowed", "ended")

    def __init__(self, alarms: Alarms) -> None:
        self._alarms = alarms
        self._inbox: SimpleQueue[Change | Literal["wake"] | None] = SimpleQueue()
        self._overflowed = self.ended = False

    def notify(self, game_id: str | None, change: Change | None) -> None:
        if self._inbox.qsize() < _BACKLOG:
            self._inbox.put(change)
        else:
            self._overflowed = True

    def end(self) -> None:
        self.ended = True
        self._inbox.put(None)

    def set_alarm(self, moment: float) -> None:
        self._alarms.set(moment, self.wake)

    def wake(self) -> None:
        """A `wait` then returns, perhaps with nothing."""
        if self._inbox.empty():
            self._inbox.put("wake")

    def wait(self, seconds: float | None = None) -> list[Change | None]:
        try:
            received = [self._inbox.get(timeout=seconds and max(0, seconds))]
        except Empty:
            return []
        while not self._inbox.empty():
            received.append(self._inbox.get())
        overflowed, self._overflowed = self._overflowed, False
        return [None] if overflowed else [each for each in received if each != "wake"]


class PlayerListener:
    """The inbox of a player's own stream or long poll. It keeps only each game's latest state."""

    __slots__ = ("_changed", "_woken", "ended", "games")

    def __init__(self) -> None:
        self._changed: dict[str | None, StoredGame | None] = {}
        self._woken = Event()
        self.ended = False
        self.games: set[str] = set()

    def notify(self, game_id: str | None, change: Change | None) -> None:
        self._changed[game_id] = change.after if change else None
        self._woken.set()

    def end(self) -> None:
        self.ended = True
        self._woken.set()

    def wake(self) -> None:
        self._woken.set()

    def wait(self, seconds: float) -> dict[str | None, StoredGame | None]:
        """The changed games, where their state is known. The key `None` stands for anything."""
        self._woken.wait(max(0, seconds))
        self._woken.clear()
        changed, self._changed = self._changed, {}
        return changed


AnyListener = Listener | PlayerListener
