"""`kikite analyze` and `kikite emoji`: the models on lines of text."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import typer
from pydantic import BaseModel

from agent.commands.options import AsJson, Config, settings_from
from models.corpus.rows import EmotionName
from models.errors import KikiteError
from models.files import STANDARD_INPUT, column_name, read_json_lines, read_lines, validated, where

File = Annotated[Path, typer.Argument(allow_dash=True, help="One text a line; - or nothing for standard input.")]
Jsonl = Annotated[bool, typer.Option("--jsonl", help="Each line is a JSON object with `text`, as in a .jsonl file.")]


class _Input(BaseModel):
    text: str
    emotion: EmotionName = None


def is_jsonl(file: Path, jsonl: bool) -> bool:
    return jsonl or file.suffix.lower() == ".jsonl"


def _records(file: Path, jsonl: bool, limit: int, members: tuple[str, ...]) -> list[tuple[dict[str, Any], _Input]]:
    """Reads all the texts first, so that a bad line is refused before any time is spent on the others."""
    lines: Iterator[tuple[int, dict[str, Any]]] = (
        read_json_lines(file) if is_jsonl(file, jsonl) else ((n, {"text": line}) for n, line in read_lines(file))
    )
    records = []
    for number, record in lines:
        item = validated(
            _Input, {column_name(k): v for k, v in record.items() if column_name(k) in members}, file, number
        )
        if len(item.text) > limit:
            raise KikiteError(f"{where(file, number)}: the text has {len(item.text)} characters; the limit is {limit}.")
        records.append((record, item))
    return records


def analyze(
    context: typer.Context,
    file: File = STANDARD_INPUT,
    jsonl: Jsonl = False,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Estimate each text's emotion and write its reason."""
    from models.served import Models
    from robot_bridge.screen import without_controls

    settings = settings_from(context, config)
    records = _records(file, jsonl, settings.limits.text_characters, ("text", "emotion"))
    items = [(item.text, item.emotion) for _, item in records if item.text.strip() or is_jsonl(file, jsonl)]
    models = Models(settings.models)
    for analysis in models.in_chunks(items, models.analyse_tagged):
        if as_json:
            print(json.dumps(analysis.to_json(), ensure_ascii=False))
            continue
        named = (
            f"{analysis.emotion} {analysis.scores[analysis.emotion]:.2f}"
            if analysis.emotion != "neutral"
            else "neutral"
        )
        notes = [
            named,
            f"act: {analysis.act}",
            analysis.care and f"care: {analysis.care}",
            analysis.reason and f"reason: {analysis.reason}",
        ]
        print(without_controls(analysis.text), "    " + " · ".join(filter(None, notes)), sep="\n")


def emoji(
    context: typer.Context,
    file: File = STANDARD_INPUT,
    level: Annotated[int | None, typer.Option(min=1, max=3, help="1: under 3 %, 2: under 6.5 %, 3: more.")] = None,
    ratio: Annotated[float | None, typer.Option(min=0, max=1, help="Emoji per character.")] = None,
    jsonl: Jsonl = False,
    as_json: AsJson = False,
    config: Config = None,
) -> None:
    """Print each text again, with emoji."""
    from models.served import Models

    if (level is None) == (ratio is None) or ratio != ratio:
        raise KikiteError("Give either --level (1 to 3) or --ratio (such as 0.04).")
    settings = settings_from(context, config)
    records = _records(file, jsonl, settings.limits.text_characters, ("text",))
    models = Models(settings.models, settings.emoji.allowed)
    decorated = models.add_emoji((item.text for _, item in records), level=level, ratio=ratio)
    for (record, _), text in zip(records, decorated, strict=True):
        print(json.dumps(record | {"text": text}, ensure_ascii=False) if as_json else text)
