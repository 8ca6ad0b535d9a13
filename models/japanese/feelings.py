"""Finds words for feelings, in whatever inflection, and whether they are negated."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

import yaml

from models.japanese.words import Word, split_words
from models.labels import Emotion, Span

_GRAMMATICAL = frozenset({"為る", "居る", "成る", "有る", "感ずる", "抱く", "受ける", "出来る"})
_INTENSIFIERS = frozenset({"堪る", "仕方", "仕様", "成る"})  # 嬉しくてたまらない is not a negation.
_ONES_OWN = frozenset({"思い", "気持ち", "気分", "事", "出来事", "経験", "体験", "物", "限り", "所", "毎日", "日々"})


@dataclass(frozen=True)
class Feeling:
    expression: str
    emotion: Emotion
    is_basic: bool
    key: tuple[str, ...]


@dataclass(frozen=True)
class Mention:
    """A feeling in a text. `span` runs on through its inflection: びっくりしてしまいました"""

    feeling: Feeling
    span: Span
    is_past: bool
    is_open: bool  # 嬉しくて and 嬉しい思い have no tense of their own.
    is_negated: bool
    is_conditional: bool
    describes_other: bool  # 悲しい曲 and 嬉しそうに say nothing of the speaker.

    @property
    def is_felt(self) -> bool:
        return not (self.is_negated or self.describes_other)


def _key_words(words: Sequence[Word]) -> list[tuple[int, str]]:
    """Index and lemma of the words that tell expressions apart: 腹も立ちます and 腹が立つ give the same."""
    return [
        (i, "ない" if word.is_negation else word.lemma)
        for i, word in enumerate(words)
        if word.is_negation or word.pos not in ("助詞", "助動詞")
    ]


@cache
def feelings() -> list[Feeling]:
    table = yaml.load(Path(__file__).with_suffix(".yaml").read_bytes(), yaml.CSafeLoader)
    found = []
    for emotion, groups in table.items():
        for expression in groups["basic"] + groups["said"]:
            key = [lemma for _, lemma in _key_words(split_words(expression))]
            while len(key) > 1 and key[-1] in _GRAMMATICAL:
                key.pop()
            found.append(Feeling(expression, Emotion(emotion), expression in groups["basic"], tuple(key)))
    return found


def basic_expressions(emotion: Emotion) -> list[str]:
    return [feeling.expression for feeling in feelings() if feeling.is_basic and feeling.emotion is emotion]


@cache
def _by_first_lemma() -> dict[str, list[Feeling]]:
    index = defaultdict(list)
    for feeling in sorted(feelings(), key=lambda feeling: -len(feeling.key)):
        index[feeling.key[0]].append(feeling)
    return dict(index)


def inflection_after(words: Sequence[Word], index: int) -> Sequence[Word]:
    """The words that only inflect `words[index]`: for 怖く in 怖くはなかったけど, は なかっ た."""
    end = index + 1
    while end < len(words):
        word, following = words[end], words[end + 1 : end + 2]
        topic = word.lemma in ("は", "も") and any(
            w.is_negation or w.lemma in ("有る", "為る", "居る") for w in following
        )
        verbal = words[end - 1].inflects or words[end - 1].pos == "助詞" or word.lemma in ("為る", "出来る", "無い")
        helper = word.subpos == "非自立可能" and verbal and not word.is_content
        if not (word.pos == "助動詞" or (word.subpos == "接続助詞" and word.lemma == "て") or topic or helper):
            break
        end += 1
    return words[index + 1 : end]


def is_negated(words: Sequence[Word], index: int) -> bool:
    negations = 0
    for before, word in pairwise([words[index], *inflection_after(words, index)]):
        if word.surface in ("じゃ", "で") and before.form.startswith(("終止形", "連体形")):
            break  # 嬉しいじゃないですか only asks for agreement.
        negations += word.is_negation
    return negations % 2 == 1


def _has_no_tense(words: Sequence[Word]) -> bool:
    """`words` begin with the last word of a feeling."""
    return words[0].subpos == "接続助詞" or any(word.lemma in ("思い", "気持ち", "気分") for word in words[1:2])


def _describes_other(words: Sequence[Word]) -> bool:
    """`words` begin with the last word of a feeling."""
    if len(words) < 2:
        return False
    last, following = words[:2]
    modifies = last.form.startswith("連体形") and following.pos == "名詞" and following.lemma not in _ONES_OWN
    return modifies or following.lemma in ("そう", "がる", "気")


def find_mentions(words: Sequence[Word]) -> list[Mention]:
    index, keyed = _by_first_lemma(), _key_words(words)
    lemmas = [lemma for _, lemma in keyed]
    mentions = []
    for at, (first, lemma) in enumerate(keyed):
        if lemma not in index:
            continue
        matches = [f for f in index[lemma] if tuple(lemmas[at : at + len(f.key)]) == f.key]
        said = "".join(word.surface for word in words[first : first + 8])
        for feeling in sorted(matches, key=lambda f: (-len(f.key), not said.startswith(f.expression[:-2]))):
            last = keyed[at + len(feeling.key) - 1][0]
            tail = inflection_after(words, last)
            if (
                tail
                and any(w.conjugation == "助動詞-レル" for w in tail[:2])
                and not feeling.expression.endswith("された")
            ):
                continue  # 怒られた is someone else's anger.
            intensified = any(word.lemma in _INTENSIFIERS for word in tail) and tail[0].lemma == "て"
            mentions.append(
                Mention(
                    feeling,
                    (words[first].start, (words[last], *tail)[-1].end),
                    is_past=any(word.conjugation == "助動詞-タ" for word in tail),
                    is_open=_has_no_tense(words[last + len(tail) :]),
                    is_negated=is_negated(words, last) and not intensified,
                    is_conditional=any(word.form.startswith("仮定形") for word in words[max(0, first - 2) : first]),
                    describes_other=_describes_other(words[last + len(tail) :]),
                )
            )
    return mentions


def said_feeling(words: Sequence[Word], emotion: Emotion | None) -> Mention | None:
    """The last unnegated mention of that emotion, or of any."""
    mentions = [m for m in find_mentions(words) if m.is_felt and emotion in (None, m.feeling.emotion)]
    return max(mentions, key=lambda mention: mention.span[0], default=None)
