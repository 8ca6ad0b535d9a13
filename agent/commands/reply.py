"""`kikite reply`: what the robot would say, with no server."""

from collections.abc import Sequence
from typing import Annotated

import typer
from pydantic import BaseModel, Field

from agent.commands.options import Config, GroupFile, settings_from
from agent.commands.texts import File, is_jsonl
from models.errors import KikiteError
from models.files import STANDARD_INPUT, read_json_lines, read_lines, validated, where
from robot_bridge.messages import Reply, Silence, Utterance


class _Talk(BaseModel):
    turns: list[Utterance] = Field(min_length=1)


def reply(
    context: typer.Context,
    file: File = STANDARD_INPUT,
    jsonl: Annotated[
        bool, typer.Option("--jsonl", help="Each line has `turns`, each with `speaker` and `text`.")
    ] = False,
    group: GroupFile = None,
    config: Config = None,
) -> None:
    """Print the robot's reply to each line. Every line is a conversation of its own."""
    from agent.dialogue import ROBOT, Dialogue
    from agent.runtime.perform import load_models
    from robot_bridge.screen import without_controls

    settings, jsonl = settings_from(context, config, group=group), is_jsonl(file, jsonl)
    records = read_json_lines(file) if jsonl else ((n, {"turns": [{"text": text}]}) for n, text in read_lines(file))
    talks = [(where(file, number), validated(_Talk, record, file, number).turns) for number, record in records]
    for place, turns in talks:  # A bad line is refused before any time is spent on the others.
        if turns[-1].speaker == ROBOT:
            raise KikiteError(f"{place}: the last turn must be a person's, not the robot's.")
        if (length := max(len(turn.text) for turn in turns)) > (limit := settings.limits.text_characters):
            raise KikiteError(f"{place}: a text has {length} characters; the limit is {limit}.")
    models = load_models(settings)
    first = Dialogue(settings, models)

    def answer(place: str, turns: Sequence[Utterance]) -> Reply | Silence:
        dialogue, (*earlier, last) = first.new(), turns
        if not last.text.strip():
            return Silence(in_reply_to=None, why="the text is empty")
        try:
            for turn in earlier:
                dialogue.add(turn.text, turn.speaker)
            return dialogue.reply(last.text, last.speaker)
        except KikiteError as error:
            raise KikiteError(f"{place}: {error}") from error

    for outcome in models.in_chunks(talks, lambda chunk: [answer(*talk) for talk in chunk]):
        print(outcome.model_dump_json() if jsonl else without_controls(getattr(outcome, "text", "")))
