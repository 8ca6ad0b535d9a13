"""Finds a person in a text: their name, and words that came from them."""

from collections.abc import Collection, Iterator

import regex

from models.japanese.focus import key_words
from models.japanese.text import normalise
from models.japanese.words import split_words
from models.labels import Span
from skills.lines import Lines

MASK = "〓"
_TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


def _occurrences(names: Collection[str], text: str) -> Iterator[Span]:
    """In either kana, either letter case, and with or without spaces."""
    for name in names:
        if letters := "".join(normalise(name).text.translate(_TO_KATAKANA).split()):
            pattern = r"(?<!\p{Latin})" * letters[0].isascii() + r"\s*".join(map(regex.escape, letters))
            pattern += r"(?!\p{Latin})" * letters[-1].isascii()
            yield from (match.span() for match in regex.finditer(pattern, text.translate(_TO_KATAKANA), regex.I))


class Traces:
    def __init__(self, names: Collection[str], other_names: Collection[str], topics: Collection[str]) -> None:
        lines = [Lines("polite"), Lines("casual")]
        self._names = set(names)
        self._others = other_names
        self._honorifics = tuple(lines[0].words["honorifics"])
        for name in names:  # Someone who joined as 田中さん is also 田中.
            self._names |= {name.removesuffix(honorific) for honorific in self._honorifics}
        wordings = (text for some in lines for texts in some.templates.values() for text in texts)
        self._common = "\n".join([*wordings, *topics, *lines[0].words["topics"]])  # What could be said without them.
        self._words: set[str] = set()

    def masked(self, text: str) -> str:
        """田中さんは？ → 〓〓さんは？ The length stays, so spans still fit. 林 is not found in 小林 or 林檎."""
        normal = normalise(text)
        found = list(_occurrences(self._names, normal.text))
        words = split_words(normal.text) if found else []
        others = list(_occurrences(self._others, normal.text)) if found else []
        for start, end in found:
            is_called = normal.text.startswith(self._honorifics, end)
            wholes = others + [(w.start, w.end) for w in words if not (is_called and w.end > end)]
            if not any(a <= start and end <= b and b - a > end - start for a, b in wholes):
                start, end = normal.to_original((start, end))
                text = text[:start] + MASK * (end - start) + text[end:]
        # A name of emoji alone is nothing once normalised.
        for name in self._names:
            text = text if normalise(name).text or not name else text.replace(name, MASK * len(name))
        return text

    def hear(self, text: str, is_theirs: bool) -> None:
        """Notes the words that they were the first to bring into the talk."""
        text = normalise(text).text
        if is_theirs:
            self._words |= {word for word in key_words(split_words(text)) if word not in self._common}
        else:
            self._common += "\n" + text

    def are_in(self, text: str) -> bool:
        """Whether a line names them, or has a word that can only have come from them."""
        normal = normalise(text).text
        return self.masked(text) != text or any(word in normal and word not in self._common for word in self._words)
