"""Asks each skill in turn, and keeps the quiet tone after a loss."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from pkgutil import resolve_name

from models.errors import KikiteError
from models.labels import POSITIVE, Act
from skills.care import CareFirst
from skills.talk import Line, Skill, Talk, Turn

log = logging.getLogger(__name__)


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
    """The first skill that has something to say. One that fails is passed over."""
    if line := CareFirst().respond(turn, talk):
        return line
    if talk.quiet_turns and turn.act is Act.STORY and turn.emotion in POSITIVE:
        return talk.fresh_line("subdued", turn.speaker)
    for skill in skills:
        try:
            if line := skill.respond(turn, talk):
                if not isinstance(line, Line) or not line.text.strip():
                    raise TypeError("respond() must return None or a Line with some text")
                return line
        except Exception:
            log.exception("The skill %s failed.", type(skill).__name__)
    return None


def in_tone(line: Line, talk: Talk) -> Line:
    """While the quiet tone lasts there is no smile and no emoji."""
    if not talk.quiet_turns:
        return line
    is_bright = line.expression in ("happy", "surprised", "neutral")
    return replace(line, allows_emoji=False, expression="calm" if is_bright else line.expression)
