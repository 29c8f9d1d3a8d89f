"""Programs that tests need beside Python."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from service.cli.serve.conda import cached_program
from tests.harness.stack import ROOT

OLDEST_NODE = 20


def run(command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def copy_of(example, folder):
    """A clean copy of an example's folder, with the spec where its README expects it."""
    shutil.copy(ROOT / "openapi.yaml", folder)
    made = shutil.ignore_patterns("node_modules", "build", "*-lock.json")
    return shutil.copytree(ROOT / "examples" / example, folder / "examples" / example, ignore=made)


def generate_python_client(spec, folder):
    """Writes the package `pyrstotahti_client` there, and returns all that the generator said."""
    command = ["openapi-python-client", "generate", "--path", spec, "--meta", "none"]
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    done = subprocess.run(
        [*command, "--output-path", folder / "pyrstotahti_client"],
        env=os.environ | {"PATH": path},
        capture_output=True,
        encoding="utf-8",
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


def node_bin() -> Path:
    """The folder of `node` and `npm`: from PATH if they are new enough, else conda-forge's."""
    node = shutil.which("node")
    if node and Path(node).with_name("npm").exists():
        version = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
        major = version.removeprefix("v").partition(".")[0]
        if major.isdecimal() and int(major) >= OLDEST_NODE:
            return Path(node).parent
    return cached_program("node", f"nodejs>={OLDEST_NODE}", "Node").parent


def java_home() -> Path:
    return cached_program("javac", "openjdk=25", "Java").resolve().parents[1]


def kotlin_bin() -> Path:
    """The folder of the real `kotlinc`. The one in `bin` works only in an activated environment."""
    return cached_program("kotlinc", "kotlin=2.3.20", "Kotlin").parents[1] / "libexec/kotlin/bin"


def gson_jar() -> Path:
    """conda-forge has no package of Gson, but Maven comes with it."""
    maven = cached_program("mvn", "maven=3.9.16", "Maven").parents[1]
    return next(maven.glob("opt/maven/lib/gson-*.jar"))


def dart() -> Path:
    return cached_program("dart", "dart-sdk=3.12.1", "Dart")
