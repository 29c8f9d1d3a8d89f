"""Marks the functions that Numba compiles for the search, without importing Numba.

They stay ordinary functions. So the `normal` bot runs its rule of thumb as Python, in a process
that has no Numba, and the playouts run the same source as machine code. A marked function may use
only numbers, named tuples, the arrays that it is given, and other marked functions.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

if TYPE_CHECKING:
    from numpy import float32, int64
    from numpy.typing import NDArray

Ints: TypeAlias = "NDArray[int64]"
Floats: TypeAlias = "NDArray[float32]"
_Function = TypeVar("_Function", bound=Callable[..., object])

JITABLE: list[Callable[..., object]] = []


def jitable(function: _Function) -> _Function:
    JITABLE.append(function)
    return function
