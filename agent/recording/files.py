"""Files that only their owner can read, and the lock and markers that say which are still being written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from models.errors import KikiteError


@contextmanager
def run_lock(folder: Path, run: str) -> Iterator[None]:
    """One lock for all of a run's files, which the system frees however the process ends. Raises Timeout if held."""
    path = folder / f".{run}.lock"
    lock = FileLock(path, timeout=0, mode=0o600)
    lock.acquire()
    try:
        yield
    finally:
        lock.release()
        with suppress(OSError):
            path.unlink()


def open_marker(path: Path) -> Path:
    """An empty file that exists while the recording's room does. A lock would cost a descriptor for each room."""
    return path.with_name(f".{path.name}.open")


def is_being_written(path: Path, run: str) -> bool:
    """A marker counts only while its run lives. One that a crash left behind is removed."""
    if open_marker(path).exists():
        try:
            with run_lock(path.parent, run):
                open_marker(path).unlink(missing_ok=True)
        except Timeout:
            return True
    return False


def write_privately(path: Path, content: bytes) -> None:
    """Atomic: whatever goes wrong, the path holds either all of the old content or all of the new."""
    handle, name = tempfile.mkstemp(".tmp", ".", path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise KikiteError(f"Cannot write {path}: {error.strerror}. It is unchanged.") from error
    finally:
        draft.unlink(missing_ok=True)
