"""What the bundled T5 reads and writes: grammar in full, and a numbered sentinel for each content word's stem.

    ライブに当たりました → <0> <名詞> に <1> <五段-ラ行> り まし た      <0> に <1> っ た から 嬉しい 。

So it learns what to keep, how to conjugate and how to join, and cannot miscopy or invent a word.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import regex

from models.japanese.clauses import parse_clause
from models.japanese.feelings import Mention, basic_expressions, said_feeling
from models.japanese.words import Word, split_words, units
from models.labels import EIGHT, Emotion
from models.summary.check import split_summary
from models.summary.story import Story

SENTINELS = 32
SAID = "<said>"
KANA = [chr(code) for code in range(ord("ぁ"), ord("ん") + 1)]
_KANA = regex.compile(r"\p{Hiragana}*")
# Words that behave like grammar: the T5 has to see them to know whether to keep them.
_SPELT_OUT = frozenset(
    "言う 思う 見る 行く 良い 下さる 頂く 御座る 聞く 知る 物 所 時 為 訳 筈 方 感じ "
    "予定 家 内 そう こう もう 又 迚も 一寸 矢張り 本当 凄い 何 今日 昨日 先日 最近 今 実".split()
)


def _is_spelt_out(word: Word) -> bool:
    return not word.is_content or word.pos in ("代名詞", "連体詞") or word.lemma in _SPELT_OUT


def _class_token(word: Word) -> str:
    if word.inflects:
        return "<一段>" if "一段" in word.conjugation else f"<{word.conjugation}>"
    if word.is_being:
        return "<being>"
    return f"<{word.pos}:{word.usage if word.subpos in ('普通名詞', '名詞的') else word.subpos}>"


def _stem_length(word: Word) -> int:
    """How much of the surface never changes: 書 of 書い, all of 食べ."""
    if not word.inflects:
        return len(word.surface)
    stem = word.base[: -2 if word.conjugation == "サ行変格" else -1]
    return len(stem) if stem and word.surface.startswith(stem) else len(word.surface)


def own_expression(said: Mention) -> str:
    """The speaker's word in the speaker's tense: 楽しかったです → 楽しかった"""
    expression = said.feeling.expression
    if said.is_past and not expression.endswith("いる"):
        clause = parse_clause(split_words(expression))
        return clause.past() if clause else expression
    return expression


@dataclass
class Masked:
    """A story as T5 tokens, with what each sentinel stands for: its text for the models, and as it was said."""

    tokens: list[str] = field(default_factory=list)
    stems: dict[str, str] = field(default_factory=dict)
    as_said: dict[str, str] = field(default_factory=dict)

    def restore(self, tokens: Sequence[str]) -> str | None:
        """None if the T5 used a sentinel twice, or one that it was not given."""
        special = [token for token in tokens if token.startswith("<") and len(token) > 1]
        if len(set(special)) < len(special) or not self.as_said.keys() >= set(special):
            return None
        return "".join(self.as_said.get(token, token) for token in tokens)


class Masker:
    """Without a vocabulary, as when one is being collected, every word that may be spelt out is."""

    def __init__(self, vocabulary: Collection[str] | None = None) -> None:
        self._vocabulary = None if vocabulary is None else frozenset(vocabulary)

    def mask(self, story: Story, first_sentinel: int = 0) -> Masked:
        """The tag, the speaker's word for the feeling, and the cause in ⟦ ⟧ with the phrase after each part."""
        masked = Masked([f"<{story.emotion or 'untagged'}>"])
        if story.said:
            masked.tokens += [f"<said:{story.said.feeling.emotion}>", "<past>" if story.said.is_past else "<present>"]
            masked.as_said[SAID] = own_expression(story.said)
        was_cause = False
        for (words, is_cause), (_, goes_on) in pairwise([*story.phrases, ((), False)]):
            if is_cause and goes_on:  # The ね of 熱が出てね、行けなかった is only a pause.
                words = [word for word in words if not (word.subpos == "終助詞" and word.lemma in ("ね", "さ"))]
            if is_cause != was_cause:
                masked.tokens.append("⟦" if is_cause else "⟧")
            if is_cause or was_cause:
                for unit in units(words):
                    self._add(masked, story, unit, first_sentinel if is_cause else None)
            elif masked.tokens[-1] != "<gap>":
                masked.tokens.append("<gap>")
            was_cause = is_cause
        if was_cause:
            masked.tokens.append("⟧")
        return masked

    def _add(self, masked: Masked, story: Story, unit: Sequence[Word], first_sentinel: int | None) -> None:
        word = unit[-1]
        if len(unit) == 1 and (spelling := self._spell(word)):
            masked.tokens += spelling
            return
        stem_end = word.start + _stem_length(word)
        if first_sentinel is not None and len(masked.stems) < SENTINELS:
            sentinel = f"<{(first_sentinel + len(masked.stems)) % SENTINELS}>"
            masked.stems[sentinel] = story.normal.text[unit[0].start : stem_end]
            masked.as_said[sentinel] = story.normal.as_said((unit[0].start, stem_end))
            masked.tokens.append(sentinel)
        masked.tokens += [_class_token(word), *story.normal.text[stem_end : word.end]]

    def _spell(self, word: Word) -> list[str] | None:
        if not _is_spelt_out(word) or "<" in word.surface or word.surface in "⟦⟧":
            return None
        if self._vocabulary is None or word.surface in self._vocabulary:
            return [word.surface]
        return list(word.surface) if _KANA.fullmatch(word.surface) else None

    def target(self, masked: Masked, summary: str, emotion: Emotion, said: Mention | None) -> list[str] | None:
        """The tokens that write the summary, or None if it has a word that the cause does not."""
        parts = split_summary(summary)
        if not parts:
            return None
        tokens = self._cause_tokens(masked, parts.cause + parts.connective)
        if said:
            ending = SAID
        elif emotion not in EIGHT:
            return None
        else:
            written = said_feeling(split_words(parts.expression), emotion)
            ending = own_expression(written) if written and written.feeling.is_basic else basic_expressions(emotion)[0]
        return tokens and [*tokens, ending, "。"]

    def _cause_tokens(self, masked: Masked, text: str) -> list[str] | None:
        words = split_words(text)
        unused = dict(masked.stems)
        tokens: list[str] = []
        i = 0
        while i < len(words):
            word = words[i]
            spelling = self._spell(word)
            found = _match_stem(words, i, text, unused)
            if found and (not spelling or found[1] > i):
                sentinel, i = found
                tokens += [sentinel, *text[word.start + len(unused.pop(sentinel)) : words[i].end]]
            elif spelling:
                tokens += spelling
            else:
                return None
            i += 1
        return tokens


def _match_stem(words: Sequence[Word], i: int, text: str, stems: dict[str, str]) -> tuple[str, int] | None:
    """The longest stem that begins at word `i`, and the word in which it ends."""
    start = words[i].start
    for sentinel, stem in sorted(stems.items(), key=lambda item: -len(item[1])):
        if text.startswith(stem, start):
            end = start + len(stem)
            last = next(j for j in range(i, len(words)) if words[j].end >= end)
            if words[last].end == end or (words[last].inflects and _KANA.fullmatch(text[end : words[last].end])):
                return sentinel, last
    return None
