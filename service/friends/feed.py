"""A player's friends, on their own stream."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from msgspec import json

from service.friends.friendships import FriendList, Friendships
from service.live.messages import Message
from service.live.presence import Presence


class FriendsFeed:
    def __init__(self, friendships: Friendships, presence: Presence, player_id: str) -> None:
        self._friendships, self._presence, self._player_id = friendships, presence, player_id
        self._listed = FriendList([])
        self._friend_ids: set[str] = set()
        self._is_stale, self._last_sent = True, 0

    def following(self, wake: Callable[[], None]) -> AbstractContextManager[object]:
        def watch(come_or_gone: set[str]) -> None:
            if not self._friend_ids.isdisjoint(come_or_gone):
                self._is_stale = True
                wake()

        return self._presence.watching(watch)

    def news(self, may_have_missed: bool) -> list[Message]:
        if may_have_missed:
            self._listed = self._friendships.of(self._player_id)
            self._friend_ids = {it.id for it in self._listed.friends if it.status == "friend"}
        elif not self._is_stale:
            return []
        self._is_stale = False
        for each in self._listed.friends:
            each.online = self._presence.is_online(each.id) if each.status == "friend" else None
        listed = json.encode(self._listed)
        last, self._last_sent = self._last_sent, hash(listed)
        return [] if last == self._last_sent else [Message("friends", listed)]
