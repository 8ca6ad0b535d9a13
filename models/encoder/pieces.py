"""Text to the encoder's pieces, with offsets. Training and serving share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol

import regex
import sentencepiece

from models.japanese.text import JAPANESE
from models.labels import Span

SPECIAL = ("<s>", "<pad>", "</s>", "<unk>")
# Japanese in any length, and Latin in short pieces or capitalised names: a fifth of XLM-R's vocabulary.
_KEPT = regex.compile(rf"▁?(?:[{JAPANESE}\p{{P}}\p{{S}}0-9]*|[A-Za-z]{{1,4}}|[A-Z][A-Za-z]+)")


@dataclass(frozen=True)
class Pieces:
    """An encoder's input. The text's own pieces begin at `ids[first]`, and `spans` has one entry for each."""

    ids: list[int]
    first: int
    spans: list[Span]


class Splitter(Protocol):
    def split(self, text: str, tag: str = "") -> Pieces:
        """The text's pieces, after the tag's if there is one. A separator that no text yields parts the two."""


def frame(ids: Sequence[int], spans: list[Span], start: int, separator: int, tag: Sequence[int]) -> Pieces:
    head = [start, *tag, separator] if tag else [start]
    return Pieces([*head, *ids, separator], len(head), spans)


class XlmrSplitter:
    """XLM-R's own segmentation, without the 240 MB that loading it through `tokenizers` costs."""

    def __init__(self, model_file: Path) -> None:
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model_file.read_bytes())
        self._id = cache(self._kept_id)

    def split(self, text: str, tag: str = "") -> Pieces:
        found = self._processor.encode(text, return_type="offset_mapping")
        tag_ids = [self._id(i) for i in self._processor.encode(tag)]
        return frame([self._id(i) for i in found["ids"]], found["offsets"], 0, 2, tag_ids)

    def kept_ids(self) -> list[int]:
        """Every id that `split` can return."""
        return sorted({*range(len(SPECIAL)), *map(self._kept_id, range(len(self._processor)))})

    def _kept_id(self, piece_id: int) -> int:
        # XLM-R's ids are SentencePiece's plus one, after its own four special tokens.
        if piece_id > 2 and _KEPT.fullmatch(self._processor.id_to_piece(piece_id)):
            return piece_id + 1
        return SPECIAL.index("<unk>")
