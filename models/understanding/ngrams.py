"""A linear model of care on character n-grams. It knows rare words (余命, 通帳) that the encoder has met too seldom."""

import zlib

import numpy as np

from models.encoder.runtime import log_softmax

BUCKETS = 1 << 17
_LONGEST = 3


def ngram_ids(text: str) -> list[int]:
    grams = {text[start : start + n] for n in range(1, _LONGEST + 1) for start in range(len(text) - n + 1)}
    return sorted({zlib.crc32(gram.encode()) % BUCKETS for gram in grams})


def care_log_probabilities(weights: dict[str, np.ndarray], text: str) -> np.ndarray:
    ids = ngram_ids(text)
    return log_softmax(weights["ngrams.weight"][ids].sum(0) / max(len(ids), 1) ** 0.5 + weights["ngrams.bias"])
