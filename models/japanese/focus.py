"""The part of an utterance that a listener would say back."""

from collections.abc import Sequence
from itertools import pairwise

from models.japanese.text import sentence_spans
from models.japanese.words import SYMBOLS, Word, join, units

_MAX_CHARACTERS = 34
_ABSTRACT = frozenset(
    """事 物 所 時 為 訳 筈 方 人 感じ 気 気持ち 気分 自分 本当 最近 場合 話 頃 前 後 中 上 他
    辺り 風 位 内 奴 色々 一番 全部 普通 最初 最後 必要 大変 確か 一緒
    結果 状態 問題 意味 理由 部分 程度 以上 以外 先日 皆 皆さん 笑""".split()
)


def key_words(words: Sequence[Word]) -> list[str]:
    """Concrete nouns in order, compounds whole: 昨日は娘と温泉旅行に行った → 娘, 温泉旅行"""
    parts = [*units(words), ()]
    return [
        join(unit)
        for unit, following in pairwise(parts)
        if any(word.pos == "名詞" and word.lemma not in _ABSTRACT for word in unit)
        and not any(
            word.subpos == "数詞" or word.usage.endswith(("副詞可能", "助数詞可能", "形状詞可能")) for word in unit
        )
        and not (following and following[0].lemma in ("為る", "出来る"))
        and len(join(unit)) <= 12
    ]


def seeks_agreement(words: Sequence[Word]) -> bool:
    """Whether the words end as 大切ですよね and 無理でしょうね do."""
    return join([word for word in words if word.pos not in SYMBOLS]).endswith(
        ("よね", "よねえ", "しょうね", "でしょう", "でしょ", "もんね")
    )


def ends_in_question(words: Sequence[Word]) -> bool:
    spoken = [word for word in words if word.pos not in SYMBOLS]
    asks = words[-1].surface == "?" or spoken[-1].surface == "か" if spoken else False
    return asks and not seeks_agreement(words)


def ends_in_past(words: Sequence[Word]) -> bool:
    return any(word.conjugation == "助動詞-タ" for word in words[-5:])


def states_a_fact(sentence: Sequence[Word]) -> bool:
    """False for a question, a request or a duty: いくつだったかしら, 頑張ってください, 帰らなくちゃ."""
    spoken = [word for word in sentence if word.pos not in SYMBOLS and word.subpos != "終助詞"]
    is_duty = any(word.is_negation for word in spoken[-2:]) and (
        spoken[-1].surface in ("と", "ちゃ") or spoken[-1].lemma == "ば" or spoken[-1].form.startswith("仮定形")
    )
    return not is_duty and not any(
        word.surface == "?"
        or word.form == "命令形"
        or (word.subpos == "終助詞" and word.lemma in ("か", "かしら", "け"))
        for word in sentence[-4:]
    )


def statements(text: str, words: Sequence[Word]) -> list[Sequence[Word]]:
    """Each statement's last clauses, as many as can be said back in one breath."""
    found = []
    for start, end in sentence_spans(text):
        sentence = [word for word in words if start <= word.start < end]
        if not states_a_fact(sentence) or seeks_agreement(sentence):
            continue
        cuts = [0] + [i + 1 for i, word in enumerate(sentence[:-3]) if _ends_clause(word, sentence[i + 1])]
        cuts += [i + 1 for i, word in enumerate(sentence[:-5]) if _may_end_clause(word, sentence[i + 1])]
        for cut in cuts:
            part = without_openers(sentence[cut:])
            if len(join(part)) <= _MAX_CHARACTERS and is_plain_inside(part):
                found.append(part)
                break
    return found


def _ends_clause(word: Word, following: Word) -> bool:
    if word.subpos == "接続助詞":
        return word.lemma in ("が", "けれど", "から", "し") or (word.lemma == "て" and following.subpos == "読点")
    return word.inflects and following.subpos == "読点"


def _may_end_clause(word: Word, following: Word) -> bool:
    """て or ので with no comma: a second choice, for a sentence that is otherwise too long."""
    return word.surface in ("て", "で") and word.subpos != "格助詞" and following.pos in ("名詞", "副詞", "連体詞")


def without_openers(words: Sequence[Word]) -> Sequence[Word]:
    """No でも, はい, 「なるほど、」 or 「私、」 at the start."""
    while words and _only_opens(words):
        words = words[1:]
    return words


def _only_opens(words: Sequence[Word]) -> bool:
    first = words[0]
    is_set_off = len(words) > 1 and words[1].subpos == "読点" and first.pos in ("副詞", "代名詞", "形状詞")
    return is_set_off or (first.pos in ("感動詞", "接続詞", "助詞", "助動詞", *SYMBOLS) and first.subpos != "括弧開")


def is_plain_inside(words: Sequence[Word]) -> bool:
    """Whether it has something to say, with no polite form, filler or aside before its last predicate."""
    last = max((i for i, word in enumerate(words) if word.is_content), default=0)
    inside = words[:last]
    if any(w.lemma in ("です", "ます") or w.pos == "感動詞" or w.subpos in ("終助詞", "句点") for w in inside):
        return False
    tail = words[last:]
    if any(a.pos == "助詞" and a.subpos != "準体助詞" and b.lemma == "です" for a, b in pairwise(tail)):
        return False  # かもです, なければです
    is_whole = any(word.inflects for word in tail) and join(words).count("「") == join(words).count("」")
    return is_whole and sum(word.is_content for word in words) >= 2 and "(" not in join(words)
