"""Does the robot keep to its place in people's talk? Replays measuring dialogues of the three-person chat corpus.

    python -m benchmarks.group_replay FOLDER_WITH_THE_CORPUS

Each message is spoken at 7 characters a second. A seeded gap of 0.3 to 2 s follows, or one time in ten a lull of 8 s.
People keep to that timeline whatever the robot does. Which turns are stories, and which are emotional, is the served
model's own judgement; which are addressed to a person is the corpus's `mention_to`.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from tqdm import tqdm

from agent.recording.microphone import seconds_to_say
from agent.recording.recorder import recorder_in
from agent.recording.replay import TRANSCRIPT_START, Replay, setup_for
from agent.recording.transcript import Said
from agent.room.events import Reply, Silence, Turn
from agent.room.interface import Done, Job, Understand
from agent.runtime.perform import load_models, perform, understand
from agent.settings import Settings
from models.corpus.chats import ChatUtterance, read_chats
from models.labels import EIGHT, Act

LULL_SECONDS = 8.0
REFLECTION_SECONDS = 3.0
_QUESTION = re.compile(r"[?？]|(?:です|ます|ません|でした|ました|でしょう)か[。\s]*$")


@dataclass(frozen=True)
class Message:
    source: ChatUtterance
    text: str
    start: float
    end: float
    lull_follows: bool


def measuring_dialogues(folder: Path, count: int, seed: int) -> list[list[ChatUtterance]]:
    dialogues = defaultdict(list)
    for utterance in read_chats(folder):
        if utterance.is_for_measuring:
            dialogues[utterance.dialogue].append(utterance)
    of_three = [dialogue for dialogue in dialogues.values() if len({u.speaker for u in dialogue}) == 3]
    if len(of_three) < count:
        raise SystemExit(f"{folder} holds only {len(of_three)} measuring dialogues of three people.")
    random.Random(seed).shuffle(of_three)
    return of_three[:count]


def timeline(dialogue: Sequence[ChatUtterance], seed: int, keeps_marks: bool) -> Iterator[Message]:
    """Without the marks, `@name` goes altogether: nobody says it aloud, and the name alone would give it away."""
    rng, now = random.Random(f"{seed}:{dialogue[0].dialogue}"), TRANSCRIPT_START
    marks = re.compile("|".join(rf"[@＠]{re.escape(name)}\s*" for name in sorted({u.speaker for u in dialogue})[::-1]))
    for utterance in dialogue:
        gap, lull_follows = rng.uniform(0.3, 2), rng.random() < 0.1
        if text := (utterance.text if keeps_marks else marks.sub("", utterance.text)).strip():
            end = now + seconds_to_say(text)
            yield Message(utterance, text, now, end, lull_follows)
            now = end + (LULL_SECONDS if lull_follows else gap)


def count(messages: Sequence[Message], run: Replay) -> Iterator[tuple[str, str]]:
    """Gives a measure and a finding for each thing that is counted."""
    entries = run.recording.entries
    turns = [entry for entry in entries if isinstance(entry, Turn)]
    lines = [entry for entry in entries if isinstance(entry, Reply)]
    replies = {line.turn: line for line in lines}
    silences = {entry.turn: entry.why for entry in entries if isinstance(entry, Silence)}
    yield from (("turns, with fragments joined and no backchannels", "people") for turn in turns if turn.talk)
    yield from (("turns, one for each message", "people") for _ in messages)
    for line in lines:
        yield "turns, with fragments joined and no backchannels", "robot"
        yield "turns, one for each message", "robot"
        is_held = any(message.start <= line.time < message.end for message in messages)
        yield "the robot's starts", f"while someone holds the floor ({line.kind})" if is_held else "on a free floor"
    for message in messages:
        heard = (t for t in turns if t.speaker == message.source.speaker and message.text in t.text)
        turn = next((t for t in heard if t.started - 0.001 <= message.end <= t.time + 0.001), None)
        reply = replies.get(turn.id) if turn else None
        outcome = "answered" if reply else f"silent: {silences.get(turn.id) if turn else 'not heard as a turn'}"
        if message.source.addressees and _QUESTION.search(message.text):
            yield "questions addressed to a person", "answered" if reply else "left to them"
            if message.lull_follows:
                yield "questions addressed to a person that a lull follows", "answered" if reply else "left to them"
        if turn and turn.act == Act.STORY and message.lull_follows:
            if turn.emotion in EIGHT:
                yield "emotional stories that a lull follows", outcome
            handed_on = _handing_on(turn, reply) if reply else outcome
            yield "stories that nobody answers", handed_on
            if turn.emotion in EIGHT:
                yield "emotional stories that nobody answers", handed_on


def _handing_on(turn: Turn, reply: Reply) -> str:
    if reply.time - turn.ended > REFLECTION_SECONDS:
        return "late"
    if "+invite" not in reply.kind:
        return f"within 3 s, no invitation ({reply.kind})"
    reflection = "feeling and reason" if reply.kind.startswith("reason") else "another response"
    return f"within 3 s, {reflection}, invitation {'by name' if reply.invited else 'to anyone'}"


def remembering(settings: Settings) -> Callable[[Job], Done]:
    """The real models; a text that both passes share is understood once."""
    models = load_models(settings)
    understood = cache(partial(understand, models))
    return lambda job: Done(job.id, understood(job.task)) if isinstance(job.task, Understand) else perform(models, job)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--dialogues", type=int, default=50)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--work-seconds", type=float, default=0.1, help="what each model call takes on the clock")
    parser.add_argument("--record", type=Path, metavar="FOLDER", help="keep a recording of each replay")
    options = parser.parse_args()
    settings = Settings(seed=options.seed)
    dialogues, work = measuring_dialogues(options.folder, options.dialogues, options.seed), remembering(settings)
    for keeps_marks in (True, False):
        found: dict[str, Counter[str]] = defaultdict(Counter)
        for dialogue in tqdm(dialogues, leave=False, disable=None):
            messages = list(timeline(dialogue, options.seed, keeps_marks))
            rows = [Said(m.source.speaker, m.text, m.start - TRANSCRIPT_START) for m in messages]
            setup, name = setup_for(rows, settings), f"{dialogue[0].dialogue} {'with' if keeps_marks else 'without'}"
            with recorder_in(options.record, setup, is_replay=True) if options.record else nullcontext() as recorder:
                run = Replay(setup, work, name, recorder=recorder, work_seconds=options.work_seconds)
                run.run_transcript(rows, 0)
            for measure, finding in count(messages, run):
                found[measure][finding] += 1
        print(f"\n{len(dialogues)} dialogues, {'with' if keeps_marks else 'without'} the @name marks")
        for measure, findings in sorted(found.items()):
            print(f"  {measure}: {findings.total()}")
            for finding, number in findings.most_common():
                print(f"    {number:6}  {100 * number / findings.total():5.1f} %  {finding}")


if __name__ == "__main__":
    main()
