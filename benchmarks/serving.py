"""A real `kikite serve` process for the benchmarks to talk to."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from models.corpus.reading import bundled_rows, read_rows


def stories(data: Path | None) -> list[str]:
    rows = read_rows(data) if data else [row for row in bundled_rows("stories") if row.is_held_out and row.cause]
    return [row.text for row in rows]


@contextmanager
def server_process() -> Iterator[tuple[str, int]]:
    """Its websocket address and its process id."""
    command = [sys.executable, "-m", "agent", "serve", "--port", "0"]
    with (
        TemporaryDirectory() as data,  # Its alerts are not real ones.
        subprocess.Popen(
            command, stderr=subprocess.PIPE, encoding="utf-8", env=os.environ | {"KIKITE_DATA": data}
        ) as process,
    ):
        try:
            address = next(found for line in process.stderr or () if (found := re.search(r"ws://\S+", line)))
            yield address.group(), process.pid
        finally:
            process.terminate()


def memory_megabytes(pid: int) -> float:
    """Resident memory, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024
