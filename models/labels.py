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
    VIOLENCE = "violence"  # The speaker threatens or does harm.
    SCAM = "scam"


DANGER = frozenset(Care) - {Care.GRIEF}


class Relation(StrEnum):
    """How a turn follows what came before. The last four answer a question."""

    NEW = "new"
    MORE = "more"
    YES = "yes"
    NO = "no"
    VALUE = "value"
    DUNNO = "dunno"


ANSWERS = frozenset(Relation) - {Relation.NEW, Relation.MORE}


class FocusType(StrEnum):
    """What kind of thing a turn is about."""

    PERSON = "person"
    ANIMAL = "animal"
    FOOD = "food"
    PLACE = "place"
    ACTIVITY = "activity"
    WORK = "work"  # A film, book, song or game.
    THING = "thing"
    EVENT = "event"
    TOPIC = "topic"  # Anything else.


class Detail(StrEnum):
    """What a turn has told, and so must not be asked."""

    WHEN = "when"
    WHERE = "where"
    WHO = "who"
    LONG = "long"
    OFTEN = "often"
    WHY = "why"
    END = "end"
    AGE = "age"


class FactKind(StrEnum):
    """What is worth remembering about a speaker."""

    NAME = "name"
    KIN = "kin"  # The name of a relative or friend.
    PET = "pet"
    OF = "of"  # Whose name that is: 孫, 犬.
    HOME = "home"  # Where they come from.
    LIVES = "lives"
    WORK = "work"
    LIKE = "like"
    DISLIKE = "dislike"
    HOBBY = "hobby"
    PLAN = "plan"
    YEARS = "years"  # Their age.


Span = tuple[int, int]
