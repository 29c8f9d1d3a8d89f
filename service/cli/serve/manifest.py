"""Which files Redis will load from a data folder, according to its manifest."""

import re
from pathlib import Path

from service.config import SetupError

_NAME = "appendonly.aof"
_LINE = re.compile(r"file (\S+) seq (\d+) type ([bih])(?: \S+ \S+)*\n")
_INCREMENT = re.compile(rf"{_NAME}\.(\d+)\.incr\.aof")


class Damaged(SetupError):
    def __init__(self, file: Path, fault: str = "is damaged") -> None:
        super().__init__(
            f"The file {file} {fault}, so nothing was changed: "
            "restore the data folder from a backup."
        )


def data_files(data_dir: Path) -> list[Path]:
    """The base file and then the incremental files. A new folder has none."""
    folder, restored = data_dir / "appendonlydir", data_dir / _NAME
    manifest = folder / f"{_NAME}.manifest"
    written = {file.name for file in folder.glob(f"{_NAME}*") if file.stat().st_size}
    if not manifest.exists():
        # Redis would start empty and overwrite the games. The very first base file holds no
        # games, and Redis writes it before the manifest, so that one may be here alone.
        if written - {f"{_NAME}.1.base.rdb"}:
            raise Damaged(manifest, "is missing")
        return [restored] if restored.exists() else []
    base, increments = _read(manifest)
    # A manifest that has lost its last line would make Redis ignore the latest moves.
    latest = max(increments, default=0)
    if any((found := _INCREMENT.fullmatch(name)) and int(found[1]) > latest for name in written):
        raise Damaged(manifest)
    files = [folder / name for name in (base, *increments.values())]
    if files == [folder / _NAME] and not files[0].exists() and restored.exists():
        return [restored]  # Redis stopped between writing the manifest and moving the backup in
    for file in files:
        if not file.exists():
            raise Damaged(file, "is missing")
    return files


def _read(manifest: Path) -> tuple[str, dict[int, str]]:
    """The name of the base file, and those of the incremental files by their numbers."""
    bases, increments = [], {}
    for line in manifest.read_text("ascii", "replace").splitlines(keepends=True):
        if line.startswith("#"):
            continue
        if not (found := _LINE.fullmatch(line)):
            raise Damaged(manifest)
        if found[3] == "b":
            bases.append(found[1])
        elif found[3] == "i":
            increments[int(found[2])] = found[1]
    if len(bases) != 1:
        raise Damaged(manifest)
    return bases[0], increments
