"""Words and phrases, from MeCab with UniDic."""

import csv
import threading
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import fugashi
import regex
import unidic_lite

_HAN = regex.compile(r"\p{Han}+")
_QUOTATION = regex.compile(r"「[^「」。\n]{1,24}」")
_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_tagging = threading.Lock()

NOMINAL = frozenset({"名詞", "代名詞", "形状詞", "接尾辞"})
SYMBOLS = frozenset({"補助記号", "空白"})
_CONTENT = frozenset({"名詞", "代名詞", "動詞", "形容詞", "形状詞", "副詞", "接頭辞", "接尾辞", "連体詞", "記号"})
_LIGHT = frozenset({"為る", "有る", "居る", "成る", "呉れる", "貰う", "仕舞う", "無い", "事", "様", "来る", "出来る"})
_NEGATIONS = frozenset({"助動詞-ナイ", "助動詞-ヌ", "助動詞-ヘン", "助動詞-ヒン", "助動詞-ナンダ"})
_BEING_ENDINGS = tuple(
    """人 者 員 客 子 生 師 手 長 司 僚 輩 友 達 たち さん ちゃん くん
    君 親 父 母 兄 姉 弟 妹 娘 孫 夫 妻 供 ども 犬 猫 虫 鳥""".split()
)
_IN_NUMBERS = frozenset("~〜.,:")
_CASE_VERBS = frozenset({"対する", "関する", "就く", "因る", "渡る"})


class Word(NamedTuple):
    """One word, copied out of MeCab's memory. For 書い in 書いた: 動詞, 一般, 五段-カ行, 連用形-イ音便, base 書く."""

    surface: str
    start: int
    pos: str
    subpos: str
    usage: str
    conjugation: str
    form: str
    lemma: str
    base: str
    reading: str

    @property
    def end(self) -> int:
        return self.start + len(self.surface)

    @property
    def inflects(self) -> bool:
        return bool(self.conjugation)

    @property
    def is_content(self) -> bool:
        """Whether it says something that a summary may not invent; する, ある, こと and the like do not."""
        return self.pos in _CONTENT and self.lemma not in _LIGHT

    @property
    def is_being(self) -> bool:
        """Whether a noun is plainly a person or an animal, and so takes いる and not ある."""
        return self.usage == "人名" or (self.pos in NOMINAL and self.surface.endswith(_BEING_ENDINGS))

    @property
    def is_negation(self) -> bool:
        return self.conjugation in _NEGATIONS or self.lemma == "無い"


@lru_cache(maxsize=8000)
def _features(raw: str) -> tuple[str, ...]:
    fields = ["" if field == "*" else field for field in next(csv.reader([raw]))] + [""] * 12
    return fields[0], fields[1], fields[2], fields[4], fields[5], fields[7].partition("-")[0], fields[10], fields[17]


@cache
def _tagger() -> fugashi.GenericTagger:
    """One for all threads: each would map the 250 MB dictionary again, and MeCab holds the GIL anyway."""
    folder = Path(unidic_lite.DICDIR)
    return fugashi.GenericTagger(f'-d "{folder}" -r "{folder / "mecabrc"}"')


def split_words(text: str) -> list[Word]:
    """The words of a text without NULs or lone surrogates, as `normalise` leaves it."""
    with _tagging:
        nodes = [(node.surface, node.feature_raw) for node in _tagger()(text)]
    words: list[Word] = []
    at = 0
    for surface, features in nodes:
        at = text.index(surface, at)
        pos, subpos, usage, conjugation, form, lemma, base, reading = _features(features)
        if pos in ("記号", *SYMBOLS) and _HAN.fullmatch(surface):  # A rare character, such as the 𠮷 of 𠮷田.
            pos, subpos = "名詞", "固有名詞"
        if words and words[-1].surface in ("あの", "その") and words[-1].end == at and pos == "名詞":
            words[-1] = words[-1]._replace(pos="連体詞", subpos="")  # あの子 is no hesitation.
        words.append(
            Word(surface, at, pos, subpos, usage, conjugation, form, lemma or surface, base or surface, reading)
        )
        at += len(surface)
    return words


def sounds(words: Sequence[Word]) -> str:
    """The words in katakana, so that 嬉しい and うれしい are equal and length is about the time they take to say."""
    return "".join(word.reading or word.surface for word in words if word.pos not in SYMBOLS)


def hiragana(text: str) -> str:
    return text.translate(_TO_HIRAGANA)


def with_whole_quotations(words: Sequence[Word], text: str) -> list[Word]:
    """Each short 「…」 as one noun: it is someone's own words, to be kept or left out whole."""
    merged = list(words)
    for quotation in _QUOTATION.finditer(text):
        (start, end), said = quotation.span(), quotation.group()
        noun = Word(said, start, "名詞", "普通名詞", "一般", "", "", said, said, "")
        merged = [*(w for w in merged if w.end <= start), noun, *(w for w in merged if w.start >= end)]
    return merged


def join(words: Sequence[Word]) -> str:
    """The words as text again, with the spaces between Latin words."""
    return "".join(
        " " + word.surface if i and _spaced(words[i - 1], word) else word.surface for i, word in enumerate(words)
    )


def _spaced(before: Word, word: Word) -> bool:
    return word.start == before.end + 1 and (before.surface[-1] + word.surface[0]).isascii()


def continues_noun(before: Word, word: Word) -> bool:
    """Whether two words are parts of one compound: 運動+会 and 三+人 are, 昨日+孫 are not."""
    if before.pos == "接頭辞":
        return word.pos in NOMINAL
    if {before.subpos, word.subpos} & {"数詞"} and {before.surface, word.surface} & _IN_NUMBERS:
        return True
    if before.pos not in NOMINAL or word.inflects or before.inflects:
        return False
    if word.pos == "接尾辞":
        return True
    return word.pos in ("名詞", "接頭辞") and before.pos in ("名詞", "接尾辞") and before.usage != "副詞可能"


def units(words: Sequence[Word]) -> Iterator[Sequence[Word]]:
    """The words one by one, but each compound noun whole."""
    start = 0
    for i in range(1, len(words) + 1):
        if i == len(words) or not continues_noun(words[i - 1], words[i]):
            yield words[start:i]
            start = i


def phrases(words: Sequence[Word]) -> list[range]:
    """Bunsetsu, as ranges of word indices: 孫が / 遊びに / 来てくれたの。"""
    starts = [i for i, word in enumerate(words) if i == 0 or _starts_phrase(words[i - 1], word)]
    return [range(start, end) for start, end in zip(starts, [*starts[1:], len(words)], strict=False)]


def is_predicate(phrase: Sequence[Word]) -> bool:
    """Whether a clause can end with the phrase: 来てくれて and 雨です can; 孫が, 来たら and 対して cannot."""
    inflected = [word for word in phrase if word.inflects]
    if not inflected or (phrase[0].lemma in _CASE_VERBS and len(inflected) == 1 and "連用形" in inflected[0].form):
        return False
    if inflected[-1].form.startswith(("仮定形", "意志推量形")) or _only_supposes(
        [w for w in phrase if w.start > inflected[-1].start]
    ):
        return False
    return inflected[-1].surface not in ("な", "に") or any(word.subpos == "準体助詞" for word in phrase)


def _only_supposes(particles: Sequence[Word]) -> bool:
    """届くか, 迷信だと, 歩きながら and 約束したのに state no fact that could be a cause."""
    said = "".join(word.surface for word in particles)
    quotes = any(word.lemma == "と" and word.subpos == "格助詞" for word in particles)
    return (
        quotes
        or said.startswith(("のに", "ながら", "つつ", "まで", "ても", "のか"))
        or any(w.lemma == "か" for w in particles)
    )


def _starts_phrase(before: Word, word: Word) -> bool:
    if word.subpos == "括弧開":
        return True
    if word.pos in ("助詞", "助動詞", "接尾辞", *SYMBOLS) or before.subpos == "括弧開" or before.pos == "接頭辞":
        return False
    if word.subpos in ("非自立可能", "助動詞語幹"):
        after_te = before.subpos == "接続助詞" and before.lemma == "て"
        verbal_noun = word.lemma in ("為る", "出来る") and before.pos in (*NOMINAL, "副詞")
        return not (after_te or verbal_noun or before.form.startswith("連用形") or word.subpos == "助動詞語幹")
    compound_verb = before.pos == word.pos == "動詞" and before.form.startswith("連用形")
    return not (compound_verb or continues_noun(before, word))
