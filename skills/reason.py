"""Says how the speaker seems to feel, and why."""

from dataclasses import replace

from models.japanese.feelings import find_mentions, said_feeling
from models.japanese.focus import ends_in_past, ends_in_question, key_words, seeks_agreement
from models.labels import EIGHT, Act, Emotion
from skills.listener import as_listener, face_for, feeling_alone, leads_into_feeling, own_word, thing_felt
from skills.talk import Talk
from skills.turns import Line, Turn

REASON_KEYS = ("reason", "reason_guess")
_SURE = 0.65
_SURE_IN_MID_STORY = 0.85
_BARE_CHARACTERS = 16
_SHORT_CHARACTERS = 30


def is_wish(turn: Turn, talk: Talk) -> bool:
    """当たったら嬉しい tells of no event."""
    wishes = any(
        m.is_conditional and not m.is_past and m.feeling.emotion is Emotion.JOY for m in find_mentions(turn.words)
    )
    return wishes or (turn.emotion in (Emotion.JOY, Emotion.ANTICIPATION) and talk.lines.mentions("wish", turn.normal))


def is_sure(turn: Turn) -> bool:
    return (
        bool(own_word(turn) or said_feeling(turn.words, turn.emotion))
        or turn.analysis.scores[turn.emotion if turn.emotion in EIGHT else Emotion.OTHER] >= _SURE
    )


def reason_line(turn: Turn, talk: Talk) -> Line | None:
    """娘さんが来てくれて、嬉しかったんですね。 As a question when the estimate is unsure."""
    reason = as_listener(turn, talk.lines)
    if not reason:
        return None
    values: dict[str, object] = {"cause": reason.cause, "feeling": reason.feeling}
    return talk.fresh_line(
        "reason" if is_sure(turn) else "reason_guess", turn.speaker, values, expression=face_for(turn)
    )


def feeling_line(turn: Turn, talk: Talk) -> Line | None:
    feeling = feeling_alone(turn)
    if not feeling:
        return None
    values: dict[str, object] = {"feeling": thing_felt(turn, talk.lines) + feeling}
    return talk.fresh_line("feeling", turn.speaker, values, expression=face_for(turn))


def with_question(line: Line, turn: Turn, talk: Talk, key: str) -> Line:
    """One question at a time, not twice running, and not where the group should answer."""
    question = talk.wording(key, turn.speaker)
    if turn.in_group or talk.quiet_turns or line.asks or not talk.is_fresh(question):
        return line
    return replace(line, text=line.text + question, question_key=key)


class Reason:
    def respond(self, turn: Turn, talk: Talk) -> Line | None:
        if turn.act is not Act.STORY:
            return None
        if is_wish(turn, talk):
            wish = talk.fresh_line("wish", turn.speaker, expression="happy")
            return wish if talk.is_fresh(wish.text) else None
        last = talk.last
        is_news = turn.in_group or talk.is_between_stories
        is_awaited = last and last.line.key == "feeling" and last.line.asks and turn.analysis.reason
        if not (is_news or is_awaited or _stands_alone(turn)):
            return None
        if line := reason_line(turn, talk):
            return self._varied(line, turn, talk, is_news)
        line = feeling_line(turn, talk)
        is_said = said_feeling(turn.words, turn.emotion) or own_word(turn)
        if not line or not talk.is_fresh(line.text) or not (is_said or is_sure(turn)):
            return None
        if thing_felt(turn, talk.lines):
            return with_question(line, turn, talk, "tell_more") if is_news else line
        tells_nothing_else = len(turn.normal) <= _BARE_CHARACTERS or (is_news and not key_words(turn.words))
        return with_question(line, turn, talk, "what_happened") if tells_nothing_else else line

    def _varied(self, line: Line, turn: Turn, talk: Talk, is_news: bool) -> Line | None:
        """The reason for each new feeling; when the same one goes on, other skills get some of the turns."""
        last = talk.last
        goes_on = last and last.turn and last.line.key in REASON_KEYS and last.turn.emotion is turn.emotion
        if not talk.is_fresh(line.text) or (goes_on and not turn.in_group and talk.rng.random() < 0.3):
            return None
        may_ask = is_news and turn.emotion in EIGHT and len(line.text) <= _SHORT_CHARACTERS
        return with_question(line, turn, talk, f"ask_{turn.emotion}") if may_ask and not own_word(turn) else line


def _stands_alone(turn: Turn) -> bool:
    """In the middle of a story a detail often looks like a feeling with a cause, so plain evidence is asked for."""
    if ends_in_question(turn.words) or seeks_agreement(turn.words):
        return False
    if leads_into_feeling(turn) or (len(turn.normal) <= _SHORT_CHARACTERS and is_sure(turn)):
        return True
    is_event = turn.analysis.reason and ends_in_past(turn.words)
    return (
        bool(is_event)
        and not said_feeling(turn.words, None)
        and turn.analysis.scores[turn.emotion] >= _SURE_IN_MID_STORY
    )
