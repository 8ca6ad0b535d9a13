"""Asks each skill in turn, and keeps the quiet tone after a loss."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name

from models.errors import KikiteError
from models.labels import DANGER, POSITIVE, Act
from skills.care import CareFirst
from skills.empathy import acknowledgement
from skills.talk import Line, Skill, Talk, Turn

log = logging.getLogger(__name__)

# Other turns, such as a greeting or いま何時？, need their own answer however often they come.
_BETTER_NOT_REPEATED = (Act.QUESTION, Act.THANKS, Act.APOLOGY, Act.PASS)


def load_skill(name: str) -> Skill:
    """An instance of the class at `module.Class`."""
    try:
        skill = resolve_name(name)()
    except Exception as error:
        raise KikiteError(f"The skill {name} could not be loaded: {error}") from error
    if not callable(getattr(skill, "respond", None)):
        raise KikiteError(f"The skill {name} has no method respond(turn, talk).")
    return skill


def respond(skills: Sequence[Skill], turn: Turn, talk: Talk) -> Line | None:
    """The first skill that has something to say, and has not just said it."""
    line = CareFirst().respond(turn, talk)
    if not line and talk.quiet_turns and turn.act is Act.STORY and turn.emotion in POSITIVE:
        line = talk.fresh_line("subdued", turn.speaker)
    if line:
        is_worn = turn.care not in DANGER and not talk.is_fresh(line.text)
        return replace(line, text=acknowledgement(turn, talk).text, kind="acknowledge") if is_worn else line
    worn = None
    for skill in skills:
        if line := _ask(skill, turn, talk):
            if turn.act not in _BETTER_NOT_REPEATED or talk.is_fresh(line.text):
                return line
            worn = line
    return worn


def _ask(skill: Skill, turn: Turn, talk: Talk) -> Line | None:
    """A skill that fails is passed over."""
    try:
        line = skill.respond(turn, talk)
        if line is not None and not (isinstance(line, Line) and line.text.strip()):
            raise TypeError("respond() must return None or a Line with some text")
    except Exception:
        log.exception("The skill %s failed.", type(skill).__name__)
        return None
    return line


def in_tone(line: Line, talk: Talk) -> Line:
    """While the quiet tone lasts there is no smile and no emoji."""
    if not talk.quiet_turns:
        return line
    is_bright = line.expression in ("happy", "surprised", "neutral")
    return replace(line, allows_emoji=False, expression="calm" if is_bright else line.expression)
