"""The encoder's input for understanding: the text, after its context and the names of the feelings that it mentions."""

from models.context import Context
from models.encoder.pieces import Pieces, Splitter
from models.japanese.feelings import find_mentions
from models.japanese.words import split_words
from models.labels import JAPANESE_NAMES, Emotion


def hinted_pieces(splitter: Splitter, text: str, context: Context) -> tuple[Pieces, set[Emotion]]:
    """The input, and the emotions that the speaker names as their own.

    The dictionary knows いらいら in every spelling; the encoder is left to judge whose feeling it is.
    """
    mentions = find_mentions(split_words(text))
    names = dict.fromkeys(JAPANESE_NAMES[mention.feeling.emotion] + "なし" * mention.is_negated for mention in mentions)
    tag = " ".join([f"{context.before(text)} /", *names] if context else names)
    return splitter.split(text, tag), {mention.feeling.emotion for mention in mentions if mention.is_felt}
