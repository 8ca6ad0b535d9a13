"""The speed baseline: the papers' three models in transformers, fp32. Random weights time the same as trained ones."""

import sys
from pathlib import Path

import torch
from transformers import BertConfig, BertModel, T5Config, T5ForConditionalGeneration

from models.japanese.words import split_words

SUMMARY_TOKENS = 14
_VOCABULARY = 32_000
_MAX_TOKENS = 512


class PapersStack:
    def __init__(self, folder: Path | None = None) -> None:
        """Loads a folder that `save` wrote, to time loading as a user would meet it."""
        if folder:
            self._emotion, self._emoji = (BertModel.from_pretrained(folder / name) for name in ("emotion", "emoji"))
            self._t5 = T5ForConditionalGeneration.from_pretrained(folder / "t5")
            return
        self._emotion, self._emoji = (BertModel(BertConfig(vocab_size=32_768)).eval() for _ in range(2))
        base = T5Config(d_model=768, d_ff=3072, num_layers=12, num_heads=12, decoder_start_token_id=0)
        self._t5 = T5ForConditionalGeneration(base).eval()

    def save(self, folder: Path) -> None:
        for name, model in (("emotion", self._emotion), ("emoji", self._emoji), ("t5", self._t5)):
            model.save_pretrained(folder / name)

    @torch.inference_mode()
    def analyse(self, text: str) -> None:
        ids = _ids(text)
        self._emotion(ids)
        self._t5.generate(ids, min_new_tokens=SUMMARY_TOKENS, max_new_tokens=SUMMARY_TOKENS, do_sample=False)

    @torch.inference_mode()
    def turn(self, text: str, reply: str) -> None:
        self.analyse(text)
        self._emoji(_ids(reply))


def _ids(text: str) -> torch.Tensor:
    """One token for each of MeCab's words, and two special ones: the papers' BERT makes at least that many."""
    return torch.randint(5, _VOCABULARY, (1, min(len(split_words(text)) + 2, _MAX_TOKENS)))


if __name__ == "__main__":
    PapersStack(Path(sys.argv[1])).turn(sys.argv[2], sys.argv[2])
