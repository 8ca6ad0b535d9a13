"""Lines that get people talking to each other. The room decides when, and to whom."""

from dataclasses import dataclass, replace

from models.labels import NEGATIVE
from skills.reason import REASON_KEYS
from skills.talk import Talk
from skills.turns import ANYONE, Line, Person, Purpose, Turn


@dataclass(frozen=True)
class Invitation:
    """Whom to invite (None: anyone), and a word that their earlier story shares with this one."""

    person: Person | None = None
    shared_word: str | None = None


def with_invitation(line: Line, turn: Turn, invitation: Invitation, talk: Talk) -> Line:
    """The reflection, and then the talk handed on. A line with a real question of its own stays as it is."""
    if line.asks and line.key not in REASON_KEYS:
        return line
    person = invitation.person
    if not person:
        key = "invite_anyone"
    elif invitation.shared_word:
        key = "invite_link"
    else:
        key = "invite_support" if turn.emotion in NEGATIVE else "invite"
    question = talk.wording(key, person, word=invitation.shared_word)
    reflection = line.text.removesuffix("？") + "。" if line.asks else line.text
    return replace(line, text=reflection + question, to=person or ANYONE, question_key=key, purpose=Purpose.INVITE)


def draw_in(person: Person, subject: str | None, talk: Talk) -> Line:
    """Joins the present subject. It never says that the person has been quiet."""
    return talk.fresh_line("draw_in" if subject else "call", person, {"word": subject})


def offer_topic(topic: str | None, person: Person, talk: Talk) -> Line:
    return talk.fresh_line("offer_topic", person, {"topic": topic}, expression="happy")


def round_line(purpose: Purpose, teller: Person, topic: str | None, talk: Talk) -> Line:
    """Opens a phase of the rounds. Only the telling is addressed to the teller."""
    line = talk.fresh_line(str(purpose), teller, {"topic": topic})
    return line if purpose is Purpose.ROUND_TELLING else replace(line, to=ANYONE)
