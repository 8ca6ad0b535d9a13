"""The two public chat corpora. We keep labels for their utterances by id, and never their text."""

import json
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from models.corpus.reading import CORPUS
from models.corpus.rows import Row
from models.errors import KikiteError
from models.files import read_json_lines, validated


@dataclass(frozen=True)
class ChatUtterance:
    id: str  # dialogue:utterance
    speaker: str
    text: str
    addressees: list[str]

    @property
    def dialogue(self) -> str:
        return self.id.partition(":")[0]

    @property
    def is_for_measuring(self) -> bool:
        return self.dialogue.endswith("5")


def _dialogue_files(folder: Path) -> Iterator[bytes]:
    yield from (path.read_bytes() for path in folder.rglob("*.json") if "dialogues" in path.relative_to(folder).parts)
    for archive in folder.glob("*.tar.xz"):
        with tarfile.open(archive) as tar:
            for member in tar:
                if "dialogues/" in member.name and member.name.endswith(".json") and (file := tar.extractfile(member)):
                    yield file.read()


def read_chats(folder: Path) -> list[ChatUtterance]:
    """Every utterance in order, from a folder that holds clones or `.tar.xz` archives of the corpora."""
    dialogues = {str(dialogue["dialogue_id"]): dialogue for dialogue in map(json.loads, _dialogue_files(folder))}
    if not dialogues:
        raise KikiteError(f"{folder} holds no clone or .tar.xz archive of the chat corpora named in the model card.")
    return [
        ChatUtterance(f"{name}:{u['utterance_id']}", u["interlocutor_id"], u["text"], u.get("mention_to", []))
        for name, dialogue in sorted(dialogues.items())
        for u in dialogue["utterances"]
    ]


def labelled_chats(utterances: list[ChatUtterance]) -> list[Row]:
    by_id = {utterance.id: utterance for utterance in utterances}
    return [
        validated(Row, record | {"text": utterance.text, "topic": utterance.dialogue}, path, number)
        for path in sorted((CORPUS / "chats").glob("*.jsonl"))
        for number, record in read_json_lines(path)
        if (utterance := by_id.get(record["id"]))
    ]
