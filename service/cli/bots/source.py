"""How a bot is named on the command line."""

import shlex
import shutil
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import click

from domain.names import isolated

TOKEN_VARIABLE = "PYRSTOTAHTI_TOKEN"
SECONDS = click.IntRange(1, 24 * 60 * 60)

F = TypeVar("F", bound=Callable[..., None])


class Source(NamedTuple):
    """Where an outside bot comes from."""

    name: str
    command: tuple[str, ...]
    is_python: bool

    def __str__(self) -> str:
        return isolated(self.name)


def bot_argument(name: str, levels: Sequence[str] = ()) -> Callable[[F], F]:
    """An argument that is `PATH.py:FUNCTION`, `exec:COMMAND` or one of `levels`."""

    def read(context: object, parameter: object, value: str) -> str | Source:
        if value in levels:
            return value
        if value.startswith("exec:"):
            return Source(value, _program(value.removeprefix("exec:")), is_python=False)
        path, _, function = value.rpartition(":")
        if not (path.endswith(".py") and function.isidentifier()):
            kinds = ", ".join([*levels, "PATH.py:FUNCTION"])
            raise click.BadParameter(f"{value!r} is not {kinds} or exec:COMMAND.")
        return Source(value, _python(path, function), is_python=True)

    return click.argument(name, callback=read)


time_limit_option = click.option(
    "--time-limit",
    type=SECONDS,
    metavar="SECONDS",
    default=10,
    show_default=True,
    help="How long an outside bot may take over a lead.",
)


def _program(command: str) -> tuple[str, ...]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise click.BadParameter(f"The command after exec: cannot be read. {error}.") from None
    if not words:
        raise click.BadParameter("Write a command after exec:, as in 'exec:node bot.js'.")
    if (program := shutil.which(words[0])) is None:
        raise click.BadParameter(f"There is no program {words[0]!r} that can be run.")
    is_shell = Path(program).name in ("sh", "bash", "dash", "zsh")
    for script in words[1:2] if is_shell else [program]:
        with suppress(OSError), Path(script).open("rb") as file:
            line = file.readline(4096) if file.seekable() else b""
            if line.endswith(b"\r\n") and (is_shell or b"#!" in line[:5]):
                raise click.BadParameter(
                    f"{script!r} has Windows line ends (CRLF), and cannot be run. Save it with LF."
                )
    return tuple(words)


def _python(path: str, function: str) -> tuple[str, ...]:
    file = click.Path(exists=True, dir_okay=False, resolve_path=True).convert(path, None, None)
    host = Path(__file__).with_name("python_host.py")
    # -B, because a cached file hides an edit of the same size that is made within a second.
    return sys.executable, "-B", "-P", "-u", str(host), str(file), function
