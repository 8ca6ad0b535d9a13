"""The two public chat corpora. We keep labels for their utterances by id, and never their text."""

import json
import tarfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from models.context import Context
from models.corpus.reading import CORPUS
from models.corpus.rows import Row
from models.errors import KikiteError
from models.files import read_json_lines, validated

_CONTEXT_UTTERANCES = 4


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


def leading_to(utterances: Sequence[ChatUtterance], index: int) -> list[ChatUtterance]:
    """The few utterances before `utterances[index]` in its dialogue."""
    before = utterances[max(0, index - _CONTEXT_UTTERANCES) : index]
    return [earlier for earlier in before if earlier.dialogue == utterances[index].dialogue]


def context_of(utterances: Sequence[ChatUtterance], index: int) -> Context:
    context = Context()
    for earlier in leading_to(utterances, index):
        is_own = earlier.speaker == utterances[index].speaker
        context = context.after_turn(earlier.text) if is_own else context.after_line(earlier.text)
    return context


def labelled_chats(utterances: Sequence[ChatUtterance]) -> list[Row]:
    places = {utterance.id: index for index, utterance in enumerate(utterances)}
    rows = []
    for path in sorted((CORPUS / "chats").glob("*.jsonl")):
        for number, record in read_json_lines(path):
            if (index := places.get(record["id"])) is not None:
                said = utterances[index]
                context = context_of(utterances, index) if "relation" in record else Context()  # As it was labelled.
                record |= {"text": said.text, "topic": said.dialogue, "context": context}
                rows.append(validated(Row, record, path, number))
    return rows
