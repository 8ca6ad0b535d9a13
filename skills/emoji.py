"""Keeps a conversation's emoji at the configured ratio, though each reply is too short to meet it alone."""

from dataclasses import dataclass, replace

from models.emoji.amounts import count_for_ratio, find_emoji, take_apart
from models.emoji.inserter import Mood, Request, emoji_in
from models.labels import NEGATIVE, Emotion
from skills.turns import Line, Turn

_RECENT_EMOJI = 5
_MOODS = {"happy": Mood.GLAD, "sad": Mood.SYMPATHY, "concerned": Mood.CONCERN, "surprised": Mood.SURPRISE}


def as_written(decorated: str) -> str:
    """An emoji takes the place of a full stop, as people write it: 嬉しいですね。😊 → 嬉しいですね😊"""
    starts = {start for start, _ in find_emoji(decorated)}
    return "".join(char for i, char in enumerate(decorated) if char != "。" or i + 1 not in starts)


def _mood(line: Line, turn: Turn | None) -> Mood:
    """That of the line's own face. A plain line gets not even a quiet smile if the turn may be a complaint."""
    if line.expression in _MOODS:
        return _MOODS[line.expression]
    news = turn and Mood.of_news(turn.analysis.share(NEGATIVE), turn.analysis.scores[Emotion.OTHER])
    return Mood.UNSURE if news in (Mood.BAD_NEWS, Mood.UNCLEAR) else Mood.ATTENTIVE


@dataclass(frozen=True)
class EmojiCredit:
    """How many emoji the conversation is owed, and the last few that it had."""

    ratio: float
    credit: float = 0.0
    recent: tuple[str, ...] = ()

    def request(self, line: Line, turn: Turn | None) -> Request | None:
        """What to ask the inserter for, if the line is due any emoji."""
        count = count_for_ratio(self.credit + self._earned(line.text), 1)
        if not line.allows_emoji or count <= 0:
            return None
        return replace(Request.of_count(line.text, count), mood=_mood(line, turn), recent=self.recent, is_reply=True)

    def after(self, line: Line, shown: str) -> "EmojiCredit":
        """The credit once a line was spoken. What no allowed emoji could use is not saved up for a flood."""
        if not line.allows_emoji:
            return self
        used = emoji_in(shown)
        credit = min(self.credit + self._earned(shown) - len(used), 1.0)
        return EmojiCredit(self.ratio, credit, (*self.recent, *used)[-_RECENT_EMOJI:])

    def _earned(self, text: str) -> float:
        return self.ratio * len(take_apart(text).plain)
