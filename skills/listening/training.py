"""Fits the judge to rated parts of replies. The features come from the models that are being served."""

import logging
import random
import zlib
from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from models.context import Context
from models.corpus.chats import ChatUtterance, leading_to
from models.corpus.reading import CORPUS
from models.files import read_json_lines, validated
from models.judge import Features, Judge
from models.served import Models
from skills.conversation import Conversation
from skills.lines import Lines
from skills.listening.openings import openings
from skills.listening.parts import Evidence, Part
from skills.listening.questions import questions
from skills.talk import Talk
from skills.turns import Line, Turn

log = logging.getLogger(__name__)

_REGULARISATION = 0.12


class _Said(BaseModel):
    text: str
    is_listener: bool = False
    ratings: dict[str, int] = {}  # Of parts that could answer it, by `digest`: 0 is wrong, 1 passable and 2 good.


class RatedTalk(BaseModel):
    turns: list[_Said]


def digest(text: str) -> str:
    """A part may quote a public chat, whose words are not kept here."""
    return f"{zlib.crc32(text.encode()):08x}"


def rated_talks(chats: Sequence[ChatUtterance]) -> Iterator[RatedTalk]:
    """A row holds a written talk, or the id of a chat utterance with its ratings."""
    places = {utterance.id: index for index, utterance in enumerate(chats)}
    for path in sorted((CORPUS / "ratings").glob("*.jsonl")):
        for number, record in read_json_lines(path):
            if "turns" in record:
                yield validated(RatedTalk, record, path, number)
            elif record["id"] in places:
                last = chats[places[record["id"]]]
                earlier = leading_to(chats, places[last.id])
                turns = [_Said(text=said.text, is_listener=said.speaker != last.speaker) for said in earlier]
                yield RatedTalk(turns=[*turns, _Said(text=last.text, ratings=record["ratings"])])


def parts_by_turn(talk: RatedTalk, models: Models, lines: Lines) -> Iterator[tuple[_Said, list[Part]]]:
    """Yields each of the speaker's turns with every part that the listener could answer it with."""
    conversation, context, turn = Conversation(), Context(), None
    speaker = conversation.add_person(None, "")
    for number, said in enumerate(talk.turns):
        if said.is_listener:
            conversation.add_line(Line(said.text, speaker, question_key=lines.question_in(said.text)), turn, 0)
            context = context.after_line(said.text)
            continue
        [analysis] = models.analyser.analyse([said.text], contexts=[context])
        turn = conversation.add_turn(Turn(speaker, analysis, id=str(number)))
        context = context.after_turn(said.text) if turn.is_talk else context
        evidence = Evidence(turn, Talk(lines, "", "", random.Random(0), datetime.min, conversation))
        yield said, openings(evidence) + questions(evidence)


def rated_parts(talk: RatedTalk, models: Models, lines: Lines) -> list[tuple[Features, int]]:
    """A rated part that these models and lines no longer offer is passed over."""
    return [
        (part.features, said.ratings[digest(part.text)])
        for said, parts in parts_by_turn(talk, models, lines)
        for part in parts
        if digest(part.text) in said.ratings
    ]


def fit_judge(examples: Sequence[tuple[Features, int]]) -> Judge:
    from sklearn.feature_extraction import DictVectorizer
    from sklearn.linear_model import LogisticRegression

    vectoriser = DictVectorizer()
    rows = vectoriser.fit_transform({name: float(value) for name, value in f.items() if value} for f, _ in examples)
    model = LogisticRegression(C=_REGULARISATION, fit_intercept=False, max_iter=2000)
    model.fit(rows, [rating for _, rating in examples])
    return Judge(weights=dict(zip(vectoriser.feature_names_, model.coef_.T.round(3).tolist(), strict=True)))


def train_judge(path: Path, models: Models, chats: Sequence[ChatUtterance]) -> None:
    lines = Lines()
    examples = models.in_chunks(
        rated_talks(chats), lambda talks: [e for t in talks for e in rated_parts(t, models, lines)]
    )
    path.write_text(fit_judge(found := list(examples)).model_dump_json(), encoding="utf-8")
    log.info("Saved a judge fitted to %d ratings in %s", len(found), path)
