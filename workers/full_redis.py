"""Celery's Redis transport, made to go on at `maxmemory`.

Running games must be able to finish there, and only the workers free memory. Few tasks are ever
queued, since the clock sends them only to a queue that is empty.
"""

from contextlib import suppress
from typing import Any

from kombu.transport import redis
from kombu.utils.json import dumps
from redis.exceptions import OutOfMemoryError

_PUSH = "#!lua flags=allow-oom\nreturn redis.call('LPUSH', KEYS[1], ARGV[1])"


class _Channel(redis.Channel):  # type: ignore[misc]
    def _put(self, queue: str, message: object, **options: Any) -> None:
        try:
            super()._put(queue, message, **options)
        except OutOfMemoryError:
            with self.conn_or_acquire() as client:
                client.eval(_PUSH, 1, self.global_keyprefix + queue, dumps(message))

    def _size(self, queue: str) -> int:
        """kombu asks in a transaction, which a full Redis 7.0 refuses."""
        with self.conn_or_acquire() as client:
            return int(client.llen(queue))

    def _queue_bind(self, *binding: str) -> None:
        with suppress(OutOfMemoryError):  # tasks go straight to their queues, with no binding
            super()._queue_bind(*binding)


class Transport(redis.Transport):  # type: ignore[misc]
    Channel = _Channel
