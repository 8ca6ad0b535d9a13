"""Labelled rows as training examples for the understanding heads."""

import random
from collections.abc import Iterator, Sequence

from models.context import Context
from models.corpus.labels import intent_acts
from models.corpus.rows import Row
from models.encoder.pieces import Splitter
from models.labels import Act, Emotion, Relation, Span
from models.training.variation import Mark, Marked, rearranged, respelt
from models.understanding.heads import FACT_CLASSES, NONE, Classes
from models.understanding.hints import hinted_pieces
from models.understanding.network import UnderstandingTarget

_MAX_CHARACTERS = 250
_IDLE_SHARE = 0.12
_STRANGE_CONTEXT_SHARE = 0.2
_SELF_CONTAINED_CHARACTERS = 12
_RANK_SHARES = (1.0, 0.7, 0.55)


def understanding_examples(
    rows: Sequence[Row], splitter: Splitter, classes: Classes, rng: random.Random | None = None
) -> Iterator[tuple[list[int], UnderstandingTarget]]:
    """With `rng`, the rows are varied, and some that stand alone are put after another talk as a change of subject."""
    plain = (row for row in rows if row.act is Act.STORY and row.emotion is Emotion.NEUTRAL and not row.context)
    idle = [
        part.text for row in plain if not (row.care or row.private or row.intent) for part in _marked(row).sentences()
    ]
    contexts = [row.context for row in rows if row.context and row.relation]
    numbers = {name: {label: i for i, label in enumerate(labels)} for name, labels in classes.items()}
    for row in rows:
        marked, context, labels = _marked(row), row.context, _labels(row)
        if rng:
            if row.act is Act.STORY and not (context or row.intent or row.facts):
                wants_idle = idle and rng.random() < _IDLE_SHARE * (2 if row.care else 1)
                marked = rearranged(marked, rng.choices(idle, k=rng.choice([1, 1, 2])) if wants_idle else [], rng)
            if contexts and not context and rng.random() < _STRANGE_CONTEXT_SHARE:
                context = _strange_context(row, rng.choice(contexts))
                labels.pop("relation", None)
                if context and (row.summaries or row.relation) and row.act is Act.STORY:
                    labels["relation"] = {Relation.NEW: 1}
            marked = respelt(marked, rng)
        pieces, _ = hinted_pieces(splitter, marked.text[:_MAX_CHARACTERS], context)
        taught = {name: {numbers[name][label]: n for label, n in shares.items()} for name, shares in labels.items()}
        yield pieces.ids, _target(row, pieces.first, pieces.spans, marked.marks, taught)


def _strange_context(row: Row, context: Context) -> Context:
    """A very short statement would mean something else after a question, or after a confidence."""
    return context if row.act is not Act.STORY or len(row.text) >= _SELF_CONTAINED_CHARACTERS else Context()


def _marked(row: Row) -> Marked:
    marks = [Mark("cause", *span) for span in row.cause] + [Mark(*fact) for fact in row.facts]
    return Marked(row.text, marks + ([Mark("focus", *row.focus[1:])] if row.focus else [])).normalised()


def _ranked(labels: Sequence[str]) -> dict[str, float]:
    shares = dict(zip(dict.fromkeys(labels or [NONE]), _RANK_SHARES, strict=False))
    return {label: share / sum(shares.values()) for label, share in shares.items()}


def _intents(row: Row) -> list[str]:
    """A row with only an act has any intent of that act."""
    if row.intent or row.questions is not None or row.act in (Act.STORY, Act.BACKCHANNEL):
        return [row.intent or NONE]
    acts = (Act.QUESTION, Act.ASK_ROBOT) if row.act in (Act.QUESTION, Act.ASK_ROBOT) else (row.act,)
    return [intent for intent, act in intent_acts().items() if act in acts] + [NONE] * (row.act is Act.COMMENT)


def _labels(row: Row) -> dict[str, dict[str, float]]:
    single = {"emotion": row.emotion, "relation": row.relation, "focus_type": row.focus and row.focus[0]}
    labels: dict[str, dict[str, float]] = {name: {label: 1} for name, label in single.items() if label}
    if row.act:
        labels |= {"care": {row.care or NONE: 1}, "private": {"private" if row.private else NONE: 1}}
    if row.act and row.act not in (Act.FOREIGN, Act.NOISE):
        labels |= {"act": {row.act: 1}, "intent": dict.fromkeys(_intents(row), 1)}
    if row.situations is not None:
        labels["situation"] = _ranked(row.situations)
    if row.questions is not None:
        labels |= {"question": _ranked(row.questions), "told": dict.fromkeys(row.told, 1)}
    return labels


def _target(
    row: Row, first: int, pieces: Sequence[Span], marks: Sequence[Mark], classes: dict[str, dict[int, float]]
) -> UnderstandingTarget:
    cause, focus = [(False, False, False)] * (len(pieces) + 1), (len(pieces), len(pieces))
    facts = [0] * (len(pieces) + 1)
    for kind, low, high in marks:
        inside = [i for i, (start, end) in enumerate(pieces) if start < high and low < end]
        for i in inside:
            if kind == "cause":
                cause[i] = (True, i == inside[0], i == inside[-1])
            elif kind == "focus":
                focus = (inside[0], inside[-1])
            else:
                facts[i] = FACT_CLASSES.index(kind)
    if row.questions is not None:
        # The written stories mark a cause only under a feeling; a talk's plain turns have their point marked too.
        is_marked = row.cause or row.relation or row.emotion is not Emotion.NEUTRAL
        return UnderstandingTarget(first, classes, cause if is_marked else None, focus, facts)
    # An empty list under a feeling says that no cause is told; a missing one says nothing.
    teaches_cause = "cause" in row.model_fields_set and (row.cause or row.emotion not in (None, Emotion.NEUTRAL))
    return UnderstandingTarget(first, classes, cause if teaches_cause else None)
