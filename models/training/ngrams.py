"""Fits the n-gram model of care."""

import random
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.linear_model import LogisticRegression

from models.corpus.rows import Row
from models.japanese.text import normalise
from models.understanding.heads import NONE, new_classes
from models.understanding.ngrams import BUCKETS, ngram_ids

_EVERYDAY_TEXTS = 60_000
_CARE_WEIGHT = 5
_COMMONEST_SHARE, _COMMONEST_TEXTS = 0.03, 1000


def fit_care_ngrams(rows: Sequence[Row], everyday: Sequence[str]) -> dict[str, np.ndarray]:
    """`everyday` is unlabelled chat, nearly all of it harmless: it teaches which words are ordinary."""
    rows = [row for row in rows if row.act and not (row.care and row.context)]  # That care may lie in the context.
    everyday = random.Random(0).sample(everyday, min(len(everyday), _EVERYDAY_TEXTS))
    ids = [ngram_ids(normalise(text).text) for text in (*(row.text for row in rows), *everyday)]
    lengths = np.array([len(row) for row in ids])
    values = np.repeat(np.maximum(lengths, 1) ** -0.5, lengths).astype(np.float32)
    features = csr_matrix((values, np.concatenate(ids), np.r_[0, lengths.cumsum()]), (len(ids), BUCKETS))
    classes = new_classes([])["care"]
    labels = [classes.index(row.care or NONE) for row in rows] + [0] * len(everyday)
    # The everyday chat is polite and most dangers are not, so です and ました would otherwise count as signs of safety.
    is_telling = np.bincount(features.indices, minlength=BUCKETS) <= max(_COMMONEST_SHARE * len(ids), _COMMONEST_TEXTS)
    features = features.multiply(is_telling).tocsr()
    model = LogisticRegression(C=30, max_iter=300).fit(features, labels, np.where(labels, _CARE_WEIGHT, 1))
    return {"ngrams.weight": np.ascontiguousarray(model.coef_.T), "ngrams.bias": model.intercept_}
