"""The places in a text where an emoji may stand, and what the model sees of each."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import regex

from models.emoji.amounts import find_emoji
from models.encoder.pieces import Pieces, Splitter
from models.japanese.text import Normalised, normalise, window_spans
from models.japanese.words import SYMBOLS, Word, continues_noun, split_words

GAP_KINDS = 32
_WINDOW_CHARACTERS = 160
_KEYWORD_REACH = 40
_GRAPHEME = regex.compile(r"\X")
# An emoji would become part of these if it followed at once.
_LINK = regex.compile(r"(?:https?://|www\.)\S+|(?<![!-~])[!-~]*@[!-~]+|[#＃]\w+")
_KAOMOJI = regex.compile(r"\([^()\p{Han}\p{Hiragana}]{2,14}\)")
_UNBROKEN = regex.compile(
    r"[\p{Latin}\d]+(?:[-'’.,:/_．，：／~～〜][\p{Latin}\d]+)*[%％]?|[\p{Katakana}ー]+|\p{Hiragana}ー+"
)


@dataclass(frozen=True)
class Slot:
    """A place for a run of emoji, after piece `piece` of window `window`."""

    offset: int
    window: int
    piece: int
    gap: int  # What the pieces hide: spaces on either side, a border inside a piece, the text's ends.
    named: tuple[str, ...]  # Emoji whose keyword ends here.
    mentioned: tuple[str, ...]  # Emoji whose keyword came a little earlier.
    is_mid_phrase: bool = False  # As in ケーキ|を: a place only for an emoji of that very thing.


def find_slots(
    text: str, level: int, splitter: Splitter, keywords: Mapping[str, Sequence[str]]
) -> tuple[list[Pieces], list[Slot]]:
    """The encoder's inputs for the text, and its slots in order."""
    normal = normalise(text, keep_spaces=True)
    words = split_words(normal.text)
    windows = window_spans(normal.text, _WINDOW_CHARACTERS)
    inputs = [splitter.split(normal.text[start:end], str(level)) for start, end in windows]
    piece_starts = [[start for start, _ in pieces.spans] for pieces in inputs]
    window_ends = [end for _, end in windows]
    names = _keyword_ends(normal.text, words, keywords)
    name_ends = list(names)
    mid_phrase = {b.start for a, b in pairwise(words) if a.end == b.start and _runs_on(a, b)}
    mid_phrase.update(at for face in _KAOMOJI.finditer(normal.text) for at in range(face.start() + 1, face.end()))
    slots = []
    for offset in _free_offsets(normal, words):
        at = end = bisect_left(normal.starts, offset)
        while end and normal.text[end - 1].isspace():
            end -= 1
        window = min(bisect_left(window_ends, end), len(windows) - 1)
        pieces, local = inputs[window], end - windows[window][0]
        index = bisect_left(piece_starts[window], local) - 1
        flags = (
            end < at,
            normal.text[at : at + 1].isspace(),
            index >= 0 and pieces.spans[index][1] > local,
            offset == len(text),
            offset == 0,
        )
        gap = sum(flag << bit for bit, flag in enumerate(flags))
        near = name_ends[bisect_left(name_ends, end - _KEYWORD_REACH) : bisect_left(name_ends, end + 1)]
        mentioned = tuple(symbol for name_end in near for symbol in names[name_end])
        slots.append(Slot(offset, window, pieces.first + index, gap, names.get(end, ()), mentioned, at in mid_phrase))
    return inputs, slots


def _keyword_ends(text: str, words: list[Word], keywords: Mapping[str, Sequence[str]]) -> dict[int, tuple[str, ...]]:
    """For each word that ends a keyword, the emoji of the longest one: 誕生+日 → 🎂"""
    found = {}
    for i, word in enumerate(words):
        spellings = [text[first.start : word.end] for first in words[max(0, i - 2) : i + 1]] + [word.lemma]
        is_whole = i + 1 == len(words) or not continues_noun(word, words[i + 1])  # ロックバンド is no lock.
        if word.is_content and is_whole and (keyword := next((s for s in spellings if s in keywords), None)):
            found[word.end] = tuple(keywords[keyword])
    return found


def _free_offsets(normal: Normalised, words: list[Word]) -> list[int]:
    """Offsets in the original text that are inside no word, number, link, emoji or other grapheme."""
    text = normal.original
    free = {0, *(match.end() for match in _GRAPHEME.finditer(text) if not match.group().endswith("\u200d"))}
    if _GRAPHEME.fullmatch("😀" + text[:1]):  # A leading accent or skin tone would attach to the emoji.
        free.discard(0)
    taken = [normal.to_original((word.start, word.end)) for word in words]
    taken += [normal.to_original((a.start, b.end)) for a, b in pairwise(words) if a.end == b.start and _is_bound(a, b)]
    taken += [match.span() for match in _UNBROKEN.finditer(text)] + find_emoji(text)
    taken += [(match.start(), match.end() + 1) for match in _LINK.finditer(text)]
    for start, end in taken:
        free.difference_update(range(start + 1, end))
    return sorted(free)


def _runs_on(before: Word, word: Word) -> bool:
    if before.pos in SYMBOLS or word.pos in SYMBOLS:
        return False
    return word.pos in ("助詞", "助動詞") or before.pos in ("副詞", "連体詞") or before.subpos in ("格助詞", "係助詞")


def _is_bound(before: Word, word: Word) -> bool:
    """嬉しかっ|た and 運動|会 are word borders to MeCab, but not to a reader."""
    inflection = before.inflects and (word.pos in ("助動詞", "接尾辞") or word.subpos == "接続助詞")
    return (
        inflection
        or word.pos == "接尾辞"
        or before.pos == "接頭辞"
        or (before.subpos == "数詞" and continues_noun(before, word))
    )
