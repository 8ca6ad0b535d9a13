"""A grammar check learnt from the summaries: words that the T5 puts together must go together in some real one."""

from collections.abc import Iterator
from itertools import pairwise

from models.japanese.text import normalise
from models.japanese.words import Word, split_words
from models.summary.check import split_summary


def _shape(word: Word) -> str:
    name = word.pos + word.subpos if word.is_content else f"{word.surface}{word.pos}{word.subpos}"
    return name + word.form.replace("連体形", "終止形")  # MeCab cannot tell the two apart reliably.


def junctions(summary: str, said: str = "") -> Iterator[str]:
    """The shapes of neighbouring words up to the connective, unless the two stand together in what was `said`."""
    text = normalise(summary).text
    parts = split_summary(text)
    words = split_words(parts.cause + parts.connective) if parts else []
    for before, word in pairwise(words):
        if text[before.start : word.end] not in said or (parts and word.end > len(parts.cause)):
            yield f"{_shape(before)}+{_shape(word)}"
