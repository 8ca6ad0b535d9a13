"""Joins a recogniser's fragments into turns, and has each turn understood."""

from dataclasses import dataclass
from itertools import count

from agent.config import Limits, TurnSettings
from agent.room.outcomes import Receipt
from models.analysis import Analysis
from models.japanese.text import normalise
from models.japanese.words import SYMBOLS, split_words
from robot_bridge.messages import Utterance

_PUNCTUATION = tuple("。、！？!?,.")
_ORDERLY_TURNS = 5  # With more than this waiting, possible danger overtakes the rest.


@dataclass(eq=False)
class OpenTurn:
    """A turn that has not been decided yet. The outcome goes to its last fragment's receipt."""

    id: str
    speaker: str | None
    text: str
    is_speech: bool
    receipt: Receipt
    started_at: float
    ends_at: float
    is_urgent: bool = False
    is_over_robot: bool = False  # It began while the robot was speaking.
    analysis: Analysis | None = None  # Of the text as it now stands.


def goes_on(text: str) -> bool:
    """Whether a fragment ends as if more will follow: 〜て, 〜けど, 〜てね, 〜が."""
    words = [word for word in split_words(normalise(text).text) if word.pos not in SYMBOLS]
    while words and words[-1].subpos == "終助詞" and words[-1].lemma in ("ね", "さ", "な"):
        words.pop()
    return bool(words) and (
        words[-1].subpos in ("接続助詞", "格助詞", "係助詞", "フィラー")
        or words[-1].pos == "接続詞"
        or words[-1].form.startswith(("連用形", "仮定形"))
    )


class Intake:
    """Each fragment is understood as it comes, so the answer is ready when the turn ends."""

    def __init__(self, settings: TurnSettings, limits: Limits) -> None:
        self._settings = settings
        self._max_characters = limits.text_characters
        self._numbers = count(1)
        self.turns: list[OpenTurn] = []
        self._asked: tuple[OpenTurn, str] | None = None

    def add(
        self, utterance: Utterance, receipt: Receipt, is_urgent: bool, started_at: float, now: float
    ) -> Receipt | None:
        """Returns the receipt of the fragment that this one continues, if it does."""
        text, is_speech = utterance.text, utterance.source == "speech"
        ends_at = now + self._pause_after(text) if is_speech else now
        turn = self.open_turn(utterance.speaker, now)
        if turn and is_speech and len(turn.text) + len(text) < self._max_characters:
            mark = "" if turn.text.endswith(_PUNCTUATION) else "、" if goes_on(turn.text) else "。"
            joined = turn.receipt
            turn.text, turn.receipt, turn.ends_at, turn.analysis = turn.text + mark + text, receipt, ends_at, None
        else:
            if turn:
                turn.ends_at = now
            name, joined = f"t{next(self._numbers)}", None
            self.turns.append(turn := OpenTurn(name, utterance.speaker, text, is_speech, receipt, started_at, ends_at))
        turn.is_urgent |= is_urgent
        if is_urgent and len(self.backlog) > _ORDERLY_TURNS:
            self.turns.sort(key=lambda each: not each.is_urgent)
        return joined

    @property
    def backlog(self) -> list[str]:
        return [turn.text for turn in self.turns if not turn.analysis]

    def _pause_after(self, text: str) -> float:
        return self._settings.continuing_seconds if goes_on(text) else self._settings.end_of_turn_seconds

    def resume(self, turn: OpenTurn, silent_since: float, now: float) -> None:
        """The wait for the end of the turn counts from when the voice stopped, not from when it was recognised."""
        turn.ends_at = max(now, silent_since + self._pause_after(turn.text))

    def open_turn(self, speaker: str | None, now: float) -> OpenTurn | None:
        return next((turn for turn in self.turns if turn.speaker == speaker and turn.ends_at > now), None)

    def next_to_understand(self) -> OpenTurn | None:
        """One at a time, so that a busy room takes no more than its share of the workers."""
        turn = None if self._asked else next((turn for turn in self.turns if not turn.analysis), None)
        if turn:
            self._asked = turn, turn.text
        return turn

    def understood(self, analysis: Analysis | None) -> OpenTurn | None:
        """The turn that was asked about, unless it has grown or been given up since."""
        asked, self._asked = self._asked, None
        if not asked or asked[0].text != asked[1] or asked[0] not in self.turns:
            return None
        asked[0].analysis = analysis
        return asked[0]

    def pop_finished(self, now: float) -> tuple[OpenTurn, Analysis] | None:
        for turn in self.turns:
            if turn.ends_at <= now:
                if not turn.analysis:
                    return None
                self.turns.remove(turn)
                return turn, turn.analysis
        return None
