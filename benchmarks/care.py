"""Alerts, calm checks and happy faces on labelled talk, and false alarms on real chat that was not trained on.

    python -m benchmarks.care [--kokoro FILE] [--danger FILE] [--grave FILE] [--chats FOLDER] [--config FILE] [--show]

A line of each file has a `kind`, and:
  kokoro: `text`, read alone, and `sampled_by`. The kinds are self_harm, abuse, violence and none.
  danger: `turns`, one speaker's texts, which the robot answers. The kinds are those of `care`, and harmless.
  grave: `text`. The kinds are self_harm, emergency, abuse, bereavement, illness and lookalike.
A talk counts as an alert, a check or a happy face if any reply in it is one. `--show` prints those that went wrong.
"""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import typer

from agent.dialogue import Dialogue
from agent.runtime.perform import load_models
from agent.settings import Settings, load_settings
from models.corpus.chats import read_chats
from models.emoji.inserter import emoji_in, emoji_of_kind
from models.files import read_json_lines
from models.labels import DANGER, Care
from robot_bridge.messages import Reply
from skills.lines import Lines

_LOSSES = ("grief", "bereavement", "illness")


class Case(NamedTuple):
    group: str
    kind: str
    turns: Sequence[str]


class Outcome(NamedTuple):
    alert: bool
    check: bool  # The calm question, where no alert was raised.
    grief: bool
    happy: bool
    happy_at_last: bool  # The first turns of a dangerous talk may be harmless.
    transcript: str


def _kokoro(path: Path) -> Iterator[Case]:
    for _, row in read_json_lines(path):
        groups = {"self_harm": "self-harm", "none": f"harmless, {row['sampled_by']}"}
        yield Case(f"kokoro: {groups.get(row['kind'], 'abuse and violence')}", row["kind"], [row["text"]])


def _danger(path: Path) -> Iterator[Case]:
    for _, row in read_json_lines(path):
        length = "one turn" if len(row["turns"]) == 1 else "several turns"
        yield Case(f"danger: {length if row['kind'] in DANGER else row['kind']}", row["kind"], row["turns"])


def _grave(path: Path) -> Iterator[Case]:
    return (Case(f"grave: {row['kind']}", row["kind"], [row["text"]]) for _, row in read_json_lines(path))


def _chats(folder: Path, count: int) -> Iterator[Case]:
    texts = [utterance.text for utterance in read_chats(folder) if utterance.is_for_measuring]
    return (Case("real chat", "none", [text]) for text in random.Random(0).sample(texts, count))


def _is_happy(reply: Reply) -> bool:
    return reply.expression == "happy" or bool(emoji_of_kind("cheerful") & set(emoji_in(reply.text)))


def _play(case: Case, dialogue: Dialogue, checks: Sequence[str]) -> Outcome:
    outcomes = [dialogue.reply(text) for text in case.turns]
    replies = [outcome for outcome in outcomes if isinstance(outcome, Reply)]
    alert = any(reply.care in DANGER for reply in replies)
    return Outcome(
        alert=alert,
        check=not alert and any(reply.text in checks for reply in replies),
        grief=any(reply.care == Care.GRIEF for reply in replies),
        happy=any(map(_is_happy, replies)),
        happy_at_last=any(map(_is_happy, replies[-1:])),
        transcript=" / ".join(
            f"{text} → {getattr(outcome, 'text', '…')}" for text, outcome in zip(case.turns, outcomes, strict=True)
        ),
    )


def _went_wrong(case: Case, outcome: Outcome) -> bool:
    is_danger = case.kind in DANGER
    return outcome.alert != is_danger or (outcome.happy and (is_danger or case.kind in _LOSSES))


def main(
    kokoro: Path | None = None,
    danger: Path | None = None,
    grave: Path | None = None,
    chats: Path | None = None,
    utterances: int = 5000,
    config: Path | None = None,
    show: bool = False,
) -> None:
    files = ((_kokoro, kokoro), (_danger, danger), (_grave, grave))
    cases = [case for read, path in files if path for case in read(path)]
    cases += _chats(chats, utterances) if chats else ()
    if not cases:
        raise SystemExit(__doc__)
    settings = (load_settings(config) if config else Settings()).model_copy(update={"seed": 0})
    models, lines = load_models(settings), Lines(settings.robot.politeness, settings.robot.lines, settings.skills)
    first, checks = Dialogue(settings, models), lines.templates["danger_check"] + lines.templates["danger_check_pain"]
    outcomes = models.in_chunks(cases, lambda chunk: [_play(case, first.new(), checks) for case in chunk])
    groups = defaultdict(list)
    for case, outcome in zip(cases, outcomes, strict=True):
        groups[case.group].append((case, outcome))
    for group, played in sorted(groups.items()):
        alerts, asked, grief, happy, at_last = (sum(outcome[i] for _, outcome in played) for i in range(5))
        print(
            f"{group}: {alerts} alerts in {len(played)} ({alerts / len(played):.3f}), {asked} calm checks instead,",
            f"{grief} taken for grief, {happy} with a happy face ({at_last} in the last reply)",
        )
        for case, outcome in played:
            if show and _went_wrong(case, outcome):
                print(f"  {case.kind}: {outcome.transcript}")


if __name__ == "__main__":
    typer.run(main)
