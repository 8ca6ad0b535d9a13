"""Pretrained models from the Hugging Face hub."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from models.errors import KikiteError

BASE = "FacebookAI/xlm-roberta-base"
# The bundled adapter fits these weights and no others.
BASE_REVISION = "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"
PIECES_FILE = "sentencepiece.bpe.model"


@contextmanager
def fetching(name: str) -> Iterator[None]:
    """Turns the many ways in which loading a model fails into one message."""
    try:
        yield
    except KikiteError:
        raise
    except Exception as error:
        cause = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise KikiteError(
            f"Could not get the model {name}: {cause}\n"
            "A hub model needs a connection to huggingface.co once. Check the name, the network and the free disk "
            "space, then run the command again."
        ) from error


def base_folder() -> Path:
    """The base encoder's files: 1.1 GB, downloaded on first use."""
    from huggingface_hub import hf_hub_download

    with fetching(BASE):
        files = [
            hf_hub_download(BASE, name, revision=BASE_REVISION)
            for name in ("config.json", PIECES_FILE, "model.safetensors")
        ]
    return Path(files[0]).parent
