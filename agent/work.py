"""Does a room's work with the models. It blocks, so the server calls it on a worker thread."""

import logging
from dataclasses import replace

from agent.config import Settings
from agent.room.events import Decorate, Decorated, Understand, Understood, Work
from models.analysis import Analysis
from models.emoji.inserter import Request
from models.japanese.feelings import said_feeling
from models.japanese.focus import key_words
from models.japanese.text import normalise
from models.japanese.words import split_words
from models.labels import EIGHT, Act, Emotion
from models.served import Models
from models.understanding.care import caught_by_net

log = logging.getLogger(__name__)

_BARE_FEELING_CHARACTERS = 30
_WARM_UP = "久しぶりに友達に会えて嬉しかった。"


def load_models(settings: Settings) -> Models:
    """Loaded and warm."""
    models = Models(settings.models, settings.emoji.allowed)
    models.analyser.analyse([_WARM_UP])
    models.reply_inserter.insert([Request.of_count(_WARM_UP, 1)])
    return models


def perform(models: Models, work: Work) -> Understood | Decorated:
    """A failure costs one turn its answer, or one line its emoji, and nothing more. A plain cry is still heard."""
    try:
        if isinstance(work, Understand):
            return Understood(work.turn, understand(models, work.text, work.earlier))
        return Decorated(work.reply, models.reply_inserter.insert([work.request])[0])
    except Exception:
        log.exception("The models failed on a turn.")
        if isinstance(work, Decorate):
            return Decorated(work.reply, work.request.text)
        care = caught_by_net(normalise(work.text).text)
        scores = {emotion: float(emotion is Emotion.NEUTRAL) for emotion in Emotion}
        return Understood(work.turn, Analysis(work.text, Emotion.NEUTRAL, scores, Act.STORY, care) if care else None)


def _is_bare_feeling(text: str) -> bool:
    words = split_words(normalise(text).text) if len(text) <= _BARE_FEELING_CHARACTERS else []
    return not key_words(words) and bool(said_feeling(words, None))


def understand(models: Models, text: str, earlier: str | None) -> Analysis:
    """「今日は悲しいの」 and then 「財布を落としたの」, or the other way round, are one story."""
    [own] = models.analyser.analyse([text])
    if not earlier or own.act is not Act.STORY or own.care or own.private:
        return own
    if not (_is_bare_feeling(earlier) or (_is_bare_feeling(text) and not own.reason)):
        return own
    opening = earlier.rstrip("。") + "。"
    [both] = models.analyser.analyse([opening + text])
    is_news = (
        own.emotion in EIGHT
        and own.emotion is not both.emotion
        and said_feeling(split_words(normalise(text).text), own.emotion)
    )
    if not both.reason or both.care or both.private or is_news:
        return own
    cause = tuple((start - len(opening), end - len(opening)) for start, end in both.cause if start >= len(opening))
    return replace(both, text=text, cause=cause)
