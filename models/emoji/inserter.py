"""Puts emoji into texts."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache
from itertools import islice
from pathlib import Path

import numpy as np
import yaml

from models.emoji.amounts import (
    canonical,
    count_for_ratio,
    counts_for_level,
    find_emoji,
    insert,
    level_of,
    take_apart,
)
from models.emoji.budget import place
from models.emoji.heads import EmojiHeads
from models.emoji.slots import Slot, find_slots
from models.encoder.runtime import Encoder
from models.errors import KikiteError

_BAD_NEWS_SHARE = 0.25
_FORBIDDEN = -1e4
_ONLY_IF_NEEDED = 100.0
_RECENT_PENALTY = 2.0
_REPEAT_PENALTY = 50.0  # In one run of a reply: 😲😲 overacts.
_THING_SHARE = 0.5  # Of the guess penalty, for a thing that the text does not name.


class Mood(Enum):
    ANY = auto()
    ATTENTIVE = auto()  # A listener's reply to a plain remark: only a quiet face.
    UNCLEAR = auto()  # Nothing cheerful, gloomy or hostile.
    BAD_NEWS = auto()  # Nothing cheerful.
    SYMPATHY = auto()  # A listener's sad reply.
    CONCERN = auto()  # A listener's concerned reply.
    SURPRISE = auto()  # A listener's surprised reply.
    UNSURE = auto()  # A listener's plain reply to what may be a trouble: no face at all.
    FRIENDLY = auto()  # Good news: nothing gloomy or hostile.
    GLAD = auto()  # A listener's reply to good news: no face but a cheerful one.

    @classmethod
    def of_news(cls, bad: float, doubtful: float = 0.0) -> "Mood":
        """By the scores of the negative emotions, and of any that may be. Cheer on bad news is the worse mistake."""
        if bad >= 2 * _BAD_NEWS_SHARE:
            return cls.BAD_NEWS
        return cls.UNCLEAR if bad + doubtful >= _BAD_NEWS_SHARE else cls.FRIENDLY


_FEELINGS = ("cheerful", "gloomy", "hostile", "other_feelings", "manners")
# These moods show no feeling but those in the list of their own name.
_NARROW = (Mood.ATTENTIVE, Mood.SYMPATHY, Mood.CONCERN, Mood.SURPRISE, Mood.UNSURE)
_EXCLUDED = {
    **dict.fromkeys(_NARROW, _FEELINGS),
    Mood.ANY: (),
    Mood.UNCLEAR: ("cheerful", "gloomy", "hostile"),
    Mood.BAD_NEWS: ("cheerful",),
    Mood.FRIENDLY: ("gloomy", "hostile"),
    Mood.GLAD: ("gloomy", "tearful", "hostile", "other_feelings"),
}


def emoji_in(text: str) -> list[str]:
    return [canonical(text[start:end]) for start, end in find_emoji(text)]


@cache
def _kinds() -> dict[str, frozenset[str]]:
    lists = yaml.load(Path(__file__).with_name("moods.yaml").read_bytes(), yaml.CSafeLoader)
    return {kind: frozenset(emoji_in(symbols)) for kind, symbols in lists.items()}


def emoji_of_kind(kind: str) -> frozenset[str]:
    """One of the lists in `moods.yaml`."""
    return _kinds()[kind]


@dataclass(frozen=True)
class Request:
    """Add one of `totals` emoji to `text`, in the manner of `level`."""

    text: str
    level: int
    totals: range
    mood: Mood = Mood.ANY
    recent: Collection[str] = ()  # These are chosen less readily.
    is_reply: bool = False  # Emoji then stand only after a sentence, or after a word that has its own.

    @classmethod
    def at_level(cls, text: str, level: int) -> "Request":
        """Emoji already in the text count towards the level."""
        found = take_apart(text)
        totals = counts_for_level(level, len(found.plain))
        missing = range(max(totals.start - found.count, 0), max(totals.stop - found.count, 1))
        return cls(text, level, missing if found.plain.strip() else range(1))

    @classmethod
    def at_ratio(cls, text: str, ratio: float) -> "Request":
        found = take_apart(text)
        missing = max(count_for_ratio(ratio, len(found.plain)) - found.count, 0)
        return cls.of_count(text, missing if found.plain.strip() else 0)

    @classmethod
    def of_count(cls, text: str, count: int) -> "Request":
        found = take_apart(text)
        return cls(text, level_of(found.count + count, len(found.plain)), range(count, count + 1))


class Inserter:
    """`allowed` limits the choice, for a robot with a small font."""

    def __init__(self, encoder: Encoder, allowed: Collection[str] = ()) -> None:
        self._encoder = encoder
        self._vocabulary = encoder.manifest.emoji
        self._heads = EmojiHeads(encoder.heads, self._vocabulary)
        if allowed and not set(allowed) & set(self._vocabulary):
            raise KikiteError(f"The emoji model knows none of the allowed emoji ({''.join(allowed)}).")
        feelings = set().union(*map(emoji_of_kind, _FEELINGS))
        self._is_thing = np.array([symbol not in feelings for symbol in self._vocabulary])
        self._bias = {}
        for mood, kinds in _EXCLUDED.items():
            own = emoji_of_kind(mood.name.lower()) if mood in _NARROW else frozenset()
            usable = set(allowed or self._vocabulary) - (set().union(*map(emoji_of_kind, kinds)) - own)
            self._bias[mood] = np.array([0 if symbol in usable else _FORBIDDEN for symbol in self._vocabulary])

    def insert(self, requests: Sequence[Request]) -> list[str]:
        """Each text with its emoji. It stays as it is if no allowed emoji suits its mood."""
        keywords = self._encoder.manifest.keywords
        plans = [
            find_slots(request.text, request.level, self._encoder, keywords)
            if request.totals[-1] and self._bias[request.mood].max() == 0
            else ([], [])
            for request in requests
        ]
        states = iter(self._encoder.encode([pieces for inputs, _ in plans for pieces in inputs]))
        return [
            self._decorate(request, slots, list(islice(states, len(inputs))))
            for request, (inputs, slots) in zip(requests, plans, strict=True)
        ]

    def _decorate(self, request: Request, slots: list[Slot], windows: list[np.ndarray]) -> str:
        if not slots:
            return request.text
        bias = self._bias[request.mood].copy()
        if request.is_reply:
            slots = self._in_a_reply(request, slots, bias)
        states = np.stack([windows[slot.window][slot.piece] for slot in slots])
        self._discourage(bias, request.recent)
        scores = self._heads.count_scores(states, slots)
        scores[[slot.is_mid_phrase and not slot.named for slot in slots], 1:] -= self._encoder.manifest.guess_penalty
        if request.is_reply:  # A word gets its own emoji once.
            scores[[not _ends_sentence(request.text, slot.offset) for slot in slots], 2:] -= _ONLY_IF_NEEDED
        runs, repeat_cost = {}, _REPEAT_PENALTY * request.is_reply
        for slot, state, count in zip(slots, states, place(scores, request.totals), strict=True):
            if count:
                run = self._heads.write_run(state, slot, count, bias - self._doubts(request, slot), repeat_cost)
                runs[slot.offset] = tuple(self._vocabulary[i] for i in run)
                self._discourage(bias, runs[slot.offset])
        return insert(request.text, runs)

    def _in_a_reply(self, request: Request, slots: list[Slot], bias: np.ndarray) -> list[Slot]:
        """The feeling is in the statement, so a question beside one gets no face: 強くなりましたね😊おいくつですか？"""
        text, is_playful = request.text, request.mood is Mood.GLAD  # A picture beside a word makes light of it.
        ends = [slot.offset for slot in slots if _ends_sentence(text, slot.offset)]
        ends = [end for end in ends if text[end - 1] not in "？?"] or ends[-1:]
        return [
            slot for slot in slots if slot.offset in ends or (is_playful and 0 in bias[self._ids(slot.named)])
        ] or slots

    def _ids(self, symbols: Collection[str]) -> list[int]:
        return [self._heads.ids[symbol] for symbol in symbols if symbol in self._heads.ids]

    def _among(self, symbols: Collection[str]) -> np.ndarray:
        found = np.zeros(len(self._vocabulary), bool)
        found[self._ids(symbols)] = True
        return found

    def _doubts(self, request: Request, slot: Slot) -> np.ndarray:
        """How much less readily each emoji is chosen here. A reply takes no risks: it is said to someone's face."""
        if not request.is_reply:
            is_guess = self._is_thing & ~self._among(slot.mentioned)
            return _THING_SHARE * self._encoder.manifest.guess_penalty * is_guess
        if not _ends_sentence(request.text, slot.offset):
            return _ONLY_IF_NEEDED * ~self._among(slot.named)
        return _ONLY_IF_NEEDED * self._is_thing

    def _discourage(self, bias: np.ndarray, symbols: Collection[str]) -> None:
        used = self._ids(symbols)
        bias[used] = np.minimum(bias[used], -_RECENT_PENALTY)


def _ends_sentence(text: str, offset: int) -> bool:
    return offset == len(text) or (offset > 0 and text[offset - 1] in "。！？!?")
