"""Whether a turn calls the robot by name. A recogniser spells a name as it likes, so its sound counts too."""

from itertools import accumulate

import regex

from models.japanese.text import normalise
from models.japanese.words import SYMBOLS, Word, hiragana, sounds, split_words
from skills.lines import Lines
from skills.turns import Turn

_PAUSE = "、"


def names_robot(turn: Turn, robot: str, lines: Lines) -> bool:
    """キキテ anywhere calls it; ロボット does only at the start, since people also talk about robots."""
    name, honorifics = normalise(robot).text, lines.words["honorifics"]
    called = tuple(word + ending for word in lines.words["robot"] for ending in (*honorifics, _PAUSE))
    return name in turn.normal or turn.normal.startswith(called) or _calls_by_sound(turn, name, honorifics)


def _sound(text: str) -> str:
    return hiragana(sounds(split_words(text)))


def _may_lead_in(word: Word) -> bool:
    """A comma or an interjection. UniDic often takes a lone ねえ for a noun."""
    return word.pos in (*SYMBOLS, "感動詞") or word.surface == "ねえ"


def _calls_by_sound(turn: Turn, name: str, honorifics: list[str]) -> bool:
    """Only where it is used as a name: 聞き手さん and ねえ、ききて are; 利き手は右 and 聞き手に回る are not."""
    words = turn.words
    parts = [_PAUSE if word.pos in SYMBOLS else hiragana(sounds([word])) for word in words]
    heard, starts = "".join(parts), [0, *accumulate(map(len, parts))]
    after_pause = {0, *(word_end for word_end, word in zip(starts[1:], words, strict=True) if _may_lead_in(word))}
    for found in regex.finditer(regex.escape(_sound(name)), heard, overlapped=True):
        start, rest = found.start(), heard[found.end() :]
        if start in starts and rest.startswith(tuple(map(_sound, honorifics))):
            return True
        # With no pause after it, what follows must be meant for the robot: ききて今何時
        if start in after_pause and (rest[:1] in ("", _PAUSE) or (turn.intent and found.end() in starts)):
            return True
    return False
