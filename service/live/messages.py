"""What streams send. Their transport frames each message."""

from collections.abc import Generator, Sequence
from typing import NamedTuple

from domain.events import Event


class Message(NamedTuple):
    kind: str
    """`heartbeat`, or a name such as `view`."""
    data: bytes
    """It is JSON already, since a stream compares it with what it last sent."""
    seq: int | None = None
    """Where a client that has this message would resume."""


HEARTBEAT = Message("heartbeat", b"null")

Ready = Sequence[Message | list[Event]]
"""What can be sent at once. Events are as the viewer may see them."""

Messages = Generator[Ready, None, None]
"""The first item is empty, and comes at the start."""
