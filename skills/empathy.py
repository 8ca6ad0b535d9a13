"""Attentive listening where there is no reason to give: saying back, assessing, asking, acknowledging."""

from collections.abc import Iterator

from models.japanese.focus import ends_in_past, ends_in_question, key_words, seeks_agreement
from models.japanese.perspective import to_listener
from models.japanese.words import split_words
from models.labels import EIGHT, Act, Emotion
from skills.listener import face_for, retold, statements_to_say_back
from skills.reason import with_question
from skills.talk import Talk
from skills.turns import Line, Turn

_BRIEF_CHARACTERS = 20
_SURE_ENOUGH_TO_ASSESS = 0.85
_ENDING_CHARACTERS = 14
_MAX_IN_A_ROW = 3


def acknowledgement(turn: Turn, talk: Talk) -> Line:
    return talk.fresh_line("acknowledge", turn.speaker)


class Empathy:
    """Always has something to say, so it comes last."""

    def respond(self, turn: Turn, talk: Talk) -> Line:
        recent = [exchange.line.key for exchange in talk.history[-_MAX_IN_A_ROW:]]
        usable = (line for line in self._candidates(turn, talk) if talk.is_fresh(line.text))
        return next((line for line in usable if recent.count(line.key) < _MAX_IN_A_ROW), acknowledgement(turn, talk))

    def _candidates(self, turn: Turn, talk: Talk) -> Iterator[Line]:
        """Yields possible replies, best first."""
        speaker, face = turn.speaker, face_for(turn)
        may_ask = not (turn.in_group or talk.quiet_turns or (talk.last and talk.last.line.asks))
        if turn.act is Act.BACKCHANNEL:
            if talk.last and may_ask and talk.rng.random() < 0.4:
                yield talk.fresh_line("go_on", speaker)
            return
        if ends_in_question(turn.words) and not turn.in_group:
            key = "ask_experience" if talk.lines.mentions("ask_experience", turn.normal) else "ask_opinion"
            yield talk.fresh_line(key, speaker, gesture="tilt")
        if talk.lines.mentions("hope", turn.normal[-_ENDING_CHARACTERS:]):
            yield talk.fresh_line("wish", speaker)
        if turn.emotion in EIGHT and turn.analysis.scores[turn.emotion] >= _SURE_ENOUGH_TO_ASSESS:
            is_over = turn.emotion is Emotion.FEAR and ends_in_past(turn.words)
            yield talk.fresh_line("assess_fright" if is_over else f"assess_{turn.emotion}", speaker, expression=face)
        is_remark = turn.act is Act.COMMENT and turn.normal.rstrip("。!").endswith("ね")
        parts = [] if is_remark else statements_to_say_back(turn, talk)
        if parts and (clause := retold(max(reversed(parts), key=lambda p: bool(key_words(p))), talk.lines)):
            line = talk.fresh_line("say_back", speaker, {"clause": clause.before_no()}, expression=face)
            yield with_question(line, turn, talk, "tell_more") if may_ask and talk.is_between_stories else line
        if talk.lines.mentions("thanks", turn.normal):
            yield talk.fresh_line("thanks", speaker, gesture="bow")
        if turn.act is Act.COMMENT or seeks_agreement(turn.words):
            yield talk.fresh_line("agree", speaker, expression=face)
        elif len(turn.normal) <= _BRIEF_CHARACTERS and (nouns := key_words(turn.words)):
            # In a longer turn no rule can tell which noun is the point.
            word = to_listener(split_words(max(reversed(nouns), key=len)), talk.lines.people)
            yield talk.fresh_line("ask_about" if may_ask else "key_word", speaker, {"word": word}, expression=face)
        elif may_ask and talk.rng.random() < 0.5:
            yield talk.fresh_line("draw_out", speaker, expression=face)
