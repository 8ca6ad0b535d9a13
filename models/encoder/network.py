"""The encoder in torch: any BERT-like base with a LoRA adapter."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from peft import LoraConfig, get_peft_model, get_peft_model_state_dict, set_peft_model_state_dict
from safetensors.torch import load_file, save_file
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils.logging import disable_progress_bar, set_verbosity_error

from models.encoder.pieces import Pieces, Splitter, XlmrSplitter, cut_vocabulary, frame
from models.hub import BASE, PIECES_FILE, base_folder, fetching
from models.japanese.words import split_words
from models.labels import Span
from models.store import ADAPTER, Manifest

RANK = 16


class HubSplitter:
    """Any other base's tokenizer. The Japanese BERTs' give no offsets, but split MeCab's words as is done here."""

    def __init__(self, base: str) -> None:
        with fetching(base):
            self._tokenizer = AutoTokenizer.from_pretrained(base)

    def split(self, text: str, tag: str = "") -> Pieces:
        tokenizer = self._tokenizer
        ids: list[int] = []
        spans: list[Span] = []
        for word in split_words(text):
            word_ids = tokenizer.encode(word.surface, add_special_tokens=False, split_special_tokens=True)
            ids += word_ids[: len(word.surface)]
            spans += [(word.start, word.end)] * (len(ids) - len(spans))
        tag_ids = tokenizer.encode(tag, add_special_tokens=False)
        return frame(ids, spans, tokenizer.cls_token_id, tokenizer.sep_token_id, tag_ids)


def load_splitter(base: str) -> Splitter:
    return XlmrSplitter(*cut_vocabulary(base_folder() / PIECES_FILE)) if base == BASE else HubSplitter(base)


def load_adapted(base: str, adapter_folder: Path | None = None, layers: int | None = None) -> Any:
    """The base, or its first `layers` layers, with a new adapter or with the one saved in that folder."""
    set_verbosity_error()
    disable_progress_bar()
    with fetching(base):
        # The fused attention kernel's backward pass is slow on a CPU.
        source = base_folder() if base == BASE else base
        config = AutoConfig.from_pretrained(source)
        config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
        model = AutoModel.from_pretrained(source, config=config, dtype=torch.float32, attn_implementation="eager")
    if hasattr(model, "pooler"):
        model.pooler = None
    model = get_peft_model(model, LoraConfig(r=RANK, lora_alpha=2 * RANK, target_modules="all-linear"))
    if adapter_folder:
        set_peft_model_state_dict(model, load_file(adapter_folder / ADAPTER))
    return model.eval()  # Also while training: dropout costs a third of the time on a CPU.


def load_merged(base: str, adapter_folder: Path) -> Any:
    return load_adapted(base, adapter_folder, Manifest.load(adapter_folder).layers).merge_and_unload()


def save_adapter(model: Any, folder: Path) -> None:
    state = get_peft_model_state_dict(model, save_embedding_layers=False)
    save_file({name: tensor.half().contiguous() for name, tensor in state.items()}, folder / ADAPTER)


def hidden_states(model: Any, inputs: Sequence[Sequence[int]]) -> tuple[torch.Tensor, torch.Tensor]:
    """States for a batch of id lists, and the mask of those that are not padding."""
    rows = [torch.tensor(ids) for ids in inputs]
    ids = torch.nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=model.config.pad_token_id or 0)
    mask = torch.arange(ids.shape[1]) < torch.tensor([len(row) for row in rows])[:, None]
    ids, mask = ids.to(model.device), mask.to(model.device)
    return model(input_ids=ids, attention_mask=mask).last_hidden_state.float(), mask


class TorchEncoder:
    """Serves a user's model on another base, which CTranslate2 may not know."""

    def __init__(self, base: str, folder: Path) -> None:
        self.splitter = load_splitter(base)
        self._model = load_merged(base, folder)

    def run(self, inputs: Sequence[Sequence[int]]) -> np.ndarray:
        with torch.inference_mode():
            return hidden_states(self._model, inputs)[0].numpy()
