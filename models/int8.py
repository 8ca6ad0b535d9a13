"""Loads converted models into CTranslate2."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np

_LARGEST_BUFFER_BYTES = 8 << 20


@cache
def _tune_process() -> None:
    """Each of these takes about a tenth off the encoder's time."""
    # CTranslate2 uses its AVX-512 kernels only when told to, and fails if the processor lacks them.
    if {"X86_V4", "AVX512_SKX"} & set(np.show_config(mode="dicts")["SIMD Extensions"].get("found", ())):
        os.environ.setdefault("CT2_FORCE_CPU_ISA", "AVX512")
    # Once glibc has freed a block this large, it keeps smaller ones for reuse instead of faulting in new pages.
    np.empty(_LARGEST_BUFFER_BYTES, np.uint8)


def _load(kind: Any, folder: Path, workers: int) -> Any:
    """One thread for each of `workers` callers: more threads a call are slower on a busy machine."""
    _tune_process()
    return kind(str(folder), compute_type="int8", intra_threads=1, inter_threads=workers)


def load_encoder(folder: Path, workers: int) -> ctranslate2.Encoder:
    return _load(ctranslate2.Encoder, folder, workers)


def load_translator(folder: Path, workers: int) -> ctranslate2.Translator:
    return _load(ctranslate2.Translator, folder, workers)
