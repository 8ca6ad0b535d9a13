"""Models converted for CTranslate2, built once and kept."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_cache_path

from models.errors import KikiteError

log = logging.getLogger(__name__)

_CONVERSION = b"4"  # Change it when `models.convert` writes something else.
_CHECKSUMS = "checksums.json"
_BLOCK_BYTES = 1 << 18


def cache_folder() -> Path:
    return Path(os.environ.get("KIKITE_CACHE") or user_cache_path("kikite"))


def converted(kind: Literal["encoder", "t5"], weights: Path) -> Path:
    """The int8 form of the model whose weights are in that file."""
    with weights.open("rb") as file:
        digest = hashlib.file_digest(file, lambda: hashlib.sha256(_CONVERSION)).hexdigest()
    return _kept(kind, str(weights.parent.resolve()), digest)


def converted_whisper(name: str) -> Path:
    """The int8 form of a Whisper model, from its hub name or its folder. Once it is there, the hub is not asked."""
    folder = Path(name)
    if (folder / "model.bin").is_file():  # Already in CTranslate2's format.
        return folder
    files = sorted((file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in folder.glob("*"))
    digest = hashlib.sha256(_CONVERSION + repr((name, files)).encode()).hexdigest()
    return _kept("whisper", str(folder.resolve()) if files else name, digest)


def _kept(kind: str, source: str, digest: str) -> Path:
    target = cache_folder() / f"{kind}-{digest[:16]}"
    if not _is_whole(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_suffix(".lock")):
            if not _is_whole(target):
                _convert(kind, source, target)
    return target


def _checksums(folder: Path, names: Iterable[str]) -> dict[str, int]:
    sums = dict.fromkeys(names, 0)
    for name in sums:
        with (folder / name).open("rb") as file:
            while block := file.read(_BLOCK_BYTES):
                sums[name] = zlib.crc32(block, sums[name])
    return sums


def _is_whole(folder: Path) -> bool:
    """Damaged weights would load, and give wrong answers. The checksums are written last."""
    try:
        written = json.loads((folder / _CHECKSUMS).read_bytes())
        return bool(written) and written == _checksums(folder, written)
    except (OSError, ValueError, TypeError):
        return False


def _convert(kind: str, source: str, target: Path) -> None:
    """In a child process, which takes torch and its memory away with it."""
    log.info("Preparing the %s model for this machine. This happens once.", Path(source).name)
    shutil.rmtree(target, ignore_errors=True)
    # Run from the package's parent: a `models` folder in the user's directory would shadow ours.
    child = subprocess.run(
        [sys.executable, "-m", "models.convert", kind, source, str(target.resolve())],
        cwd=Path(__file__).parent.parent,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if child.returncode:
        shutil.rmtree(target, ignore_errors=True)
        raise KikiteError(
            child.stdout.strip()
            or f"Preparing the {kind} model was interrupted (exit status {child.returncode}). It needs about 4 GB of "
            "memory; run the command again."
        )
    checksums = _checksums(target, [file.name for file in target.iterdir()])
    (target / _CHECKSUMS).write_text(json.dumps(checksums), encoding="utf-8")
