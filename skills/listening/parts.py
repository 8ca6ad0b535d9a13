"""A part of a reply, and the evidence about the turn that all its parts share."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from math import log

import regex

from models.corpus.labels import families
from models.japanese.focus import ends_in_past, ends_in_question
from models.japanese.perspective import to_listener
from models.japanese.text import normalise
from models.japanese.words import hiragana, split_words
from models.judge import Features
from models.labels import ANSWERS, NEGATIVE, POSITIVE, Detail, Emotion, Relation
from models.understanding.heads import NONE
from skills.talk import Talk
from skills.turns import Expression, Turn

_EARLIER_TURNS = 4
_KANJI = regex.compile(r"\p{Han}")


@dataclass(frozen=True)
class Part:
    """One sentence that could be said. `kind` and `key` say where its wording is from."""

    kind: str
    key: str
    text: str
    features: Features
    expression: Expression | None = None


def surety(probability: float) -> float:
    """A probability's logarithm, from 0 (one in a hundred, or less) to 1."""
    return 1 + log(max(probability, 0.01)) / log(100)


def focus_of(turn: Turn, talk: Talk) -> str | None:
    """In the listener's words: うちの孫 → お孫さん"""
    if not (focus := turn.reading.focus):
        return None
    return to_listener(split_words(normalise(turn.text[slice(*focus.span)]).text), talk.lines.people)


class Evidence:
    def __init__(self, turn: Turn, talk: Talk) -> None:
        self.turn, self.talk = turn, talk
        episode = reversed(talk.conversation.episode(turn.speaker))
        earlier = [told for told in episode if told.id != turn.id and told.is_talk]
        self.earlier = earlier[:_EARLIER_TURNS]  # Latest first.

    @cached_property
    def families(self) -> dict[str, float]:
        shares: dict[str, float] = defaultdict(float)
        for situation, probability in self.turn.reading.situations.items():
            shares[families().get(situation, NONE)] += probability
        return shares

    def family_share(self, situation: str) -> float:
        return self.families.get(families().get(situation, NONE), 0)

    def before(self, situation: str) -> float:
        """How likely it is that the episode has been in that situation already."""
        return max((told.reading.situations.get(situation, 0) for told in self.earlier), default=0)

    def told(self, detail: Detail | None) -> float:
        return max(told.reading.told.get(detail, 0) for told in (self.turn, *self.earlier)) if detail else 0

    @cached_property
    def mood(self) -> Features:
        analysis = self.turn.analysis
        bad = analysis.share(NEGATIVE)
        return {"glad": analysis.share(POSITIVE), "troubled": bad, "plain": analysis.scores[Emotion.NEUTRAL]}

    @cached_property
    def shared(self) -> Features:
        turn, reading = self.turn, self.turn.reading
        return {
            "bias": 1,
            **self.mood,
            "new": reading.relations.get(Relation.NEW, 0),
            "answer": sum(reading.relations.get(relation, 0) for relation in ANSWERS),
            "depth": len(self.earlier) / _EARLIER_TURNS,
            "length": log(1 + len(turn.normal)) / 4,
            "kana": sum(hiragana(word.reading) == word.surface for word in turn.words) / max(len(turn.words), 1),
            "past": ends_in_past(turn.words),
            "asks": ends_in_question(turn.words),
            "intent": bool(reading.intent),
            f"act {turn.act}": 1,
            "no situation": reading.situations.get(NONE, 0),
            "clearest situation": max(reading.situations.values(), default=0),
            "no question": reading.questions.get(NONE, 0),
        }

    @cached_property
    def _kanji(self) -> dict[str, set[str]]:
        texts = {"the turn": self.turn.normal, "the episode": "".join(told.normal for told in self.earlier)}
        texts["the last line"] = self.talk.last.line.text if self.talk.last else ""
        return {name: set(_KANJI.findall(text)) for name, text in texts.items()}

    def part(self, kind: str, key: str, text: str, own: Features, expression: Expression | None = None) -> Part:
        """Each feature counts twice: for parts of all kinds, and for this kind."""
        written = set(_KANJI.findall(text))
        features = {**self.shared, **own}
        for name, said in self._kanji.items():  # A written line that shares words with the talk is on its subject.
            features[f"words of {name}"] = len(written & said) / (len(written) + 1)
        of_kind = {f"{kind}: {name}": value for name, value in features.items()}
        return Part(kind, key, text, features | of_kind, expression)
