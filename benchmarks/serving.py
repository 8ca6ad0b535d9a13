"""A real `kikite serve` process for the benchmarks to talk to."""

import json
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
def server_process(**sections: object) -> Iterator[tuple[str, int]]:
    """Yields its websocket address and its process id. `sections` are settings, in place of ./config.yaml."""
    command = [sys.executable, "-m", "agent", "serve", "--port", "0"]
    with TemporaryDirectory() as folder:
        if sections:
            Path(folder, "config.yaml").write_text(json.dumps(sections), encoding="utf-8")
            command += ["--config", f"{folder}/config.yaml"]
        env = os.environ | {"KIKITE_DATA": folder}  # Its alerts are not real ones.
        with subprocess.Popen(command, stderr=subprocess.PIPE, encoding="utf-8", env=env) as process:
            try:
                address = next(found for line in process.stderr or () if (found := re.search(r"ws://\S+", line)))
                yield address.group(), process.pid
            finally:
                process.terminate()


def memory_megabytes(pid: int) -> float:
    """Resident memory, on Linux."""
    status = Path(f"/proc/{pid}/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmRSS:\s+(\d+)", status)[0]) / 1024
