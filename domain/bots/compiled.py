"""The search's inner loops as machine code. Only this module imports Numba.

Each function is compiled at its first call, or loaded from Numba's cache on disk.
"""

# mypy: allow-untyped-calls

from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from importlib.resources import files
from importlib.resources.abc import Traversable
from pickle import loads
from typing import Any

import numba
import numpy as np
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.cgutils import false_bit
from numba.core.serialize import dumps
from numba.core.types import Integer, int64
from numba.extending import intrinsic, overload_method, register_jitable

from domain.bots import worlds
from domain.bots.jit import JITABLE, Ints
from domain.bots.playouts import rank_runs, suit_runs
from domain.bots.playouts.playout import Order, PackedLead
from domain.bots.training import steps


def _add_to_int(method: str, emit: Callable[[Any, Any], Any]) -> None:
    """Teaches Numba a method of `int`. `emit` writes its LLVM instructions."""

    def typed(context: object, number: Integer) -> Any:
        return int64(int64), lambda _, builder, __, values: emit(builder, values[0])

    instruction: Any = intrinsic(typed)
    overload_method(Integer, method)(lambda number: lambda number: instruction(number))


_add_to_int("bit_count", lambda llvm, number: llvm.ctpop(number))
_add_to_int(
    "bit_length", lambda llvm, number: llvm.sub(number.type(64), llvm.ctlz(number, false_bit))
)

for _function in JITABLE:
    # They allocate nothing, so they can do without Numba's reference counts, which are slow.
    register_jitable(_nrt=False, error_model="numpy", forceinline=True)(_function)


def _sources(folder: Traversable) -> Iterator[bytes]:
    for entry in sorted(folder.iterdir(), key=lambda entry: entry.name):
        if entry.is_dir():
            yield from _sources(entry)
        elif entry.name.endswith(".py"):
            yield entry.read_bytes()


_SOURCE_DIGEST = sha256(b"\0".join(_sources(files("domain")))).hexdigest()[:16]


class _CheckedCode(CompileResultCacheImpl):
    """Stores machine code with a checksum. Numba has none, and crashes on code that is damaged."""

    def reduce(self, compiled: Any) -> tuple[bytes, bytes]:
        code = dumps(super().reduce(compiled))
        return self._checksum(code, compiled.codegen), code

    def rebuild(self, context: Any, stored: tuple[bytes, bytes]) -> Any:
        checksum, code = stored
        if checksum != self._checksum(code, context.codegen()):
            raise ValueError("The cached code is damaged.")
        return super().rebuild(context, loads(code))

    def _checksum(self, code: bytes, codegen: Any) -> bytes:
        """Covers the function, the processor and Numba's version too, so no other's code loads."""
        made_for = self.filename_base, codegen.magic_tuple(), numba.__version__
        return sha256(repr(made_for).encode() + code).digest()


class _Cache(FunctionCache):
    """If the cache cannot be read or written, the code is compiled again and the search goes on."""

    _impl_class = _CheckedCode

    def load_overload(self, signature: object, context: object) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()  # so that the new code can be saved in its place
            return None

    def save_overload(self, signature: object, compiled: object) -> None:
        with suppress(Exception):  # a full disk, or a damaged index that could not be replaced
            super().save_overload(signature, compiled)


def _compiled(name: str, function: Callable[..., object]) -> Any:
    # Numba names a cache file after the function, and notices changes only in that one's file.
    # But the machine code also holds the functions that it calls and the constants that they
    # read. With a digest of the whole domain in the name, no other source finds that file.
    function.__qualname__ = f"{name}_{_SOURCE_DIGEST}"
    dispatcher: Any = numba.njit(function)
    with suppress(RuntimeError):  # none of the folders that Numba tries is writable
        dispatcher._cache = _Cache(function)  # as `cache=True` does with Numba's own class
    return dispatcher


def _for_each_lead_and_world(play: Callable[..., int]) -> Callable[..., None]:
    def play_all(table: object, leads: Ints, guesses: Ints, styles: Ints, chips: Ints) -> None:
        hands = np.empty(guesses.shape[1], np.int64)
        for world in range(len(guesses)):
            for number in range(len(leads)):
                row = leads[number]
                lead = PackedLead(row[0], row[1], Order(row[2], row[3], row[4], row[5]))
                for seat in range(len(hands)):
                    hands[seat] = guesses[world, seat]
                chips[number, world] = play(table, hands, styles[world], lead)

    return play_all


draw_worlds = _compiled("draw_worlds", worlds.draw)
play_suit_runs = _compiled("play_suit_runs", _for_each_lead_and_world(suit_runs.play))
play_rank_runs = _compiled("play_rank_runs", _for_each_lead_and_world(rank_runs.play))
step_suit_runs = _compiled("step_suit_runs", steps.play_suit_runs)
step_rank_runs = _compiled("step_rank_runs", steps.play_rank_runs)
count_cards = _compiled("count_cards", steps.count_cards)
