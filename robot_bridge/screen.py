"""The simulated robot's face and words in a terminal."""

import re

from rich.console import Console
from rich.text import Text

from robot_bridge.messages import Alert, Error, Expression, Outgoing, Reply, Silence

FACES: dict[Expression, tuple[str, str]] = {
    "neutral": ("(・_・)", "cyan"),
    "happy": ("(＾▽＾)", "yellow"),
    "sad": ("(；_；)", "blue"),
    "concerned": ("(´・ω・)", "magenta"),
    "surprised": ("(゜o゜)", "green"),
    "calm": ("(－_－)", "white"),
}
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_INDENT = " " * 7


def without_controls(text: str) -> str:
    """Replaces control characters, so that a person's text cannot move the cursor or retitle the terminal."""
    return _CONTROL.sub(" ", text)


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False, soft_wrap=True)
        self._errors = Console(highlight=False, soft_wrap=True, stderr=True)

    def line(self, *parts: tuple[str, str], is_error: bool = False) -> None:
        """Each part is a text and its style. The text is never read as markup or terminal codes."""
        text = Text.assemble(*((without_controls(part), style) for part, style in parts))
        (self._errors if is_error else self._console).print(text)

    def show(self, message: Outgoing) -> None:
        match message:
            case Reply():
                self._show_reply(message)
            case Silence():
                self.line((f"{_INDENT}… ({message.why})", "dim"))
            case Alert():
                self.line((f"{_INDENT}ALERT {message.care}: please check on {message.speaker or 'the speaker'}", "red"))
            case Error():
                self.line((f"{_INDENT}{message.message}", "red"), is_error=True)

    def _show_reply(self, reply: Reply) -> None:
        notes = [
            f"{reply.emotion} {reply.score:.2f}" if reply.score else "",
            f"reason: {reply.reason}" if reply.reason else "",
            f"care: {reply.care}" if reply.care else "",
        ]
        if any(notes):
            self.line((_INDENT + " · ".join(filter(None, notes)), "dim"))
        face, colour = FACES[reply.expression]
        self.line(("Robot  ", "bold"), (face, colour), (" " + reply.text, "bold"))
