"""Lines that get people talking to each other. The room decides when, and to whom."""

from dataclasses import dataclass, replace

from models.labels import NEGATIVE
from skills.talk import Line, Person, Talk, Turn


@dataclass(frozen=True)
class Invitation:
    """Whom to invite (None: anyone), and a word that their earlier story shares with this one."""

    person: Person | None = None
    shared_word: str | None = None


def with_invitation(line: Line, turn: Turn, invitation: Invitation, talk: Talk) -> Line:
    """The reflection, and then the talk handed on."""
    person = invitation.person
    if not person:
        key = "invite_anyone"
    elif invitation.shared_word:
        key = "invite_link"
    else:
        key = "invite_support" if turn.emotion in NEGATIVE else "invite"
    question = talk.wording(key, person, word=invitation.shared_word)
    reflection = line.text.removesuffix("？") + "。" if line.asks else line.text
    return replace(line, text=reflection + question, to=person or Person(), kind=f"{line.kind}+{key}")


def draw_in(person: Person, subject: str | None, talk: Talk) -> Line:
    """Joins the present subject. It never says that the person has been quiet."""
    return talk.fresh_line("draw_in" if subject else "call", person, {"word": subject})


def offer_topic(topic: str, talk: Talk) -> Line:
    return talk.fresh_line("offer_topic", Person(), {"topic": topic}, expression="happy")
