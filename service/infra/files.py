"""Whole files in a folder or at an fsspec URL. A file is made atomically, and never changed."""

import asyncio
import os
import re
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol

from service.config import PREFIX, SetupError
from service.infra.event_loop import run_async
from service.infra.keys import new_id

_TIMEOUT_SECONDS = 5
_NOT_DURABLE = re.compile(r"(memory|data|dask|https?)://|.*::")
"""Places that end with the process or cannot be written to, and caches in front of others."""
_MISTYPED = re.compile(r"\s*\w+(:(?!//)|//)|file://(?![/~])|\w+://\s*$|s3:///")
"""Such as `s3:/bucket`, which would be taken for a folder in the working directory."""


class Files(Protocol):
    def read(self, name: str) -> bytes: ...

    def create(self, name: str, data: bytes) -> None:
        """The file is durable when this returns. Raises an `OSError` if it exists."""


def open_files(url: str) -> Files:
    """It does not connect, so that a process can start while the archive is unreachable."""
    if _NOT_DURABLE.match(url) or _MISTYPED.match(url):
        raise SetupError(
            f"{PREFIX}ARCHIVE_URL is mistyped, or names a place that would not keep the games: "
            "give a folder's path, or a URL such as s3://bucket/prefix."
        )
    if "://" not in url or url.startswith("file://"):
        return _Folder(Path(url.removeprefix("file://")).expanduser())
    try:
        return _Remote(url)
    except (ImportError, ValueError) as error:
        scheme = url.partition("://")[0]  # the rest may hold a password
        advice = "install pyrstotahti with its extra [s3]" if scheme == "s3" else error
        raise SetupError(f"{PREFIX}ARCHIVE_URL cannot use {scheme}:// here: {advice}.") from None


class _Folder:
    """fsspec's own local files are never synced to the disk."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def read(self, name: str) -> bytes:
        return (self._root / name).read_bytes()

    def create(self, name: str, data: bytes) -> None:
        path, temporary = self._root / name, self._root / f".{new_id()}.tmp"
        if is_new_folder := not path.parent.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            temporary.write_bytes(data)
            _sync(temporary)
            path.hardlink_to(temporary)  # unlike a rename, this fails if the name is taken
        finally:
            temporary.unlink(missing_ok=True)
        for folder in Path(name).parents[: None if is_new_folder else 1]:
            _sync(self._root / folder)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


class _Remote:
    """A call to an asynchronous file system, such as S3's, has a time limit."""

    def __init__(self, url: str) -> None:
        import fsspec

        self._url = url
        self._is_async = fsspec.get_filesystem_class(url.partition("://")[0]).async_impl

    def read(self, name: str) -> bytes:
        return bytes(self._call("cat_file", name))

    def create(self, name: str, data: bytes) -> None:
        self._call("pipe_file", name, data, mode="create")

    def _call(self, method: str, name: str, *arguments: bytes, **options: str) -> Any:
        system, root = self._system
        path = f"{root.rstrip('/')}/{name}"
        if self._is_async:
            call = getattr(system, f"_{method}")(path, *arguments, **options)
            return run_async(asyncio.wait_for(call, _TIMEOUT_SECONDS))
        if method == "pipe_file":
            system.makedirs(path.rpartition("/")[0], exist_ok=True)
        return getattr(system, method)(path, *arguments, **options)

    @cached_property
    def _system(self) -> Any:
        """The file system, and the archive's path in it."""
        import fsspec

        return fsspec.url_to_fs(self._url, **({"asynchronous": True} if self._is_async else {}))
