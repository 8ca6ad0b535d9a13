"""Models converted for CTranslate2, built once and kept."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Literal

from filelock import FileLock
from platformdirs import user_cache_path

from models.errors import KikiteError

log = logging.getLogger(__name__)

_CONVERSION = b"1"  # Change it when `models.convert` writes something else.
_SIZES = "sizes.json"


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


def _sizes(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.iterdir() if file.name != _SIZES}


def _is_whole(folder: Path) -> bool:
    """The list of sizes is written last, so an interrupted conversion and a truncated file both fail this."""
    try:
        return json.loads((folder / _SIZES).read_bytes()) == _sizes(folder)
    except (OSError, ValueError):
        return False


def _convert(kind: str, source: str, target: Path) -> None:
    """In a child process, which takes torch and its memory away with it."""
    log.info("Preparing the %s model for this machine. This happens once.", kind)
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
    (target / _SIZES).write_text(json.dumps(_sizes(target)), encoding="utf-8")
