"""Times a whole command."""

import os
import subprocess
import sys
import time
from typing import NamedTuple

KIKITE = (sys.executable, "-m", "agent")


class Taken(NamedTuple):
    seconds: float
    cpu_seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} s of CPU)"


def run(*command: object, text: str = "") -> Taken:
    start, before = time.perf_counter(), os.times()
    subprocess.run(list(map(str, command)), input=text.encode(), capture_output=True, check=True)
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Taken(time.perf_counter() - start, cpu)
