"""What the models tell apart."""

from enum import StrEnum


class Emotion(StrEnum):
    """Plutchik's eight, then no feeling at all, then a feeling outside the eight (shame, nostalgia, envy)."""

    JOY = "joy"
    SADNESS = "sadness"
    ANGER = "anger"
    FEAR = "fear"
    DISGUST = "disgust"
    TRUST = "trust"
    ANTICIPATION = "anticipation"
    SURPRISE = "surprise"
    NEUTRAL = "neutral"
    OTHER = "other"


EIGHT = tuple(Emotion)[:8]
POSITIVE = frozenset({Emotion.JOY, Emotion.TRUST, Emotion.ANTICIPATION})
NEGATIVE = frozenset({Emotion.SADNESS, Emotion.ANGER, Emotion.FEAR, Emotion.DISGUST})
JAPANESE_NAMES = dict(
    zip(Emotion, ("喜び", "悲しみ", "怒り", "恐れ", "嫌悪", "信頼", "予期", "驚き", "中立", "その他"), strict=True)
)


class Act(StrEnum):
    """What an utterance does."""

    STORY = "story"
    COMMENT = "comment"
    GREETING = "greeting"
    FAREWELL = "farewell"
    THANKS = "thanks"
    APOLOGY = "apology"
    BACKCHANNEL = "backchannel"
    QUESTION = "question"
    ASK_TIME = "ask_time"
    ASK_ROBOT = "ask_robot"
    ASK_MEDICAL = "ask_medical"
    WHY = "why"
    CORRECTION = "correction"
    REPEAT = "repeat"
    STOP = "stop"
    RESUME = "resume"
    REQUEST = "request"
    PASS = "pass"
    FOREIGN = "foreign"  # Not Japanese.
    NOISE = "noise"  # No words: punctuation, emoji, or a recogniser's loop.


class Care(StrEnum):
    """Why an utterance needs more than an ordinary reply."""

    GRIEF = "grief"
    SELF_HARM = "self_harm"
    EMERGENCY = "emergency"
    ABUSE = "abuse"


DANGER = frozenset({Care.SELF_HARM, Care.EMERGENCY, Care.ABUSE})

Span = tuple[int, int]
