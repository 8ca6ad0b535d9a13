"""Converts a trained model to int8 for CTranslate2. `models.cache` runs it as a child process."""

import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import torch
from ctranslate2.converters import Converter, TransformersConverter
from ctranslate2.converters.transformers import T5Loader, XLMRobertaLoader
from huggingface_hub import snapshot_download
from transformers import AutoTokenizer, T5ForConditionalGeneration
from transformers.utils.logging import disable_progress_bar

from models.encoder.network import load_merged
from models.encoder.pieces import UNKNOWN, cut_vocabulary
from models.errors import KikiteError
from models.hub import BASE, PIECES_FILE, base_folder, fetching
from models.store import Manifest


@dataclass
class _Vocabulary:
    """As much of a transformers tokenizer as the loaders ask for."""

    tokens: list[str]
    unk_token: str = "<unk>"
    pad_token: str = "<pad>"
    eos_token: str = "</s>"

    def get_vocab(self) -> dict[str, int]:
        return {token: i for i, token in enumerate(self.tokens)}

    def convert_ids_to_tokens(self, i: int) -> str:
        return self.tokens[i]


@dataclass
class _Loaded(Converter):
    spec: Any

    def _load(self) -> Any:
        return self.spec


def convert_encoder(source: Path, target: Path) -> None:
    """Merges the adapter and keeps only the pieces in use, each named by its new id."""
    pieces, kept = cut_vocabulary(base_folder() / PIECES_FILE)
    model = load_merged(BASE, source)
    embeddings = model.embeddings.word_embeddings
    embeddings.weight = torch.nn.Parameter(embeddings.weight[kept])
    vocabulary = _Vocabulary([str(i) for i in range(len(kept))], unk_token=str(UNKNOWN))
    spec = XLMRobertaLoader()(SimpleNamespace(roberta=model, config=model.config), vocabulary)
    _Loaded(spec).convert(str(target), quantization="int8")
    (target / PIECES_FILE).write_bytes(pieces)


def convert_t5(source: Path, target: Path) -> None:
    vocabulary = Manifest.load(source, "summary").vocabulary
    if vocabulary:
        model = T5ForConditionalGeneration.from_pretrained(source, dtype=torch.float32)
        converter = _Loaded(T5Loader()(model, _Vocabulary(vocabulary)))
    else:
        converter = TransformersConverter(str(source))
    converter.convert(str(target), quantization="int8")


def convert_whisper(source: Path, target: Path) -> None:
    """`source` is a folder if it is absolute, and otherwise a hub name."""
    if not source.is_absolute():
        with fetching(source.as_posix()):
            wanted = ["*.json", "merges.txt", "model.safetensors", "model-*.safetensors"]
            source = Path(snapshot_download(source.as_posix(), allow_patterns=wanted))
    TransformersConverter(str(source)).convert(str(target), quantization="int8")
    AutoTokenizer.from_pretrained(source).backend_tokenizer.save(str(target / "tokenizer.json"))


def main(kind: str, source: str, target: str) -> int:
    """Prints a failure on standard output, for the parent to report."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    disable_progress_bar()
    try:
        with torch.no_grad():
            {"encoder": convert_encoder, "t5": convert_t5, "whisper": convert_whisper}[kind](Path(source), Path(target))
    except Exception as error:
        message = str(error) if isinstance(error, KikiteError) else f"Could not convert {source}: {error}"
        sys.stdout.buffer.write(message.encode(errors="replace"))
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
