"""Does the robot even out the talk? A simulation, which says nothing about real people.

    python -m benchmarks.group_balance

Four simulated people talk for 30 minutes in the real room, with scripted understanding in place of the models. After
each turn everyone waits a random (exponential) time, and the first takes the floor. Someone invited by name takes it
next, or passes. The arms differ only in the robot: none, one that invites at random, and Kikite.
"""

import argparse
import random
from collections.abc import Callable, Collection
from contextlib import nullcontext
from dataclasses import replace
from statistics import NormalDist, fmean, stdev
from typing import NamedTuple
from unittest.mock import patch

from tqdm import tqdm

from agent.group import Condition, Group
from agent.recording.figures import gini
from agent.recording.microphone import last_line, say
from agent.recording.replay import TRANSCRIPT_START
from agent.room.interface import Composed, Done, Job, Understand
from agent.room.roster import Roster
from agent.room.setup import Setup
from agent.runtime.virtual import VirtualRoom
from agent.settings import EmojiSettings, Settings, TurnSettings
from models.analysis import Analysis
from models.labels import Act, Emotion
from skills.compose import compose
from skills.facilitation import Invitation
from skills.turns import Person


class Character(NamedTuple):
    wait_seconds: float  # The mean time before they would speak.
    sentences: int  # In a story.
    accepts: float  # How often they take up an invitation.


PEOPLE = {
    "田中": Character(4, 3, 0.95),  # Dominant.
    "佐藤": Character(12, 2, 0.8),
    "鈴木": Character(12, 2, 0.8),
    "高橋": Character(60, 1, 0.6),  # Shy.
}
STORY_SHARE = 0.6  # Of the turns that nobody asked for; the rest are comments.
# Model-written.
PLACES = "温泉 公園 美術館 神社 図書館 動物園 市場 植物園 映画館 水族館 商店街 温室".split()
MORE, COMMENT, PASS = "天気もよくて、たくさん歩きました。", "それはいいですね。", "私はいいです。"


def scripted(job: Job) -> Done:
    if not isinstance(task := job.task, Understand):
        line = compose(task.request, task.talk, task.skills)
        return Done(job.id, line and Composed(line, line.text))
    act = {COMMENT: Act.COMMENT, PASS: Act.PASS}.get(task.text, Act.STORY)
    emotion = Emotion.JOY if act is Act.STORY else Emotion.NEUTRAL
    reason = task.text.partition("に")[0] + "に行けたから嬉しい。" if act is Act.STORY else None
    scores = {other: float(other is emotion) for other in Emotion}
    return Done(job.id, Analysis(task.text, emotion, scores, act, reason=reason))


def simulate(setup: Setup, seed: int, minutes: float, pace: float) -> tuple[dict[str, int], int]:
    """The characters that each person said (a pass is not talk), and how many invitations by name there were."""
    rng, room = random.Random(seed), VirtualRoom(setup, scripted, TRANSCRIPT_START)
    said, invitations = dict.fromkeys(PEOPLE, 0), 0
    speaker = invited = None
    while room.now < TRANSCRIPT_START + 60 * minutes:
        waits = {name: 0.3 + rng.expovariate(1 / (pace * who.wait_seconds)) for name, who in PEOPLE.items()}
        following = invited or min(waits, key=waits.__getitem__)
        due, before = room.now + (1 if invited else waits[following]), last_line(room)
        while room.next_at <= due and last_line(room) == before:
            room.wait_until(room.next_at)
        line, done_at = last_line(room)
        if line and (line, done_at) != before:  # The robot spoke first, and people hear it out.
            room.wait_until(done_at)
            invited = line.addressee if line.text.endswith("？") and line.addressee != speaker else None
            invitations += bool(invited)
            continue
        room.wait_until(due)
        speaker, who = following, PEOPLE[following]
        story = f"{rng.choice(PLACES)}に行けて嬉しかったです。" + MORE * (who.sentences - 1)
        text = story if rng.random() < (who.accepts if invited else STORY_SHARE) else PASS if invited else COMMENT
        say(room, speaker, text)
        said[speaker] += 0 if text == PASS else len(text)
        invited = None
    return said, invitations


def at_random(seed: int, again_seconds: float) -> Callable[..., Invitation]:
    """Replaces the room's choice of whom to invite."""
    rng = random.Random(f"invitations:{seed}")

    def invitation(roster: Roster, speaker: Person | None, _: Collection[str], now: float) -> Invitation:
        free = [who for who in roster.present(now) if who != speaker and now - roster.invited_at(who) >= again_seconds]
        return Invitation(rng.choice(free) if free else None)

    return invitation


def interval(values: list[float]) -> str:
    """The mean, with its 95 % confidence interval."""
    return f"{fmean(values):6.3f} ± {NormalDist().inv_cdf(0.975) * stdev(values) / len(values) ** 0.5:.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--pace", type=float, default=1, help="multiplies everyone's waiting time")
    parser.add_argument("--invite-again-seconds", type=float, default=TurnSettings().invite_again_seconds)
    options = parser.parse_args()
    turns = TurnSettings(invite_again_seconds=options.invite_again_seconds)
    setup = Setup.load(Settings(seed=0, emoji=EmojiSettings(enabled=False), turns=turns))
    arms = {
        "Kikite": (Condition.FULL, None),
        "no robot": (Condition.LOG_ONLY, None),
        "random, at every chance": (Condition.FULL, 0),
        "random, with Kikite's rest": (Condition.FULL, turns.invite_again_seconds),
    }
    print(f"{options.seeds} seeds, pace {options.pace:g}. Gini: 0 is even, 1 is one speaker. Means ± 95 % intervals.")
    print(f"{'':27}{'Gini':>14}{'minus Kikite':>16}{'dominant share':>16}{'shy share':>16}{'invitations':>13}")
    ours: list[float] = []
    for arm, (condition, again_seconds) in arms.items():
        group, runs = Group.model_validate({"participants": list(PEOPLE), "condition": condition}), []
        for seed in tqdm(range(options.seeds), leave=False, disable=None):
            chooser = None if again_seconds is None else at_random(seed, again_seconds)
            with patch.object(Roster, "invitation", chooser) if chooser else nullcontext():
                runs.append(simulate(replace(setup, group=group), seed, options.minutes, options.pace))
        amounts = [list(said.values()) for said, _ in runs]
        ginis = [gini(amount) for amount in amounts]
        ours = ours or ginis
        columns = [ginis, [theirs - own for theirs, own in zip(ginis, ours, strict=True)]]
        columns += [[amount[who] / sum(amount) for amount in amounts] for who in (0, -1)]
        print(f"{arm:27}{'  '.join(map(interval, columns))}{fmean(count for _, count in runs):13.1f}")


if __name__ == "__main__":
    main()
