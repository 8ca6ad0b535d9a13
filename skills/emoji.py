"""Keeps a conversation's emoji at the configured ratio, though each reply is too short to meet it alone."""

from collections import deque
from dataclasses import replace

from models.emoji.amounts import count_for_ratio, find_emoji, take_apart
from models.emoji.inserter import Mood, Request, emoji_in
from models.labels import NEGATIVE, Emotion
from skills.talk import Line, Turn

_RECENT_EMOJI = 5


def as_written(decorated: str) -> str:
    """An emoji takes the place of a full stop, as people write it: 嬉しいですね。😊 → 嬉しいですね😊"""
    starts = {start for start, _ in find_emoji(decorated)}
    return "".join(char for i, char in enumerate(decorated) if char != "。" or i + 1 not in starts)


def _mood(line: Line, turn: Turn | None) -> Mood:
    """A smile or a tear only where the feeling is plain: a neutral remark may be a complaint."""
    if turn and turn.emotion in NEGATIVE:
        return Mood.SYMPATHY
    if turn and turn.emotion is Emotion.SURPRISE:
        return Mood.UNCLEAR
    news = turn and Mood.of_news(turn.analysis.share(NEGATIVE), turn.analysis.scores[Emotion.OTHER])
    if news in (Mood.BAD_NEWS, Mood.UNCLEAR):
        return Mood.SYMPATHY if news is Mood.BAD_NEWS else Mood.UNCLEAR
    return Mood.GLAD if line.expression == "happy" or not turn else Mood.ATTENTIVE


class EmojiCredit:
    def __init__(self, ratio: float) -> None:
        self._ratio = ratio
        self._credit = 0.0
        self._recent: deque[str] = deque(maxlen=_RECENT_EMOJI)

    def request(self, line: Line, turn: Turn | None) -> Request | None:
        """What to ask the inserter for, if the line is due any emoji."""
        count = count_for_ratio(self._credit + self._earned(line.text), 1)
        if not line.allows_emoji or count <= 0:
            return None
        return replace(
            Request.of_count(line.text, count), mood=_mood(line, turn), recent=tuple(self._recent), is_reply=True
        )

    def spend(self, line: Line, shown: str) -> None:
        """Books a line that was spoken. Credit that no allowed emoji could use is not saved up for a flood."""
        if line.allows_emoji:
            self._credit = min(self._credit + self._earned(shown) - len(emoji_in(shown)), 1.0)
            self._recent.extend(emoji_in(shown))

    def _earned(self, text: str) -> float:
        return self._ratio * len(take_apart(text).plain)
