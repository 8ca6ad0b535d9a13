"""Lines that get people talking to each other. The room decides when, and to whom."""

from dataclasses import dataclass, replace

from models.japanese.focus import key_words
from models.japanese.words import split_words
from models.labels import NEGATIVE, FactKind, FocusType
from skills.facts import SUBJECT
from skills.listening.parts import focus_of
from skills.talk import Talk
from skills.turns import ANYONE, Line, Person, Purpose, Turn

LINKING = (SUBJECT, FactKind.LIKE, FactKind.HOBBY, FactKind.HOME)  # The kinds of fact that link two people.
_SURE_FOCUS = 0.6


@dataclass(frozen=True)
class Invitation:
    """Whom to invite (None: anyone), and a word that their earlier story shares with this one."""

    person: Person | None = None
    shared_word: str | None = None


def with_invitation(line: Line, turn: Turn, invitation: Invitation, talk: Talk) -> Line:
    """The reply, and then the talk handed on. A line with a question of its own stays as it is."""
    if line.asks:
        return line
    key, word = _frame(turn, invitation, talk)
    text = line.text + talk.wording(key, invitation.person, word=word)
    return replace(line, text=text, to=invitation.person or ANYONE, question_key=key, purpose=Purpose.INVITE)


def _frame(turn: Turn, invitation: Invitation, talk: Talk) -> tuple[str, str | None]:
    """The most particular invitation that surely holds, and its word. A trouble is no cue for others' pleasures."""
    person, shared, is_trouble = invitation.person, invitation.shared_word, turn.analysis.share(NEGATIVE) > 0.5
    if not person:
        return "invite_anyone", None
    if shared:
        kinds = (fact.kind for fact in talk.conversation.known(person) if fact.value == shared and not is_trouble)
        return next((f"invite_link_{kind}" for kind in kinds if kind in LINKING), "invite_link"), shared
    if is_trouble or turn.emotion in NEGATIVE:
        return "invite_support", None
    return _about_focus(turn, talk) or ("invite", None)


def _about_focus(turn: Turn, talk: Talk) -> tuple[str, str] | None:
    if not ((focus := turn.reading.focus) and (word := focus_of(turn, talk))):
        return None
    kind = max(focus.types, key=focus.types.__getitem__)
    # Nobody else has memories of the speaker's ご実家 or 兄の畑, so only a person may be more than one plain noun.
    is_plain = key_words(split_words(word)) == [word] and word not in talk.lines.people.values()
    is_sure = min(focus.probability, focus.types[kind]) >= _SURE_FOCUS and kind is not FocusType.TOPIC
    return (f"invite_about_{kind}", word) if is_sure and (is_plain or kind is FocusType.PERSON) else None


def draw_in(person: Person, subject: str | None, talk: Talk) -> Line:
    """Joins the present subject. It never says that the person has been quiet."""
    return talk.fresh_line("draw_in" if subject else "call", person, {"word": subject})


def offer_topic(topic: str, talk: Talk) -> Line:
    return talk.fresh_line("offer_topic", ANYONE, {"topic": topic}, expression="happy")


def round_line(purpose: Purpose, teller: Person, topic: str | None, talk: Talk) -> Line:
    """Opens a phase of the rounds. Only the telling is addressed to the teller."""
    line = talk.fresh_line(str(purpose), teller, {"topic": topic})
    return line if purpose is Purpose.ROUND_TELLING else replace(line, to=ANYONE)
