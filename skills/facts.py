"""What is known of a person: a log of facts, from which what holds now is derived."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from models.japanese.words import split_words
from models.labels import FactKind
from skills.lines import Lines

SUBJECT = "subject"  # The kind of fact whose value is a noun from one of the person's stories.
NEVER_AGAIN = 4e9  # As `raised_at`: a time that is still to come.
OTHERS_NAMES = (FactKind.KIN, FactKind.PET)
ONE_AT_A_TIME = (FactKind.NAME, FactKind.HOME, FactKind.LIVES, FactKind.WORK, FactKind.YEARS, *OTHERS_NAMES)
_FOND = (FactKind.LIKE, FactKind.HOBBY)
_FAMILIES_OF_WORDS = ("dog", "cat", "friend")

_KEPT_A_KIND = 40
_KEPT_MENTIONS = 2  # So that a fact survives if its last mention turns out to be another speaker's.


class Fact(NamedTuple):
    """Something known of a person. It outlives its turn in the record, and moves with a corrected speaker."""

    time: float
    turn: str  # Empty for a fact from an earlier run.
    kind: str
    value: str
    of: str = ""  # Whose name it is, in the speaker's word: 孫, 犬.
    in_group: bool = False
    replaces: str = ""  # The value that it corrects.
    raised_at: float = 0.0  # When the robot last brought it up.


@lru_cache(1024)
def _lemma(word: str) -> str:
    """One spelling for all: いもうと → 妹. UniDic adds the source to a loanword: テニス-tennis."""
    return "".join(part.lemma.partition("-")[0] or part.surface for part in split_words(word))


def common_word(word: str, lines: Lines) -> str | None:
    """What all the words for one relative or animal share: 孫娘 → お孫さん, わんちゃん → dog. None for other words."""
    lemma = _lemma(word)
    bare = _lemma("".join(part.surface for part in split_words(word) if part.pos == "名詞"))
    for family in _FAMILIES_OF_WORDS:
        if lines.mentions(family, word) or lines.mentions(family, lemma):
            return family
    if word in lines.people.values():
        return word
    return next((lines.people[form] for form in (word, lemma, bare) if form in lines.people), None)


def is_same_creature(one: str, other: str, lines: Lines) -> bool:
    """長男 may be the 息子, but is not the 次男."""
    if _lemma(one) == _lemma(other):
        return True
    if lines.mentions("particular", one) and lines.mentions("particular", other):
        return False
    return (common_word(one, lines) or one) == (common_word(other, lines) or other)


def current(facts: Iterable[Fact], lines: Lines) -> list[Fact]:
    """Those that no later one has overruled, oldest first."""
    held: list[Fact] = []
    for fact in (fact for fact in facts if fact.kind != SUBJECT):
        # To speak of クロ again does not deny that there is シロ too.
        is_news = not any(_is_repeat(fact, old) for old in held)
        held = [old for old in held if not (_is_repeat(fact, old) or _overrules(fact, old, is_news, lines))]
        held.append(fact)
    return held


def _is_repeat(new: Fact, old: Fact) -> bool:
    return (new.kind, new.value) == (old.kind, old.value)


def _overrules(new: Fact, old: Fact, is_news: bool, lines: Lines) -> bool:
    if new.kind != old.kind:
        kinds = {new.kind, old.kind}
        return FactKind.DISLIKE in kinds and not kinds.isdisjoint(_FOND) and _lemma(new.value) == _lemma(old.value)
    is_rival = new.kind in ONE_AT_A_TIME and is_news and (new.time, new.turn) != (old.time, old.turn)
    return old.value == new.replaces or (is_rival and is_same_creature(new.of, old.of, lines))


def for_a_group(facts: Sequence[Fact], lines: Lines) -> tuple[Fact, ...]:
    """Those that were told in a group, less any that the person has since corrected in private."""
    held = {(fact.kind, fact.value) for fact in current(facts, lines)}
    return tuple(fact for fact in facts if fact.in_group and (fact.kind == SUBJECT or (fact.kind, fact.value) in held))


def bounded(facts: Iterable[Fact]) -> tuple[Fact, ...]:
    """The latest of each kind, oldest first. A name that comes up all the time does not push the others out."""
    kinds: Counter[str] = Counter()
    mentions: Counter[tuple] = Counter()
    kept = []
    for fact in sorted(facts, key=lambda fact: fact.time)[::-1]:
        mentions[what := (fact.kind, fact.value, fact.in_group)] += 1
        if kinds[fact.kind] < _KEPT_A_KIND and (fact.kind == SUBJECT or mentions[what] <= _KEPT_MENTIONS):
            kinds[fact.kind] += 1
            kept.append(fact)
    return tuple(reversed(kept))


def merged(base: Iterable[Fact], ours: Iterable[Fact], theirs: Iterable[Fact]) -> tuple[Fact, ...]:
    """Joins two edits of `base`. What either has added is there, and what either has erased is gone."""
    old, one, other = ({(f.time, f.kind, f.value): f for f in facts} for facts in (base, ours, theirs))
    return bounded(
        _in_step(fact, other.get(key, fact))
        for key, fact in (other | one).items()
        if key not in old or (key in one and key in other)
    )


def _in_step(fact: Fact, twin: Fact) -> Fact:
    return fact._replace(raised_at=max(fact.raised_at, twin.raised_at), replaces=twin.replaces and fact.replaces)
