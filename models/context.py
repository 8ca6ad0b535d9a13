"""What was said just before a turn."""

from dataclasses import dataclass

from models.japanese.text import normalise

_OWN_TURNS = 2
_LINE_CHARACTERS = 36
# The longer a turn, the more it speaks for itself, so the turn and its context share one budget of characters.
_SHARED_CHARACTERS = 120
_LEAST_CHARACTERS, _MOST_CHARACTERS = 30, 90


@dataclass(frozen=True)
class Context:
    """`line` is what the robot or another person has said since the speaker's `own` last turns (oldest first)."""

    line: str = ""
    own: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.line or self.own)

    def after_line(self, text: str) -> "Context":
        return Context(text, self.own)

    def after_turn(self, text: str) -> "Context":
        return Context("", (*self.own, text)[-_OWN_TURNS:])

    def before(self, text: str) -> str:
        """As the encoder reads it: 私:孫と将棋を指すの。 相手:おいくつですか?"""
        room = min(max(_SHARED_CHARACTERS - len(text), _LEAST_CHARACTERS), _MOST_CHARACTERS)
        line = _ending(self.line, min(_LINE_CHARACTERS, room // 2 if self.own else room))
        own = _ending("/".join(self.own), room - len(line))
        return " ".join(f"{who}:{said}" for who, said in (("私", own), ("相手", line)) if said)


def _ending(text: str, characters: int) -> str:
    return normalise(text[-2 * characters :]).text[-characters:]
