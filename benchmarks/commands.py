"""Whole commands on small and large inputs, and start-up and throughput beside the papers' stack.

python -m benchmarks.commands [--data STORIES.jsonl] [--lines 10000]
"""

import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.papers_stack import PapersStack
from benchmarks.process import KIKITE, run
from benchmarks.serving import stories
from benchmarks.turn import at_better_thread_count, milliseconds

_BASELINE_TEXTS = 20


def main(data: Path | None = None, lines: int = 10_000) -> None:
    texts = [text.replace("\n", "") for text in stories(data)]
    inputs = {"a short line": texts[:1], "2,000 characters": ["".join(texts)[:2000]]}
    inputs |= {f"{count} lines": list(islice(cycle(texts), count)) for count in (lines // 10, lines)}
    taken = {}
    for name, given in inputs.items():
        for command in (["analyze", "--json"], ["emoji", "--level", 2], *([["chat"]] if len(given) < lines else [])):
            taken[command[0], name] = run(*KIKITE, *command, text="\n".join(given)).seconds
            print(f"{command[0]}, {name}: {taken[command[0], name]:.1f} s", flush=True)
    with TemporaryDirectory() as temporary:
        stack = PapersStack()
        stack.save(Path(temporary))
        start_up = run(sys.executable, "-m", "benchmarks.papers_stack", temporary, texts[0]).seconds
    ours = taken["chat", "a short line"]
    print(f"start to first reply: Kikite {ours:.1f} s, papers' stack {start_up:.1f} s, {start_up / ours:.1f} times")
    at_better_thread_count(partial(stack.analyse, texts[0]))
    theirs = milliseconds(lambda: [stack.analyse(text) for text in texts[:_BASELINE_TEXTS]]) / _BASELINE_TEXTS
    ours = 1000 * taken["analyze", f"{lines} lines"] / lines
    print(f"analyze, a line: Kikite {ours:.1f} ms, papers' stack {theirs:.0f} ms, {theirs / ours:.1f} times")


if __name__ == "__main__":
    typer.run(main)
