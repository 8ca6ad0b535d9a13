"""The report's tables as CSV that is safe to open in Excel."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from agent.recording.figures import Figures

# Excel in Japanese also runs a formula that begins with a full-width sign.
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]")
_TURN_COLUMNS = (
    "seconds id speaker is_robot text kind is_talk is_private answers sounds emotion score reason care "
    "silent_because latency_seconds invited invitation"
).split()
_PEOPLE_COLUMNS = ("name", "turns", "backchannels", "sounds", "share", "to_people", "to_robot")


def _cell(value: object) -> object:
    if isinstance(value, str) and _FORMULA.match(value):
        return "'" + value
    return round(value, 4) if isinstance(value, float) else int(value) if isinstance(value, bool) else value


def as_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """With a BOM, or Excel would read it as Shift JIS. Text is quoted, so no other separator can split it."""
    text = io.StringIO()
    csv.writer(text).writerow(columns)
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows([_cell(value) for value in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")


def tables(figures: Figures) -> dict[str, bytes]:
    people = (
        [
            *(getattr(person, name) for name in _PEOPLE_COLUMNS),
            person.invitations.total(),
            person.invitations["taken up"],
        ]
        for person in figures.people
    )
    return {
        "turns": as_csv(_TURN_COLUMNS, ([getattr(row, name) for name in _TURN_COLUMNS] for row in figures.rows)),
        "people": as_csv([*_PEOPLE_COLUMNS, "invitations", "invitations_taken_up"], people),
        "answers": as_csv(("speaker", "answers", "turns"), ([*pair, count] for pair, count in figures.answers.items())),
    }
