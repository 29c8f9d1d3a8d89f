"""Makes a Python function speak the line protocol: `python_host.py PATH FUNCTION`.

It is run as a script and imports nothing of the project, so that the bot's own modules may have any
names. Its first line says whether the function has loaded.
"""

import json
import os
import sys
import traceback
from collections.abc import Callable
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path


def main(path: Path, name: str) -> None:
    views, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", buffering=1)
    # Whatever the bot prints, even from C, goes to standard error, and it cannot read a view away.
    os.dup2(2, 1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    sys.argv, sys.path[:0] = [str(path)], [str(path.parent)]
    try:
        function = _load(path, name)
    except Exception as error:
        print(_error(_raised(error)), file=answers)
        return
    if not callable(function):
        print(_error(f"{path.name} has no function named {name}."), file=answers)
        return
    print("{}", file=answers)
    for line in views:
        print(_answer(function, json.loads(line)), file=answers)


def _load(path: Path, name: str) -> object:
    spec = spec_from_file_location(path.stem, path)
    assert spec
    assert spec.loader
    module = module_from_spec(spec)
    sys.modules.setdefault(spec.name, module)  # dataclasses and pickle look a module up by its name
    spec.loader.exec_module(module)
    return getattr(module, name, None)


def _answer(function: Callable[[object], object], view: object) -> str:
    try:
        answer = function(view)
    except Exception as error:
        return _error(_raised(error))
    try:
        return json.dumps(answer, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        return _error(f"It returned something that JSON cannot hold: {error}.")


def _raised(error: Exception) -> str:
    """The traceback of the bot's own code."""
    report = traceback.TracebackException.from_exception(error)
    ours = (__file__, "<frozen importlib")
    report.stack[:] = [frame for frame in report.stack if not frame.filename.startswith(ours)]
    return "It raised an exception.\n" + "".join(report.format()).rstrip()[-4000:]


def _error(message: str) -> str:
    return json.dumps({"error": message})


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
