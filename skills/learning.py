"""What a turn adds to the facts about its speaker, and what it asks to have forgotten."""

from collections.abc import Iterator, Sequence

from models.japanese.focus import key_words
from models.japanese.text import normalise
from models.japanese.words import join, split_words, units
from models.labels import Act, FactKind, FocusType, Relation, Span
from models.understanding.reading import Fact as Mention
from skills.facts import ONE_AT_A_TIME, OTHERS_NAMES, SUBJECT, Fact, common_word, current
from skills.lines import Lines
from skills.turns import Forgets, Turn

FORGET_REST = "forget_rest"  # The key of the robot's offer to forget everything else too.

_NAMES = (FactKind.NAME, *OTHERS_NAMES)
_ASKED_BY = {f"tell_{kind}": kind for kind in FactKind} | {"pet_name": FactKind.PET}
_CREATURES = {FactKind.KIN: FocusType.PERSON, FactKind.PET: FocusType.ANIMAL}
_VALUE_CHARACTERS = 24


def facts_in(turn: Turn, before: Turn | None, known: Sequence[Fact], lines: Lines) -> Iterator[Fact]:
    """`before` is the speaker's last turn, and `known` what held until now. It is never given a confidential turn."""
    blank = Fact(turn.time, turn.id, SUBJECT, "", in_group=turn.in_group)
    if turn.act is Act.STORY and not turn.care:
        yield from (blank._replace(value=word) for word in key_words(turn.words))
    told = _told(turn)
    for kind, value, span in told:
        earlier = [fact for fact in known if fact.kind == kind]
        repeated = next((fact for fact in earlier if fact.value == value), blank)
        rivals = [fact for fact in earlier if all(fact.value not in other for _, other, _ in told)]
        of = (_owner_in_turn(turn, kind, span, lines) or repeated.of) if kind in OTHERS_NAMES else ""
        revised = _revised(turn, before, rivals, of) if turn.act is Act.CORRECTION or repeated is blank else None
        if kind in OTHERS_NAMES and not of:
            of = revised.of if revised else _owner_before(turn, before, kind)
        yield blank._replace(
            kind=kind, value=value, of=of, replaces=revised.value if revised else "", raised_at=repeated.raised_at
        )


def asked_kind(turn: Turn) -> FactKind | None:
    """The kind of fact that the robot had just asked for."""
    return _ASKED_BY.get(turn.question.question_key or "") if turn.question else None


def creature_in(turn: Turn, kind: FactKind) -> str:
    """The relative or animal that a turn is about, if it says: 孫, 犬."""
    marked = [mention.span for mention in turn.reading.facts if mention.kind is FactKind.OF]
    return _text(turn, marked[-1]) if marked else _creature_in_focus(turn, kind)


def _text(turn: Turn, span: Span) -> str:
    return normalise(turn.text[slice(*span)]).text


def _told(turn: Turn) -> list[tuple[FactKind, str, Span]]:
    """The model's facts, read in the light of the robot's question: to 犬のお名前は？, ハチです is no introduction."""
    if turn.act is Act.QUESTION:
        return []
    asked, mentions = asked_kind(turn), [told for told in turn.reading.facts if told.kind is not FactKind.OF]
    if asked and turn.reading.relation is Relation.VALUE:
        if asked in _NAMES and all(told.kind is not asked for told in mentions):
            mentions = [Mention(asked, told.span) if told.kind in _NAMES else told for told in mentions]
        if not mentions and (span := _bare_answer(turn)):
            mentions = [Mention(asked, span)]
    if turn.act is Act.CORRECTION:  # The wrong value comes first: 加藤じゃなくて佐藤です
        mentions = list({told.kind: told for told in mentions}.values())
    found = {(told.kind, _text(turn, told.span)): told.span for told in mentions}
    return [(kind, value, span) for (kind, value), span in found.items() if 0 < len(value) <= _VALUE_CHARACTERS]


def _bare_answer(turn: Turn) -> Span | None:
    if turn.reading.focus:
        return turn.reading.focus.span
    parts = [unit for unit in units(turn.words) if any(word.is_content for word in unit)]
    if len(parts) != 1 or not any(word.pos == "名詞" for word in parts[0]):
        return None
    return normalise(turn.text).to_original((parts[0][0].start, parts[0][-1].end))


def _revised(turn: Turn, before: Turn | None, rivals: Sequence[Fact], of: str) -> Fact | None:
    """The fact that this one plainly corrects: ポチは前の犬。今のはハチ"""
    if not rivals:
        return None
    last, quoted = rivals[-1], next((fact for fact in reversed(rivals) if fact.value in turn.normal), None)
    if turn.act is Act.CORRECTION:
        return quoted or (last if of in ("", last.of) else None)
    if quoted and quoted.kind in ONE_AT_A_TIME and of in ("", quoted.of):
        return quoted
    goes_on = before and before.id == last.turn and turn.reading.relation is not Relation.NEW
    return last if goes_on and last.kind in _NAMES and not of else None


def _owner_in_turn(turn: Turn, kind: FactKind, name: Span, lines: Lines) -> str:
    """Whose name it is, by the turn itself or by the question that it answers."""
    names = [told for told in turn.reading.facts if told.kind in OTHERS_NAMES]

    def gap(one: Span, other: Span) -> int:
        return max(one[0] - other[1], other[0] - one[1])

    # In 孫の颯太が、モモの散歩をする, 孫 goes with the nearest name, and so is not the pet's.
    marked = [
        told.span
        for told in turn.reading.facts
        if told.kind is FactKind.OF and (not names or min(names, key=lambda n: gap(n.span, told.span)).kind is kind)
    ]
    if marked:
        return _text(turn, min(marked, key=lambda span: gap(span, name) + 2 * (span > name)))
    if not turn.question or turn.reading.relation is Relation.NEW:
        return _creature_in_focus(turn, kind, name)
    if asked_kind(turn) is kind and turn.question.about:
        return turn.question.about
    words = map(join, units(split_words(normalise(turn.question.text).text)))
    is_pet = kind is FactKind.PET
    asked_about = (w for w in words if (common := common_word(w, lines)) and (common in ("dog", "cat")) == is_pet)
    return _creature_in_focus(turn, kind, name) or next(asked_about, "")


def _owner_before(turn: Turn, before: Turn | None, kind: FactKind) -> str:
    if not before or before.is_confidential or before.is_forgotten or turn.reading.relation is Relation.NEW:
        return ""
    is_about_other = any(told.kind in OTHERS_NAMES for told in before.reading.facts)
    return "" if is_about_other or (turn.in_group and not before.in_group) else creature_in(before, kind)


def _creature_in_focus(turn: Turn, kind: FactKind, *names: Span) -> str:
    focus = turn.reading.focus
    if not focus or max(focus.types, key=focus.types.__getitem__, default=None) is not _CREATURES[kind]:
        return ""
    spans = [*names, *(told.span for told in turn.reading.facts if told.kind in _NAMES)]
    return "" if any(start < focus.span[1] and focus.span[0] < end for start, end in spans) else _text(turn, focus.span)


def asks_to_forget(turn: Turn, lines: Lines) -> Forgets | None:
    is_offered = bool(turn.question and turn.question.question_key == FORGET_REST)
    if turn.intent == "forget_me":
        is_yes = is_offered and turn.reading.relation is not Relation.NO and not _kinds_named(turn, lines)
        return "all" if is_yes or lines.mentions("everything", turn.normal) else "some"
    return "all" if is_offered and turn.reading.relation is Relation.YES else None


def to_forget(turn: Turn, earlier: Sequence[Turn], facts: Sequence[Fact], lines: Lines) -> tuple[set[str], list[Fact]]:
    """The ids of the turns and the facts that go. `earlier` is the speaker's turns, latest first."""
    facts = [fact for fact in facts if fact.time <= turn.time]
    if turn.forgets == "all":
        return {told.id for told in earlier}, facts
    held = [fact for fact in facts if fact.kind != SUBJECT]
    gone = [fact for fact in held if fact.value in turn.normal or (fact.of and fact.of in turn.normal)]
    if gone := gone or [fact for fact in held if fact.kind in _kinds_named(turn, lines)]:
        turns = {fact.turn for fact in gone}
    elif story := _last_story(earlier):
        turns = {told.id for told in story}
        gone = [
            fact for fact in held if fact.turn in turns and (fact.kind != FactKind.NAME or fact.turn == story[0].id)
        ]
    else:
        turns, gone = set(), [fact for fact in held if fact.time == held[-1].time]
    # Its earlier mentions go with it, and so does what it had overruled, which would otherwise hold again.
    kinds, values = {fact.kind for fact in gone}, {fact.value for fact in gone}
    staying = {fact.value for fact in current(held, lines)} - values
    gone = [fact for fact in held if fact.kind in kinds and fact.value not in staying]
    return turns, gone + [f for f in facts if f.kind == SUBJECT and (f.turn in turns or f.value in values)]


def _kinds_named(turn: Turn, lines: Lines) -> list[FactKind]:
    """仕事の件は忘れて"""
    return [
        kind for kind in FactKind if f"about_{kind}" in lines.words and lines.mentions(f"about_{kind}", turn.normal)
    ]


def _last_story(latest_first: Sequence[Turn]) -> list[Turn]:
    """The turns of the last episode in which something was told, latest first."""
    story: list[Turn] = []
    for turn in latest_first:
        if story or ((turn.is_story or turn.act is Act.CORRECTION) and not turn.forgets):
            story.append(turn)
            if turn.opens_episode:
                break
    return story
