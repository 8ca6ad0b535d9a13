"""The encoder's input for understanding: the text, after the names of the feelings that it mentions."""

from models.encoder.pieces import Pieces, Splitter
from models.japanese.feelings import find_mentions
from models.japanese.words import split_words
from models.labels import JAPANESE_NAMES, Emotion


def hinted_pieces(splitter: Splitter, text: str) -> Pieces:
    """The dictionary knows いらいら in every spelling; the encoder is left to judge whose feeling it is."""
    mentions = find_mentions(split_words(text))
    names = dict.fromkeys(JAPANESE_NAMES[mention.feeling.emotion] + "なし" * mention.is_negated for mention in mentions)
    return splitter.split(text, " ".join(names))


def said_emotions(text: str) -> set[Emotion]:
    return {m.feeling.emotion for m in find_mentions(split_words(text)) if not (m.is_negated or m.describes_other)}
