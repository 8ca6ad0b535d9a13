"""Labelled rows and emoji posts, from the bundled corpus or a user's file."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from models.context import Context
from models.corpus.rows import Row
from models.errors import KikiteError
from models.files import column_name, read_json_lines, read_lines, read_table, validated
from models.labels import EIGHT, Emotion

CORPUS = Path(__file__).parent

_COLUMNS = {"sentence": "text", "テキスト": "text", "本文": "text", "文章": "text", "文": "text"}
_COLUMNS |= {"label": "emotion", "感情": "emotion", "ラベル": "emotion", "要約": "summary"}
_TEXT_COLUMNS = ["text", *(column for column, member in _COLUMNS.items() if member == "text")]
_TABLES = (".csv", ".tsv")


class _Post(BaseModel):
    text: str


def _records(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    records = read_table(path, _TEXT_COLUMNS) if path.suffix.lower() in _TABLES else read_json_lines(path)
    for number, record in records:
        named = {column_name(name): value for name, value in record.items()}
        yield number, {_COLUMNS.get(name, name): value for name, value in named.items()} | named


def read_rows(path: Path) -> list[Row]:
    rows = []
    for number, record in _records(path):
        if "summary" in record:
            record["summaries"] = [record["summary"]]
        if intensities := {e: record[f"avg._readers_{e}"] for e in EIGHT if f"avg._readers_{e}" in record}:
            record["readers"] = intensities
        row = validated(Row, record, path, number)
        if row.readers and not row.emotion:
            row.emotion = _strongest(row.readers)
        rows.append(row)
    if not rows:
        raise KikiteError(f"{path} has no rows.")
    return rows


def _strongest(intensities: dict[Emotion, float]) -> Emotion | None:
    """None for a tie: the row then says nothing about which emotion leads."""
    top = max(intensities.values())
    leaders = [emotion for emotion, intensity in intensities.items() if intensity == top]
    return Emotion.NEUTRAL if top == 0 else leaders[0] if len(leaders) == 1 else None


def read_posts(path: Path) -> Iterator[str]:
    """Streams the texts of a JSON Lines or CSV file, or the lines of any other."""
    if path.suffix.lower() in (".jsonl", *_TABLES):
        return (validated(_Post, record, path, number).text for number, record in _records(path))
    return (line for _, line in read_lines(path))


def read_talks(path: Path) -> Iterator[Row]:
    """The speaker's turns of each talk, each with its context. A turn is a labelled row, or `{"listener": text}`."""
    for number, talk in read_json_lines(path):
        context = Context()
        for turn in talk["turns"]:
            if "listener" in turn:
                context = context.after_line(turn["listener"])
            else:
                yield validated(Row, turn | {"context": context, "topic": talk["topic"]}, path, number)
                context = context.after_turn(turn["text"])


def bundled_talks() -> list[Row]:
    return [row for path in sorted((CORPUS / "talks").glob("*.jsonl")) for row in read_talks(path)]


def bundled_rows(*kinds: str) -> list[Row]:
    """The model-written `stories`, `utterances` or `emoji` sentences."""
    return [row for kind in kinds for path in sorted((CORPUS / kind).glob("*.jsonl")) for row in read_rows(path)]
