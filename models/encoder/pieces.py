"""Text to the encoder's pieces, with offsets. Training and serving share it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import regex
import sentencepiece

from models.japanese.text import JAPANESE
from models.labels import Span

UNKNOWN = 3
_CONTROL_PIECES = 3
# Japanese in any length, and Latin in short pieces or capitalised names: a sixth of XLM-R's vocabulary.
_KEPT = regex.compile(rf"▁?(?:[{JAPANESE}\p{{P}}\p{{S}}0-9]*|[A-Za-z]{{1,2}}|[A-Z][A-Za-z]+)")
# For a cry in Korean or English. Pieces are in order of frequency.
_KEPT_IF_COMMON, _COMMON_PIECES = regex.compile(r"▁?(?:\p{Hangul}+|[a-z]+)"), 30_000
_KOREAN_SYLLABLE = regex.compile(r"▁?\p{Hangul}")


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


def _is_kept(number: int, piece: str) -> bool:
    is_common = number < _COMMON_PIECES and _KEPT_IF_COMMON.fullmatch(piece)
    return bool(number < _CONTROL_PIECES or is_common or _KEPT.fullmatch(piece) or _KOREAN_SYLLABLE.fullmatch(piece))


def cut_vocabulary(model_file: Path) -> tuple[bytes, list[int]]:
    """XLM-R's SentencePiece model with only the pieces in use, and the id that XLM-R has for each id of the cut one."""
    from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

    model = ModelProto.FromString(model_file.read_bytes())
    kept = {i: piece for i, piece in enumerate(model.pieces) if _is_kept(i, piece.piece)}
    cut = ModelProto(pieces=kept.values(), trainer_spec=model.trainer_spec, normalizer_spec=model.normalizer_spec)
    return cut.SerializeToString(), [0, *(i + 1 for i in kept)]


class XlmrSplitter:
    """XLM-R's segmentation, without the 240 MB that loading it through `tokenizers` costs.

    The arguments are those of `cut_vocabulary`. A converted encoder is cut in the same way, so it needs no `ids`.
    """

    def __init__(self, model: bytes, ids: Sequence[int] | None = None) -> None:
        self._processor = sentencepiece.SentencePieceProcessor(model_proto=model)
        self._ids = ids or range(len(self._processor) + 1)

    def split(self, text: str, tag: str = "") -> Pieces:
        found = self._processor.encode(text, return_type="offset_mapping")
        return frame(self._as_ids(found["ids"]), found["offsets"], 0, 2, self._as_ids(self._processor.encode(tag)))

    def _as_ids(self, pieces: Sequence[int]) -> list[int]:
        # XLM-R's ids are SentencePiece's plus one, after its own four special tokens.
        return [self._ids[piece + 1] if piece >= _CONTROL_PIECES else UNKNOWN for piece in pieces]
