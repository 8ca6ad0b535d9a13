"""Does a room's jobs. This is the one place that calls the models. It blocks, so the server calls it on a thread."""

import logging
from concurrent.futures import Future
from dataclasses import replace

from agent.room.interface import Compose, Composed, Done, Job, Understand
from agent.settings import Settings
from models.analysis import Analysis
from models.emoji.inserter import Request
from models.japanese.feelings import said_feeling
from models.japanese.focus import key_words
from models.japanese.text import normalise, window_spans
from models.japanese.words import split_words
from models.labels import EIGHT, Act
from models.served import Models
from skills.compose import compose
from skills.emoji import as_written

log = logging.getLogger(__name__)

_BARE_FEELING_CHARACTERS = 30
_WARM_UP = "久しぶりに友達に会えて嬉しかった。"


def load_models(settings: Settings) -> Models:
    """Loaded and warm."""
    models = Models(settings.models, settings.emoji.allowed)
    models.analyser.analyse([_WARM_UP])
    models.reply_inserter.insert([Request.of_count(_WARM_UP, 1)])
    return models


def perform(models: Models, job: Job) -> Done:
    """Never raises: a failure costs one turn its answer."""
    try:
        if isinstance(job.task, Understand):
            return Done(job.id, understand(models, job.task))
        return Done(job.id, _compose(models, job.task, job.cancelled))
    except Exception:
        log.exception("The models failed on a turn.")
        return Done(job.id, has_failed=True)


def _compose(models: Models, task: Compose, cancelled: Future) -> Composed | None:
    line = compose(task.request, task.talk, task.skills, cancelled)
    try:
        if line and (request := task.emoji.request(line, task.request.turn)):
            return Composed(line, as_written(models.reply_inserter.insert([request])[0]))
    except Exception:
        log.exception("The emoji model failed, so the line goes without.")
    return Composed(line, line.text) if line else None


def understand(models: Models, task: Understand) -> Analysis:
    text = task.text
    if len(text) > task.characters:  # It was refused. Its end, and the part that most looks like danger, are read.
        *others, last = (text[start:end] for start, end in window_spans(text, task.characters // 2 + 1))
        text = max(others, key=models.urgency, default="") + "\n" + last
    return _with_earlier(models, text, task.context.unfinished)


def _is_bare_feeling(text: str) -> bool:
    words = split_words(normalise(text).text) if len(text) <= _BARE_FEELING_CHARACTERS else []
    return not key_words(words) and bool(said_feeling(words, None))


def _with_earlier(models: Models, text: str, earlier: str | None) -> Analysis:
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
