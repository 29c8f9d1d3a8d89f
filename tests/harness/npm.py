"""What tests take from npm. As a program, it runs the checks of the JavaScript for `make lint`."""

import os
import subprocess
import sys
import tarfile
import tempfile
from functools import cache
from pathlib import Path

from tests.harness.programs import node_bin, run
from tests.harness.stack import ROOT


def with_node():
    return os.environ | {"PATH": f"{node_bin()}{os.pathsep}{os.environ['PATH']}"}


@cache
def npm_file(package, path):
    """A file of a browser library, from its makers' package."""
    with tempfile.TemporaryDirectory() as folder:
        pack = ["npm", "pack", "--silent", "--prefer-offline", package]
        name = subprocess.check_output(pack, cwd=folder, env=with_node(), text=True).strip()
        with tarfile.open(Path(folder, name)) as archive:
            return archive.extractfile(f"package/{path}").read().decode()


def install_checkers(folder):
    options = ["--no-package-lock", "--no-audit", "--no-fund", "--prefer-offline"]
    run(["npm", "install", *options], cwd=folder, env=with_node())


if __name__ == "__main__":
    install_checkers(ROOT)
    sys.exit(subprocess.call(["npm", "run", "lint"], cwd=ROOT, env=with_node()))
