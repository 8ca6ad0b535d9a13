"""A labelled utterance: one line of the corpus, or of a user's file."""

import zlib
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from models.context import Context
from models.labels import JAPANESE_NAMES, Act, Care, Detail, Emotion, FactKind, FocusType, Relation, Span

_EMOTION_NAMES = {name: emotion for emotion, name in JAPANESE_NAMES.items()} | {
    "期待": Emotion.ANTICIPATION,  # WRIME's word for it.
    "恐怖": Emotion.FEAR,
    "なし": Emotion.NEUTRAL,
}


def _label(value: Any) -> Any:
    """`Joy `, `喜び` and `joy` are one label; an empty cell is none."""
    if not isinstance(value, str):
        return value
    name = value.strip().lower()
    return _EMOTION_NAMES.get(name, name or None)


EmotionName = Annotated[Emotion | None, BeforeValidator(_label)]


class Row(BaseModel):
    """Only `text` is required. A row teaches the heads for which it has a label.

    `act` vouches for `care` and `private` too, and `questions` for `focus`, `told` and `facts`.
    """

    text: str = Field(pattern=r"\S", max_length=2000)
    emotion: EmotionName = None
    act: Annotated[Act | None, BeforeValidator(_label)] = None
    care: Annotated[Care | None, BeforeValidator(_label)] = None
    private: bool = False
    cause: list[Span] = []
    main_cause: int | None = None  # Which span is the paper's "main event".
    summaries: list[str] = []
    keywords: list[str] = []
    readers: dict[Emotion, float] = {}  # WRIME's intensities, 0 to 3.
    topic: str | None = None
    context: Context = Context()
    relation: Relation | None = None
    intent: str | None = None
    situations: list[str] | None = None  # The best first, as in `questions`.
    questions: list[str] | None = None
    focus: tuple[FocusType, int, int] | None = None
    told: list[Detail] = []
    facts: list[tuple[FactKind, int, int]] = []

    @model_validator(mode="after")
    def _spans_are_in_text(self) -> Self:
        if not all(0 <= start < end <= len(self.text) for start, end in self.cause):
            raise ValueError("a cause span is empty or lies outside the text")
        if not all(0 <= start < end <= len(self.text) for _, start, end in filter(None, [self.focus, *self.facts])):
            raise ValueError("the focus or a fact is empty or lies outside the text")
        if self.main_cause is not None and not 0 <= self.main_cause < len(self.cause):
            raise ValueError("main_cause is not the index of a cause span")
        return self

    @property
    def is_held_out(self) -> bool:
        """One topic in 16 is kept from training, so that no held-out row has a near relative there."""
        return zlib.crc32((self.topic or self.text).encode(errors="replace")) % 16 == 0

    @property
    def main_span(self) -> Span | None:
        return self.cause[self.main_cause or 0] if self.cause else None
