"""A conversation in the terminal."""

from collections.abc import Sequence

from agent.recording.rows import Row, clock
from robot_bridge.screen import Screen

_INDENT = " " * 9


def print_conversation(rows: Sequence[Row]) -> None:
    screen = Screen()
    for row in rows:
        text = "(private)" if row.text is None else row.text
        style = "bold yellow" if row.is_robot else "bold"
        screen.line((f"{clock(row.seconds):>7}  ", "dim"), (f"{row.speaker}: ", style), (text, ""))
        notes = [
            f"{row.emotion} {row.score:.2f}" if row.score and row.emotion != "neutral" else "",
            f"reason: {row.reason}" if row.reason else "",
            f"care: {row.care}" if row.care else "",
            f"robot silent: {row.silent_because}" if row.silent_because else "",
        ]
        if any(notes):
            screen.line((_INDENT + " · ".join(filter(None, notes)), "dim"))
