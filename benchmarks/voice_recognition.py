"""Character error rate and recognition time of Whisper models, through the same segmenter as a live microphone.

    python -m benchmarks.voice_recognition CLIPS [MODEL ...]

CLIPS is a folder of sound files with `transcripts.jsonl`: one {"audio": FILE, "text": …} a line.
"""

import json
import sys
import time
import unicodedata
from pathlib import Path

import av
import numpy as np
import pyopenjtalk

from agent.settings import VoiceSettings
from agent.voice import voice_engines
from robot_bridge.audio.pcm import Resampler
from robot_bridge.audio.segmenter import Segmenter
from robot_bridge.messages import MICROPHONE_HERTZ

MODELS = ("openai/whisper-tiny", "openai/whisper-base", "openai/whisper-small")


def read_clips(folder: Path) -> list[tuple[bytes, str]]:
    clips = []
    for line in (folder / "transcripts.jsonl").read_text(encoding="utf-8-sig").splitlines():
        row = json.loads(line)
        with av.open(folder / row["audio"]) as file:
            clips.append((Resampler(MICROPHONE_HERTZ)([*file.decode(audio=0), None]), row["text"]))
    return clips


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", text)))


def kana(text: str) -> str:
    return letters(pyopenjtalk.g2p(text, kana=True)) if letters(text) else ""


def edits(said: str, heard: str) -> int:
    row = list(range(len(heard) + 1))
    for i, a in enumerate(said, 1):
        above, row = row, [i]
        for j, b in enumerate(heard):
            row.append(min(above[j] + (a != b), above[j + 1] + 1, row[j] + 1))
    return row[-1]


def error_rate(pairs: list[tuple[str, str]]) -> float:
    return sum(edits(said, heard) for said, heard in pairs) / sum(len(said) for said, _ in pairs)


def measure(model: str, clips: list[tuple[bytes, str]]) -> str:
    engines = voice_engines(VoiceSettings(recogniser=model))
    recognise, pairs, seconds = engines.recogniser.load(), [], []
    for pcm, said in clips:
        segmenter, heard = Segmenter(engines.detectors.load()(), engines.pause_seconds), ""
        for stretch in segmenter.feed(pcm) + segmenter.finish():
            start = time.perf_counter()
            heard += recognise(stretch.pcm)
            seconds.append(time.perf_counter() - start)
        pairs.append((said, heard))
    written, sounded = (error_rate([(form(said), form(heard)) for said, heard in pairs]) for form in (letters, kana))
    median, slow = np.percentile(seconds, [50, 90])
    return f"| `{model}` | {written:.3f} | {sounded:.3f} | {median:.2f} s | {slow:.2f} s |"


if __name__ == "__main__":
    clips = read_clips(Path(sys.argv[1]))
    print("| Model | Character error | Error in kana | Median time | 90th percentile |\n|---|---|---|---|---|")
    for model in sys.argv[2:] or MODELS:
        print(measure(model, clips), flush=True)
