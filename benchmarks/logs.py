"""`kikite report`, `kikite replay` and `kikite forget` on recordings of 100, 1,000 and 10,000 turns.

python -m benchmarks.logs [--data STORIES.jsonl] [--turns 10000]
"""

import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from agent.recording.tables import as_csv
from benchmarks.process import KIKITE, run
from benchmarks.serving import stories
from tests.recording.talks import Talk, record

_SPEAKERS = ("田中", "佐藤", "鈴木")
_CORRECTED_ONE_IN = 20
_WITHOUT_MODELS = (
    sys.executable,
    "-c",
    "import agent.runtime.perform; from tests.recording.talks import perform; agent.work.load_models = lambda _: None; "
    "agent.runtime.perform.perform = lambda _, work: perform(work); import agent.__main__",
)


def _script(said: list[tuple[str, str]], talk: Talk) -> None:
    for number, (speaker, text) in enumerate(said, 1):
        talk.say(speaker, text)
        if number % _CORRECTED_ONE_IN == 0:
            talk.order("correct_speaker", id=f"t{number}", speaker=_SPEAKERS[number % len(_SPEAKERS)])


def main(data: Path | None = None, turns: int = 10_000) -> None:
    texts = stories(data)
    for count in (turns // 100, turns // 10, turns):
        said = list(islice(zip(cycle(_SPEAKERS), cycle(texts)), count))
        with TemporaryDirectory() as temporary:
            folder = Path(temporary)
            log, transcript = record(folder, partial(_script, said)), folder / "transcript.csv"
            transcript.write_bytes(as_csv(("speaker", "text"), said))
            print(f"recording, {count} turns: {log.stat().st_size / 1e6:.1f} MB")
            silent = "--condition", "log_only"
            commands = {
                "report": (*KIKITE, "report", log),
                "replay": (*KIKITE, "replay", log),
                "replay without the models": (*_WITHOUT_MODELS, "replay", log, "--record", folder / "again"),
                "replay of a CSV without the models, robot silent": (*_WITHOUT_MODELS, "replay", transcript, *silent),
                "forget": (*KIKITE, "forget", log, _SPEAKERS[0]),
            }
            if count == turns:
                del commands["replay"]  # Minutes of the models' time, which `benchmarks.turn` measures.
            for name, command in commands.items():
                print(f"{name}, {count} turns: {run(*command)}", flush=True)


if __name__ == "__main__":
    typer.run(main)
