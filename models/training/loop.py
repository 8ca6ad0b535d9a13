"""The training loop that every model shares: schedule, progress, checkpoints and resuming."""

import hashlib
import logging
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

import torch
from tqdm import tqdm

log = logging.getLogger(__name__)

T = TypeVar("T")

CHECKPOINT = "checkpoint.pt"
CHECKPOINT_SECONDS = 30.0
_SHUFFLE_ROWS = 20_000
_WARM_UP = 0.06


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16() -> bool:
    """Where the hardware has it, it is 3 to 10 times faster than float32; elsewhere it is far slower."""
    return torch.cuda.is_bf16_supported() if torch.cuda.is_available() else torch.cpu._is_avx512_bf16_supported()


def fingerprint(*parts: object) -> str:
    """Names a run by its data and settings, so that only the same run resumes from a checkpoint."""
    return hashlib.sha256(repr(parts).encode(errors="replace")).hexdigest()


def batches_by_length(
    rows: Iterable[T], length: Callable[[T], int], size: int, rng: random.Random, pieces: int | None = None
) -> Iterator[list[T]]:
    """Shuffled batches of at most `size` rows and `pieces` pieces, with little padding, holding few rows at once."""
    stream = iter(rows)
    while chunk := list(islice(stream, _SHUFFLE_ROWS)):
        chunk.sort(key=lambda row: length(row) * rng.uniform(0.95, 1.05))
        batches: list[list[T]] = [[]]
        for row in chunk:
            if len(batches[-1]) >= size or (pieces and batches[-1] and (len(batches[-1]) + 1) * length(row) > pieces):
                batches.append([])
            batches[-1].append(row)
        rng.shuffle(batches)
        yield from batches


@dataclass(frozen=True)
class Run:
    """One training run: where it writes, what identifies it, and how many rows all its epochs hold."""

    folder: Path
    identity: str
    rows: int


@contextmanager
def _flushing_denormals() -> Iterator[None]:
    """They slow a CPU down badly. The switch changes all arithmetic in the process, so it is put back."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


@_flushing_denormals()
def fit(
    model: torch.nn.Module,
    groups: list[dict[str, Any]],
    batches: Iterable[Sequence[T]],
    loss_of: Callable[[Sequence[T]], torch.Tensor],
    run: Run,
) -> None:
    """AdamW with warm-up and linear decay. `batches` must come in the same order whenever the run is started."""
    optimiser = torch.optim.AdamW(groups, weight_decay=0.01, betas=(0.9, 0.98), fused=True)
    peaks = [group["lr"] for group in optimiser.param_groups]
    trained = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    run.folder.mkdir(parents=True, exist_ok=True)
    path = run.folder / CHECKPOINT
    resume_at = _restore(path, run.identity, model, optimiser)
    seen, saved_at, recent = 0, time.monotonic(), 0.0
    with tqdm(total=run.rows, initial=resume_at, unit="row", mininterval=2, smoothing=0.05) as progress:
        for batch in batches:
            seen += len(batch)
            if seen <= resume_at:
                continue
            share = min((seen - len(batch) / 2) / run.rows, 1.0)
            for group, peak in zip(optimiser.param_groups, peaks, strict=True):
                group["lr"] = peak * min(share / _WARM_UP, (1 - share) / (1 - _WARM_UP))
            with torch.autocast(device().type, torch.bfloat16, enabled=has_fast_bfloat16()):
                loss = loss_of(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(trained.values(), 1.0, foreach=True)
            optimiser.step()
            optimiser.zero_grad()
            recent = 0.98 * recent + 0.02 * loss.item() if recent else loss.item()
            progress.set_postfix(loss=f"{recent:.3f}", refresh=False)
            progress.update(len(batch))
            if time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                state = {"identity": run.identity, "seen": seen, "model": trained, "optimiser": optimiser.state_dict()}
                torch.save(state, path.with_suffix(".part"))
                path.with_suffix(".part").replace(path)
                saved_at = time.monotonic()


def finish(folder: Path) -> None:
    """Drops the checkpoint, once the model itself is saved."""
    (folder / CHECKPOINT).unlink(missing_ok=True)
    log.info("Saved the model in %s", folder)


def _restore(path: Path, identity: str, model: torch.nn.Module, optimiser: torch.optim.Optimizer) -> int:
    if not path.exists():
        return 0
    state = torch.load(path, map_location=device())
    if state["identity"] != identity:
        log.info("The checkpoint in %s is for other data or settings; starting again.", path.parent)
        return 0
    model.load_state_dict(state["model"], strict=False)
    optimiser.load_state_dict(state["optimiser"])
    log.info("Resuming after %d rows.", state["seen"])
    return int(state["seen"])
