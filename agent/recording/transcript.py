"""Reads a transcript in CSV: speaker, text and, if there is one, the time at which each row began."""

import re
import unicodedata
from collections.abc import Collection
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from agent.recording.microphone import seconds_to_say
from agent.recording.rows import robot_label
from agent.settings import Settings
from models.errors import KikiteError
from models.files import read_table, validated, where
from robot_bridge.messages import Utterance

_COLUMNS = {
    "speaker": ("speaker", "name", "participant", "話者", "話者名", "発話者", "発言者", "名前", "氏名", "参加者"),
    "text": ("text", "utterance", "発話", "発話内容", "発言", "発言内容", "内容", "テキスト", "本文"),
    "time": (
        "time",
        "start",
        "start_time",
        "seconds",
        "timestamp",
        "時刻",
        "時間",
        "開始",
        "開始時刻",
        "開始時間",
        "秒",
    ),
}
# A comma before exactly three digits may be a thousands separator, so it is not read as a decimal one.
_SECONDS = re.compile(r"(\d{1,13}(?:\.\d+|,\d{1,2}|,\d{4,})?)\s*(?:s|秒)?")
_CLOCK = re.compile(r"(?:(\d{4})[-/](\d\d?)[-/](\d\d?)[T ]+)?(?:(\d{1,4}):)?(\d{1,4}):([0-5]\d(?:[.,]\d+)?)")
_LONGEST_SECONDS = 366 * 86400
_FASTEST_PACE = 20  # Times the speed of speech.
_MILLISECOND_PACE = 500

TwoParts = Literal["mm:ss", "hh:mm"]  # What a time such as 10:30 means.


class Said(NamedTuple):
    speaker: str | None
    text: str
    seconds: float | None  # Since the first time in the file.


def read_transcript(path: Path, settings: Settings, two_parts: TwoParts | None = None) -> list[Said]:
    """Rows without text, and the robot's own, are left out."""
    robot, characters = (settings.robot.name, robot_label(settings.robot.name)), settings.limits.text_characters
    rows: list[Said] = []
    times: list[float] = []
    are_integers = True
    for number, cells in read_table(path, _COLUMNS["text"]):
        place = where(path, number)
        speaker, text, time = (_cell(cells, names, place) for names in _COLUMNS.values())
        if not text or speaker in robot:
            continue
        if not speaker:
            raise KikiteError(f"{place}: no speaker. Name one in every row, in a column `speaker` or `話者`.")
        if len(text) > characters:
            raise KikiteError(f"{place}: the text has {len(text)} characters; the limit is {characters}.")
        if time:
            are_integers &= time.isdigit()
            times.append(_seconds(time, two_parts, place))
            if times[-1] < max(times[-2:]) or times[-1] - times[0] > _LONGEST_SECONDS:
                raise KikiteError(
                    f"{place}: the time {time:.40} does not follow the row before. Sort the rows by time."
                )
        if rows and bool(time) != (rows[0].seconds is not None):
            raise KikiteError(f"{place}: some rows have a time and some have none. Give all of them one, or none.")
        said = validated(Utterance, {"speaker": speaker, "text": text}, path, number)
        rows.append(Said(said.speaker, said.text, times[-1] - times[0] if time else None))
    if not rows:
        raise KikiteError(f"{path} has no row with something that a person said.")
    _check_unit(path, rows, are_integers)
    return rows


def _check_unit(path: Path, rows: list[Said], are_integers: bool) -> None:
    """Excel's serial dates count days, and some recognisers count milliseconds; both look like seconds."""
    span = rows[-1].seconds
    if span is None or len(rows) == 1:
        return
    talk = sum(seconds_to_say(row.text) for row in rows[:-1])
    if span < talk / _FASTEST_PACE or (are_integers and span > talk * _MILLISECOND_PACE):
        why = f"{path}: about {talk:.0f} s of speech does not fit times that span {span:g} s."
        raise KikiteError(f"{why} Write them in seconds or as 0:01:15, not in days or milliseconds.")


def _cell(cells: dict[str, str], names: Collection[str], place: str) -> str | None:
    """A unit may follow a column's name: `time (s)`, `時間（秒）`."""
    found = [name for name in cells if re.sub(r"_?[(（](s|sec|seconds|秒)[)）]$", "", name) in names]
    if len(found) > 1:
        raise KikiteError(f"{place}: the columns {found[0]} and {found[1]} mean the same. Rename one of them.")
    return cells[found[0]] if found else None


def _seconds(cell: str, two_parts: TwoParts | None, place: str) -> float:
    text = unicodedata.normalize("NFKC", cell)
    if plain := _SECONDS.fullmatch(text):
        return float(plain[1].replace(",", "."))
    unreadable = KikiteError(f"{place}: cannot read the time {cell[:40]}. Write 75.5, 0:01:15 or 2026-04-01 10:01:15.")
    if not (match := _CLOCK.fullmatch(text)):
        raise unreadable
    *date, hours, minutes, rest = match.groups()
    seconds = 3600 * float(hours or 0) + 60 * float(minutes) + float(rest.replace(",", "."))
    if hours is None and rest.isdigit():
        if not (date[0] or two_parts):
            raise KikiteError(f"{place}: {cell} may be minutes or hours. Give --times mm:ss or --times hh:mm.")
        seconds *= 60 if date[0] or two_parts == "hh:mm" else 1
    try:
        return seconds + (86400 * datetime(int(date[0]), int(date[1]), int(date[2])).toordinal() if date[0] else 0)
    except ValueError as error:
        raise unreadable from error
