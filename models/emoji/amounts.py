"""Counting emoji, and how many a level or a ratio asks for."""

import math
from dataclasses import dataclass
from functools import cache

import emoji
import regex

MAX_RUN = 5
# The lowest ratio of levels 1, 2 and 3, in thousandths: integers keep the borders exact.
_LEVEL_FLOORS = (0, 30, 65)
_IGNORED = regex.compile(r"[\ufe0e\ufe0f\p{Emoji_Modifier}]")
_SELECTORS = regex.compile(r"[\ufe0e\ufe0f]")
_MAYBE_EMOJI = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}\u20e3]")


@dataclass(frozen=True)
class Decorated:
    """A text taken apart: 「ケーキ🍰おいしい😋😋」is ケーキおいしい with runs {3: 🍰, 7: 😋😋}."""

    plain: str
    runs: dict[int, tuple[str, ...]]

    @property
    def count(self) -> int:
        return sum(map(len, self.runs.values()))

    @property
    def level(self) -> int:
        return level_of(self.count, len(self.plain))


def find_emoji(text: str) -> list[tuple[int, int]]:
    """Where the emoji stand. 👨‍👩‍👧, 🇯🇵 and 3️⃣ are one each."""
    if not _MAYBE_EMOJI.search(text):
        return []
    return [(found["match_start"], found["match_end"]) for found in emoji.emoji_list(text)]


def canonical(symbol: str) -> str:
    """The emoji without skin tone, in the form that displays in colour: 👍🏽 → 👍, ☺ → ☺️"""
    bare = _IGNORED.sub("", symbol)
    return _in_colour().get(bare, bare) or symbol


@cache
def _in_colour() -> dict[str, str]:
    full = emoji.STATUS["fully_qualified"]
    return {s.replace("\ufe0f", ""): s for s, data in emoji.EMOJI_DATA.items() if data["status"] == full}


def take_apart(text: str) -> Decorated:
    plain, at = "", 0
    runs: dict[int, tuple[str, ...]] = {}
    for start, end in find_emoji(text):
        plain += _SELECTORS.sub("", text[at:start])
        runs[len(plain)] = (*runs.get(len(plain), ()), canonical(text[start:end]))
        at = end
    return Decorated(plain + _SELECTORS.sub("", text[at:]), runs)


def as_example(text: str) -> Decorated:
    """A post as the paper trains on it: no skin tones, and runs cut to five."""
    decorated = take_apart(text)
    return Decorated(decorated.plain, {at: run[:MAX_RUN] for at, run in decorated.runs.items()})


def insert(text: str, runs: dict[int, tuple[str, ...]]) -> str:
    cuts = sorted(runs)
    parts = [text[start:end] + "".join(runs[end]) for start, end in zip([0, *cuts], cuts, strict=False)]
    return "".join(parts) + text[cuts[-1] if cuts else 0 :]


def level_of(count: int, length: int) -> int:
    return sum(1000 * count >= floor * length for floor in _LEVEL_FLOORS)


def counts_for_level(level: int, length: int) -> range:
    """The totals that give a text of that length the level; the nearest total where none does."""
    low = max(1, -(-_LEVEL_FLOORS[level - 1] * length // 1000))
    if level == len(_LEVEL_FLOORS):
        return range(low, low + MAX_RUN + length // 20)
    high = -(-_LEVEL_FLOORS[level] * length // 1000)
    return range(low, max(high, low + 1))


def is_reachable(level: int, length: int) -> bool:
    return level_of(counts_for_level(level, length)[0], length) == level


def count_for_ratio(ratio: float, length: int) -> int:
    return math.floor(ratio * length + 0.5)
