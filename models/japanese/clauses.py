"""A clause in plain form, and the forms that it takes when something follows it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from models.japanese.words import NOMINAL, SYMBOLS, Word, join

# By a godan verb's last kana: its form before ない, and its past.
_GODAN = {
    "う": ("わ", "った"),
    "く": ("か", "いた"),
    "ぐ": ("が", "いだ"),
    "す": ("さ", "した"),
    "つ": ("た", "った"),
    "ぬ": ("な", "んだ"),
    "ぶ": ("ば", "んだ"),
    "む": ("ま", "んだ"),
    "る": ("ら", "った"),
}
_COPULAS = frozenset({"助動詞-ダ", "助動詞-デス", "助動詞-ヤ", "助動詞-ジャ"})


class Kind(Enum):
    GODAN = auto()
    IKU = auto()
    ARU = auto()
    ICHIDAN = auto()
    SURU = auto()
    KURU = auto()
    ADJECTIVE = auto()
    NOUN = auto()


_CONTRACTIONS = {
    "てる": ("て", "いる", Kind.ICHIDAN),
    "でる": ("で", "いる", Kind.ICHIDAN),
    "ちゃう": ("て", "しまう", Kind.GODAN),
    "じゃう": ("で", "しまう", Kind.GODAN),
}


@dataclass(frozen=True)
class Clause:
    """孫が来てくれませんでした is lead 孫が来て, head くれない (an adjective by its forms), past."""

    lead: str
    head: str
    kind: Kind
    is_past: bool = False

    @property
    def is_state(self) -> bool:
        return self.kind in (Kind.ADJECTIVE, Kind.NOUN, Kind.ARU) or self.head == "いる"

    def plain(self) -> str:
        """孫が来た, 静かだ"""
        if self.is_past:
            return self.past()
        return self.lead + self.head + ("だ" if self.kind is Kind.NOUN else "")

    def before_no(self) -> str:
        """The form before ので and んです: 孫が来た, 静かな"""
        return self.lead + self.head + "な" if self.kind is Kind.NOUN and not self.is_past else self.plain()

    def past(self) -> str:
        match self.kind:
            case Kind.NOUN:
                return self.lead + self.head + "だった"
            case Kind.ADJECTIVE:
                return self.lead + self._stem() + "かった"
            case Kind.IKU:
                return self.lead + self.head[:-1] + "った"
            case Kind.GODAN | Kind.ARU:
                return self.lead + self.head[:-1] + _GODAN[self.head[-1]][1]
        return self.lead + self._stem() + "た"

    def te(self) -> str:
        """孫が来て, 寒くて, 静かで"""
        if self.kind is Kind.NOUN:
            return self.lead + self.head + "で"
        if self.kind is Kind.ADJECTIVE:
            return self.lead + self._stem() + "くて"
        past = self.past()
        return past[:-1] + ("て" if past[-1] == "た" else "で")

    def negated(self) -> "Clause":
        match self.kind:
            case Kind.NOUN:
                stem = self.head + "では"
            case Kind.ADJECTIVE:
                stem = self._stem() + "く"
            case Kind.ARU:
                stem = ""
            case Kind.GODAN | Kind.IKU:
                stem = self.head[:-1] + _GODAN[self.head[-1]][0]
            case Kind.KURU:
                stem = self.head.replace("くる", "こ").removesuffix("る")
            case _:
                stem = self._stem()
        return Clause(self.lead + stem, "ない", Kind.ADJECTIVE, self.is_past)

    def _stem(self) -> str:
        if self.kind is Kind.SURU:
            return self.head[:-2] + ("じ" if self.head[-2] == "ず" else "し")
        if self.kind is Kind.KURU:
            return self.head.replace("くる", "き").removesuffix("る")
        return "よ" if self.head == "いい" else self.head[:-1]


def _kind(word: Word) -> Kind | None:
    name, last = word.conjugation, word.base[-1]
    if name in ("形容詞", "助動詞-ナイ", "助動詞-タイ", "助動詞-ラシイ"):
        return Kind.ADJECTIVE if last == "い" else None
    if name.startswith("五段") and last in _GODAN:
        if word.lemma == "行く" or word.base in ("てく", "いく"):
            return Kind.IKU
        return Kind.ARU if word.lemma == "有る" else Kind.GODAN
    if last != "る":
        return None
    if name.startswith(("上一段", "下一段", "助動詞-レル")):
        return Kind.ICHIDAN
    return {"サ行変格": Kind.SURU, "カ行変格": Kind.KURU}.get(name)


def _is_tail(words: Sequence[Word]) -> bool:
    """Whether the last word only ends the sentence or joins it to the next: よ, ね, けど, んです."""
    last = words[-1]
    if last.pos in SYMBOLS:
        return last.subpos != "括弧閉"
    if last.conjugation in _COPULAS:
        return len(words) > 1 and words[-2].subpos == "準体助詞"
    return last.pos in ("助詞", "感動詞")


def parse_clause(words: Sequence[Word]) -> Clause | None:
    """The words as a plain clause: 行けなかったんですよ。→ 行けなかった. None if they end in no known predicate."""
    trails_off = False
    while words and _is_tail(words):
        words, trails_off = words[:-1], words[-1].lemma == "て" and words[-1].subpos == "接続助詞"
    clause = _parse(words)
    # 割っちゃってさ tells of something that happened.
    return replace(clause, is_past=True) if clause and trails_off and not clause.is_state else clause


def _parse(words: Sequence[Word]) -> Clause | None:
    if not words:
        return None
    last, rest = words[-1], words[:-1]
    if last.form.startswith(("意志推量形", "命令形")):  # どうしよう and やめろ state nothing.
        return None
    if last.conjugation == "助動詞-タ":
        clause = _parse(rest)
        return clause and replace(clause, is_past=True)
    if last.conjugation == "助動詞-マス":
        return _parse(rest)
    if last.conjugation in _COPULAS:
        if rest and (rest[-1].pos in ("助詞", "副詞") or rest[-1].subpos == "括弧閉"):
            return Clause(join(rest), "", Kind.NOUN)
        return _parse(rest)
    if last.is_negation and last.lemma not in ("ない", "無い"):  # ません, 行かん, 来てくれへん
        clause = _parse(rest)
        return clause and replace(clause.negated(), is_past=last.lemma == "なんだ")
    if last.pos == "助動詞" and last.base in _CONTRACTIONS:
        te, head, kind_of_head = _CONTRACTIONS[last.base]
        return Clause(join(rest) + te, head, kind_of_head)
    if last.inflects:
        kind = _kind(last)
        return kind and Clause(join(rest), last.base, kind)
    return Clause(join(words), "", Kind.NOUN) if last.pos in NOMINAL else None
