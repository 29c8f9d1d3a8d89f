"""The compacted form of a game's events: one JSON array, compressed with bzip2.

bzip2 is slower than zlib but a fifth smaller, and a game is kept for ever. The events keep the
bytes that they were stored with, so the fields of a newer release survive.

A long game is compressed in chunks, followed by an index with a snapshot for each chunk, so that
reading one moment decompresses one chunk. `bz2.decompress` still gives the whole array, because it
joins the chunks and ignores the index.
"""

import bz2
import zlib
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec import Raw, json, msgpack

from domain.events import Event
from domain.state import Game
from service.games import codec
from service.infra.pacing import paced

_MOST_UNDIVIDED = 360
"""Events. A game with the default settings has fewer, and is one chunk."""
_MOST_IN_A_CHUNK = 180
_INDEX_MARK = b"pt-index"
_LENGTH_BYTES = 4


class _Chunk(NamedTuple):
    after: int
    """The `seq` before its first event."""
    start: int
    end: int
    snapshot: bytes
    """The game at `after`, in zlib."""


_raw_events = json.Decoder(list[Raw])
_index = msgpack.Decoder(list[_Chunk])


def compact(batches: Iterable[bytes]) -> bytes:
    """Each batch is a JSON array of events, as one write stored them."""
    events = [event for batch in batches for event in _raw_events.decode(batch)]
    size = len(events) if len(events) <= _MOST_UNDIVIDED else _MOST_IN_A_CHUNK
    data, index, game = b"", [], None
    for after in paced(range(0, len(events), size)):
        text, is_last = b",".join(events[after : after + size]), after + size >= len(events)
        packed = bz2.compress((b"," if after else b"[") + text + b"]" * is_last, 1)
        snapshot = zlib.compress(codec.encode_snapshot(game)) if game else b""
        index.append(_Chunk(after, len(data), len(data) + len(packed), snapshot))
        data += packed
        if not is_last:
            game = codec.state_after(game, codec.decode_batches([b"[%b]" % text]), after + size)
    if len(index) == 1:
        return data
    encoded = msgpack.encode(index)
    return data + encoded + len(encoded).to_bytes(_LENGTH_BYTES) + _INDEX_MARK


def read_events(data: bytes, after: int, last: int) -> list[Event]:
    """The events of the chunks that hold those from `after + 1` to `last`."""
    chunks = _chunks(data)
    first = _holding(chunks, after + 1)
    wanted = (each for each in chunks if first.after <= each.after < last)
    return codec.decode_batches(_text(data, each) for each in paced(wanted))


def state_at(data: bytes, seq: int) -> Game:
    chunk = _holding(_chunks(data), seq)
    snapshot = codec.decode_snapshot(zlib.decompress(chunk.snapshot)) if chunk.after else None
    return codec.state_after(snapshot, read_events(data, chunk.after if snapshot else 0, seq), seq)


def _chunks(data: bytes) -> list[_Chunk]:
    if not data.endswith(_INDEX_MARK):
        return [_Chunk(0, 0, len(data), b"")]
    end = len(data) - len(_INDEX_MARK) - _LENGTH_BYTES
    return _index.decode(data[end - int.from_bytes(data[end : end + _LENGTH_BYTES]) : end])


def _holding(chunks: Sequence[_Chunk], seq: int) -> _Chunk:
    return next(each for each in reversed(chunks) if each.after < seq)


def _text(data: bytes, chunk: _Chunk) -> bytes:
    return b"[%b]" % bz2.decompress(data[chunk.start : chunk.end])[1:].removesuffix(b"]")
