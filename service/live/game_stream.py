"""A game's events and views, as they come."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from time import monotonic

from msgspec import json

from domain.commands import Refusal
from domain.events import Event
from service.games.queries import GameQueries, events_for
from service.games.stored import Change
from service.infra.store_errors import STORE_ERRORS
from service.jobs.job import StoredByNewerRelease
from service.live.feeds import Feed
from service.live.follower import Follower, needs_redis
from service.live.inboxes import Listener
from service.live.messages import HEARTBEAT, Message, Messages

EVENTS_PER_READ = 200

_RELOAD = Message("reload", b'{"reload":true}', seq=0)
SLOWEST_READ_SECONDS = 4
"""A read from a frozen Redis can take this long, so a heartbeat that is nearly due goes first."""


class GameStream:
    __slots__ = ("_feed", "_follower", "_last_view", "_queries", "_viewer", "_with_views")

    def __init__(
        self,
        queries: GameQueries,
        follower: Follower,
        viewer: str | None,
        with_views: bool,
        feed: Feed | None,
    ) -> None:
        self._queries = queries
        self._follower = follower
        self._viewer = viewer
        self._with_views = with_views
        self._feed = feed
        self._last_view = 0

    def messages(
        self, listening: AbstractContextManager[Listener], heartbeat_seconds: float
    ) -> Messages:
        with (
            listening as listener,
            self._feed.following(listener.wake) if self._feed else nullcontext(),
        ):
            yield []
            # The client learns what is wrong from the answer to its next request.
            with suppress(Refusal, StoredByNewerRelease):
                yield from self._follow(listener, heartbeat_seconds)
        if self._follower.must_reload:
            yield [_RELOAD]

    def _follow(self, listener: Listener, every: float) -> Messages:
        follower = self._follower
        next_beat, seq_at_beat = monotonic() + every, follower.seq
        listener.set_alarm(next_beat)
        received: Sequence[Change | None] = [None]
        while not (listener.ended or follower.must_reload):
            try:
                yield from self._send(received)
                if follower.done:
                    return
                received = listener.wait()
            except STORE_ERRORS:
                received = [None, *listener.wait(1)]
            left = next_beat - monotonic()
            is_due = left <= 0 or (left <= SLOWEST_READ_SECONDS and needs_redis(received))
            if is_due and not listener.ended:
                yield [HEARTBEAT]
                if follower.seq == seq_at_beat:  # the game is quiet, or a message was lost
                    received = [*received, None]
                else:
                    with suppress(*STORE_ERRORS):
                        follower.check_token()
                next_beat, seq_at_beat = monotonic() + every, follower.seq
                listener.set_alarm(next_beat)

    def _send(self, received: Sequence[Change | None]) -> Messages:
        follower = self._follower
        ready = self._seen(follower.take(received))
        while follower.behind and not follower.must_reload:
            yield ready
            ready = self._seen(follower.read())
        try:
            if self._with_views and not follower.must_reload:
                ready += self._new_view()
            if self._feed:
                ready += self._feed.news(may_have_missed=False)
        finally:
            if ready:
                yield ready

    def _seen(self, events: list[Event]) -> list[Message | list[Event]]:
        return [events_for(self._follower.stored, events, self._viewer)] if events else []

    def _new_view(self) -> list[Message]:
        """An unchanged view is not sent, since that would reveal that someone left an order."""
        view = json.encode(self._queries.view(self._follower.stored, self._viewer))
        last, self._last_view = self._last_view, hash(view)
        return [] if last == self._last_view else [Message("view", view)]
