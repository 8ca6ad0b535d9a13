"""Stories with their summaries, for the sentinel T5: the corpus's, and ones made by rule from real sentences."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import regex

from models.corpus.rows import Row
from models.japanese.clauses import Clause, parse_clause
from models.japanese.feelings import basic_expressions, feelings, find_mentions
from models.japanese.text import normalise, sentence_spans
from models.japanese.words import NOMINAL, SYMBOLS, Word, continues_noun, is_predicate, join, phrases, split_words
from models.labels import EIGHT, Emotion
from models.summary.story import Story

_NOT_A_STATEMENT = regex.compile(r"[@*<>(]|[かね?][。!]*$")
_PUNCTUATION = regex.compile(r"[、。!]")
_QUOTED = regex.compile(r"「[^」]*」")
_CLAUSE_ENDS = frozenset({"けれど", "が", "から", "し"})


class Pair(NamedTuple):
    story: Story
    summary: str


def corpus_pairs(rows: Iterable[Row]) -> Iterator[Pair]:
    """A summary's words that lie outside the marked cause are marked too."""
    for row in rows:
        for summary in row.summaries:
            story, summary = Story.of(row.text, row.emotion, row.cause), normalise(summary).text
            wanted = {word.lemma for word in split_words(summary)[:-3] if word.is_content}
            wanted -= {word.lemma for words, is_cause in story.phrases if is_cause for word in words}
            said = range(*story.said.span) if story.said else ()
            extra = {w.lemma: (w.start, w.end) for w in story.words if w.lemma in wanted and w.start not in said}
            yield Pair(replace(story, cause=[*story.cause, *extra.values()]), summary)


def widened(pair: Pair, rng: random.Random) -> Pair:
    """The cause head often marks a phrase or two more than the writer did. Fillers there are dropped, the rest kept."""
    story, summary = pair
    first = next(i for i, (_, is_cause) in enumerate(story.phrases) if is_cause)
    if not summary.startswith(story.phrases[first][0][0].surface):
        return pair
    start = end = story.phrases[first][0][0].start
    for words, _ in reversed(story.phrases[max(0, first - rng.randint(1, 3)) : first]):
        is_filler = words[0].pos in ("感動詞", "接続詞")
        if not is_filler and any(
            w.subpos in ("句点", "終助詞") or w.lemma in ("です", "ます", "けれど") for w in words
        ):
            break
        if story.said and words[-1].end > story.said.span[0] >= words[0].start:
            break
        start, summary = words[0].start, ("" if is_filler else _without_pauses(join(words))) + summary
    return Pair(replace(story, cause=[(start, end), *story.cause]), summary) if start < end else pair


class _Statement(NamedTuple):
    said: str
    clause: Clause


def _statement(words: Sequence[Word]) -> _Statement | None:
    """The sentence's first clause, if it is a plain statement that rules can be trusted with."""
    while words and words[0].pos in ("感動詞", "接続詞", "助詞", "助動詞", *SYMBOLS):
        words = words[1:]
    cut = next((i + 1 for i, w in enumerate(words) if w.subpos == "接続助詞" and w.lemma in _CLAUSE_ENDS), len(words))
    words = words[:cut]
    clause = parse_clause(words)
    predicates = [word for word in words if word.inflects]
    if not clause or not 7 <= len(clause.plain()) <= 48 or not predicates or find_mentions(words):
        return None
    if not predicates[-1].form.startswith(("終止形", "連体形")) or any(
        w.is_content for w in words if w.start > predicates[-1].start
    ):
        return None
    kept = split_words(_QUOTED.sub("「」", clause.plain()))  # A quotation is kept as it is, whatever it holds.
    if any(w.pos == "感動詞" or w.subpos in ("終助詞", "句点") or w.lemma in ("です", "ます") for w in kept):
        return None
    if (
        "ので" in clause.plain()
        or not is_predicate(words[phrases(words)[-1].start :])
        or not any(word.subpos in ("格助詞", "係助詞") for word in kept)
    ):
        return None
    return _Statement(join(words), clause)


def rule_pairs(texts: Iterable[str], rng: random.Random) -> Iterator[Pair]:
    """Teaches copying and conjugating on far more verbs and endings than the corpus has."""
    previous = None
    for text in texts:
        normal = normalise(text).text
        for start, end in sentence_spans(normal):
            sentence = normal[start:end].strip()
            if not _NOT_A_STATEMENT.search(sentence) and (statement := _statement(split_words(sentence))):
                yield _rule_pair(statement, previous, rng)
                previous = statement
                if rng.random() < 0.15 and (pair := _noun_pair(split_words(statement.said), rng)):
                    yield pair


def _noun_pair(words: Sequence[Word], rng: random.Random) -> Pair | None:
    """Only a thing is named: 老後の生活が不安 → 老後の生活のことがあるから不安だ。"""
    ends = [
        i
        for i in range(1, len(words))
        if words[i].lemma in ("が", "を") and words[i - 1].is_content and words[i - 1].pos in NOMINAL
    ]
    if not ends or any(word.lemma == "は" or word.pos in SYMBOLS for word in words[: ends[0]]):
        return None
    noun, emotion = join(words[: ends[0]]), rng.choice(EIGHT)
    feeling = rng.choice([f.expression for f in feelings() if f.emotion is emotion])
    said = noun + rng.choice(["が", "が", "に", "には", "は", "を", "に対して", "について"])
    if words[ends[0] - 1].is_being:
        verb = "がいる"
    else:
        verb = {Emotion.ANTICIPATION: "がある", Emotion.JOY: "があった", Emotion.SURPRISE: "があった"}.get(
            emotion, "のことがある"
        )
    return Pair(
        Story.of(said + feeling, emotion, [(0, len(said))]), f"{noun}{verb}から{basic_expressions(emotion)[0]}。"
    )


def _rule_pair(statement: _Statement, previous: _Statement | None, rng: random.Random) -> Pair:
    emotion = rng.choice(EIGHT)
    said, clause = statement
    feeling = rng.choice([f.expression for f in feelings() if f.emotion is emotion])
    after = rng.choice(["", "", feeling, previous.said if previous else ""])
    way = rng.random()
    if way < 0.25:
        lasting = clause.is_state
        is_past = not lasting or (rng.random() < 0.5 and emotion is not Emotion.ANTICIPATION)
        told = parse_clause(split_words(feeling))
        said, after = clause.te() + rng.choice(["", "、"]), told.past() if is_past and told else feeling
        clause = replace(clause, is_past=is_past and not (lasting and after[-1] != "た"))
    elif way < 0.33:
        said, after = (
            clause.before_no() + rng.choice(["のが", "のは", "のには", "ので、", "んだよね。", "のよ。"]),
            feeling,
        )
    elif said[-1] not in "。!、":
        said += "、" if split_words(said)[-1].subpos == "接続助詞" else "。"
    cause = clause.plain()
    if previous and way > 0.9 and len(previous.clause.plain()) + len(cause) < 40:
        said, cause = previous.said.rstrip("。!") + "。" + said, previous.clause.te() + cause
    if rng.random() < 0.15:
        said = _PUNCTUATION.sub("", said)
    before = previous.said + "。" if previous and rng.random() < 0.5 else ""
    story = Story.of(before + said + after, emotion, [(len(before), len(before) + len(said))])
    ending = "怖かった" if emotion is Emotion.FEAR and clause.is_past else basic_expressions(emotion)[0]
    return Pair(story, f"{_without_pauses(cause)}から{ending}。")


def _without_pauses(text: str) -> str:
    """Only the commas of a list stay: 外交、少子化"""
    words = split_words(text)
    return "".join(
        word.surface
        for i, word in enumerate(words)
        if word.subpos != "読点" or (0 < i < len(words) - 1 and continues_noun(words[i - 1], words[i + 1]))
    )
