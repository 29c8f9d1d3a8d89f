"""Lets any thread run a coroutine, which unlike a blocking call can be cut off in time."""

import asyncio
from collections.abc import Coroutine
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


def start_async(coroutine: Coroutine[Any, Any, T]) -> Future[T]:
    """Uses the loop that fsspec runs in the background. Its own `sync` fails under gevent."""
    from fsspec.asyn import get_loop  # it is slow to import, and few processes need it

    return asyncio.run_coroutine_threadsafe(coroutine, get_loop())


def run_async(coroutine: Coroutine[Any, Any, T]) -> T:
    return start_async(coroutine).result()
