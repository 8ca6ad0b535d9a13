"""The paper's baseline: SBERT picks the sentence most like a stored cause, and heuristics make it a summary."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file
from sentence_transformers import SentenceTransformer
from transformers.utils.logging import disable_progress_bar

from models.hub import fetching
from models.japanese.text import sentence_spans
from models.labels import Span
from models.summary.heuristics import by_rule
from models.summary.reason import Reason
from models.summary.story import Story

STORE = "causes.safetensors"


def load_sentence_model(name: str) -> SentenceTransformer:
    disable_progress_bar()
    with fetching(name):
        return SentenceTransformer(name, model_kwargs={"attn_implementation": "eager"})


def embed(model: SentenceTransformer, texts: Sequence[str]) -> np.ndarray:
    return model.encode(list(texts), normalize_embeddings=True, show_progress_bar=False)


class SbertSummariser:
    """`store` has the embedded cause examples of each emotion."""

    def __init__(self, model: SentenceTransformer, store: dict[str, np.ndarray]) -> None:
        self._model = model
        self._store = store

    @classmethod
    def load(cls, folder: Path) -> "SbertSummariser":
        return cls(load_sentence_model(str(folder)), load_file(folder / STORE))

    def pick(self, story: Story, more_examples: Sequence[str] = ()) -> Span:
        """The paper's equation 1. With the story's own summaries as `more_examples`, it is its "ideal" store."""
        text = story.normal.text
        sentences = sentence_spans(text) or [(0, len(text))]
        if len(sentences) == 1:
            return sentences[0]
        vectors = embed(self._model, [*(text[start:end] for start, end in sentences), *more_examples])
        stored = [self._store[story.emotion]] if story.emotion in self._store else list(self._store.values())
        examples = np.concatenate([*stored, vectors[len(sentences) :]])
        return sentences[int((vectors[: len(sentences)] @ examples.T).max(1).argmax())]

    def summarise(self, stories: Sequence[Story]) -> list[Reason]:
        return [Reason(by_rule(story, self.pick(story)), "sbert") for story in stories]
