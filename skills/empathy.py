"""Attentive listening where there is no reason to give: saying back, assessing, asking, acknowledging."""

from collections.abc import Iterator

from models.japanese.focus import key_words, statements
from models.japanese.perspective import to_listener
from models.japanese.words import join, split_words
from models.labels import EIGHT, Act
from skills.listener import face_for, retold
from skills.reason import SURE, with_question
from skills.talk import Line, Talk, Turn

_BRIEF_CHARACTERS = 14


def acknowledgement(turn: Turn, talk: Talk) -> Line:
    return talk.fresh_line("acknowledge", turn.speaker, allows_emoji=False)


class Empathy:
    """Always has something to say, so it comes last."""

    def respond(self, turn: Turn, talk: Talk) -> Line:
        lines = [line for line in self._candidates(turn, talk) if line and talk.is_fresh(line.text)]
        recent = [exchange.line.kind for exchange in list(talk.history)[-2:]]
        return next((line for line in lines if recent.count(line.kind) < 2), None) or acknowledgement(turn, talk)

    def _candidates(self, turn: Turn, talk: Talk) -> Iterator[Line | None]:
        """The most fitting first."""
        was_asked = talk.last and talk.last.line.asks
        if turn.act is Act.BACKCHANNEL:
            yield (
                talk.fresh_line("go_on", turn.speaker)
                if talk.last and not was_asked and talk.rng.random() < 0.4
                else None
            )
            return
        if turn.emotion in EIGHT and turn.analysis.scores[turn.emotion] >= SURE:
            yield talk.fresh_line(f"assess_{turn.emotion}", turn.speaker, expression=face_for(turn))
        if line := self._say_back(turn, talk):
            may_ask = not was_asked and talk.rng.random() < 0.3
            yield with_question(line, turn, talk, "tell_more") if may_ask else line
        if turn.act is Act.COMMENT:
            yield talk.fresh_line("agree", turn.speaker)
        elif nouns := key_words(turn.words):
            values: dict[str, object] = {
                "word": to_listener(split_words(max(reversed(nouns), key=len)), talk.lines.people)
            }
            key = "key_word" if was_asked or len(turn.normal) <= _BRIEF_CHARACTERS else "ask_about"
            yield talk.fresh_line(key, turn.speaker, values, expression=face_for(turn))

    def _say_back(self, turn: Turn, talk: Talk) -> Line | None:
        parts = [
            part for part in statements(turn.normal, turn.words) if not talk.lines.mentions("not_said_back", join(part))
        ]
        clause = (
            retold(max(reversed(parts), key=lambda part: min(len(key_words(part)), 2)), talk.lines) if parts else None
        )
        if not clause:
            return None
        return talk.fresh_line("say_back", turn.speaker, {"clause": clause.before_no()}, expression=face_for(turn))
