"""Checks the stories for near-duplicates, and for habits that a model could learn in place of the task.

    python -m benchmarks.corpus_habits [OTHER.jsonl ...]

With files, it also lists corpus rows that are close to a row of theirs, such as a measuring set's.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from sklearn.feature_extraction.text import TfidfVectorizer

from models.corpus.reading import bundled_rows, read_rows
from models.japanese.feelings import said_feeling
from models.japanese.text import normalise, sentence_spans
from models.japanese.words import split_words
from models.labels import EIGHT

NEAR = 0.7  # Cosine over character pairs and triples.
_MIN_CHARACTERS = 12  # Shorter ones, such as greetings, are bound to recur.


def near_pairs(texts: Sequence[str], others: Sequence[str] = ()) -> list[tuple[str, str]]:
    texts, others = ([text for text in side if len(text) >= _MIN_CHARACTERS] for side in (texts, others))
    vectors = TfidfVectorizer(analyzer="char", ngram_range=(2, 3), dtype=np.float32).fit_transform(texts + others)
    against = (vectors[len(texts) :] if others else vectors).T.tocsr()
    return [
        (texts[start + i], (others or texts)[j])
        for start in range(0, len(texts), 1000)
        for i, j in zip(*(vectors[start : min(start + 1000, len(texts))] @ against >= NEAR).nonzero(), strict=True)
        if others or j < start + i
    ]


def main(others: Annotated[list[Path] | None, typer.Argument()] = None) -> None:
    rows = bundled_rows("stories")
    felt = [row for row in rows if row.emotion in EIGHT]
    print(len(rows), "stories:", dict(Counter(str(row.emotion) for row in rows).most_common()))
    implied = np.mean([not said_feeling(split_words(normalise(row.text).text), row.emotion) for row in felt])
    print(f"with no dictionary word for their feeling: {implied:.2f}")
    print(f"unpunctuated: {np.mean([not set(row.text) & set('。、！？') for row in rows]):.2f}")
    places = []
    for row in rows:
        if row.main_span and len(sentences := sentence_spans(normalise(row.text).text)) >= 3:
            at = next((i for i, (_, end) in enumerate(sentences) if row.main_span[0] < end), len(sentences) - 1)
            lengths = [end - start for start, end in sentences]
            places.append((at == 0, at == len(sentences) - 1, lengths[at] == max(lengths), 1 / len(sentences)))
    print(
        "of {} long ones, the cause is in the first sentence {:.2f}, last {:.2f}, longest {:.2f}; chance {:.2f}".format(
            len(places), *np.mean(places, 0)
        )
    )
    topics = defaultdict(Counter)
    for row in felt:
        topics[row.topic][row.emotion] += 1
    guessed = sum(max(counts.values()) for counts in topics.values()) / len(felt)
    print(f"{len(topics)} topics; guessing each topic's commonest emotion is right for {guessed:.2f}")
    texts = [row.text for row in rows + bundled_rows("utterances")]
    pairs = near_pairs(texts) + [
        p for path in others or () for p in near_pairs(texts, [r.text for r in read_rows(path)])
    ]
    print(len(pairs), "near-duplicates", *(f"\n{ours}\t{theirs}" for ours, theirs in pairs))


if __name__ == "__main__":
    typer.run(main)
