"""Offers one person something to talk about: when asked, after dull answers or a complaint, and in a silence."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, takewhile

from models.corpus.labels import intent_acts
from models.labels import ANSWERS, Act, Relation
from skills.conversation import Conversation
from skills.memory import bring_up, spoken
from skills.talk import Talk
from skills.turns import Line, Person, Purpose, Said, Turn

_DULL_TURNS = 3
_MAX_OFFERS = 2
_OFFERS_BETWEEN_RELATED = 3
_WANTS_PEACE = (Act.FAREWELL, Act.STOP, Act.PASS, "too_many_questions", "need", "before_meal")
_WANTS_TALK = (Act.GREETING, Act.RESUME)


class Topics:
    """A group's topics are the room's, since the console and the stage show them."""

    def respond(self, turn: Turn, talk: Talk) -> Line | None:
        person = turn.speaker
        if turn.in_group:
            return None
        if turn.asks_for_topic:
            return offer(person, talk, str(turn.intent))
        if not may_offer(person, talk.conversation):
            return None
        if turn.intent == "complains":
            line = offer(person, talk, "topic_after_complaint")
            return line and replace(line, expression="concerned", gesture="bow", allows_emoji=False)
        recent = takewhile(lambda said: not _is_offer(said), talk.conversation.said())
        answered = [turn, *(talk.conversation.turn(said.turn) for said in islice(recent, _DULL_TURNS - 1))]
        dull = sum(told is not None and _is_dull(told) for told in answered)
        return offer(person, talk, "topic_after_dull") if dull == _DULL_TURNS else None


def may_offer(person: Person, conversation: Conversation) -> bool:
    """Whether a subject that they did not ask for may be welcome."""
    is_troubled = any(turn.care or turn.is_confidential or turn.is_worrying for turn in conversation.episode(person))
    if conversation.quiet_turns or is_troubled or _wants_peace(person, conversation):
        return False
    flagging = takewhile(lambda item: not _shows_interest(person, item), reversed(conversation.items))
    return sum(map(_is_offer, flagging)) < _MAX_OFFERS


def offer(person: Person, talk: Talk, lead_in: str) -> Line | None:
    """Something that they told of, else the first question of a subject. `lead_in` is an entry of the lines file."""
    line = bring_up(person, talk)
    if not line or (talk.last and line.about in talk.last.line.text):  # They may have had enough of just that.
        line = next(_subjects(person, talk), None)
    return line and replace(line, text=talk.wording(lead_in, person) + line.text, purpose=Purpose.OFFER_TOPIC)


def _subjects(person: Person, talk: Talk) -> Iterator[Line]:
    """Those not yet offered: first by what is known of the person, then the month's. The rest follow, oldest first."""
    known = {fact.kind: fact for fact in talk.conversation.known(person)}
    offered, month = talk.conversation.offered, talk.now.month
    subjects = {f"{key}.0": it for key, it in talk.lines.subjects.items() if not it.months or month in it.months}

    # One more question on their home town would be no change of subject.
    worn = {subjects[key].for_fact for key in offered[-_OFFERS_BETWEEN_RELATED:] if key in subjects} - {None}

    def rank(key: str) -> tuple[int, bool, bool, bool]:
        fact, months = subjects[key].for_fact, subjects[key].months
        return offered.index(key) if key in offered else -1, fact in worn, fact not in known, not months

    for key in sorted(talk.rng.sample(list(subjects), len(subjects)), key=rank):
        fact, templates = known.get(subjects[key].for_fact or ""), talk.lines.variants(subjects[key].questions[0])
        general = talk.filled(templates, person)
        own = [text for text in talk.filled(templates, person, fact=fact and spoken(fact, talk)) if text not in general]
        if texts := own or general:
            yield Line(talk.rng.choice(texts), person, key="subject", question_key=key)


def _is_offer(item: Turn | Said) -> bool:
    return isinstance(item, Said) and item.line.purpose is Purpose.OFFER_TOPIC


def _is_dull(turn: Turn) -> bool:
    """A nod, "I don't know" or a bare answer. In a subject's chain, one word is all that was asked for."""
    relation = turn.reading.relation
    if turn.intent or turn.tells_something:
        return False
    if relation not in ANSWERS:
        return turn.act is Act.BACKCHANNEL
    is_in_chain = bool(turn.question and "." in (turn.question.question_key or ""))
    return relation is Relation.DUNNO or not is_in_chain


def _shows_interest(person: Person, item: Turn | Said) -> bool:
    if isinstance(item, Said) or item.speaker != person:
        return False
    return not (_is_dull(item) or item.act is Act.NOISE or item.intent == "complains")


def _wants_peace(person: Person, conversation: Conversation) -> bool:
    """A goodbye or the like holds until they tell something or ask to talk. A ありがとう after it changes nothing."""
    for turn in conversation.turns(person):
        meant = {turn.act, turn.intent, intent_acts().get(turn.intent or "")}
        if not meant.isdisjoint(_WANTS_PEACE):
            return True
        if turn.tells_something or turn.asks_for_topic or not meant.isdisjoint(_WANTS_TALK):
            break
    return False
