"""Danger, loss and secrets: fixed, calm lines that repeat nothing. They come before all skills, and always do."""

from dataclasses import replace

from models.labels import DANGER, Act, Care
from skills.talk import Talk
from skills.turns import ANYONE, Line, Turn

_GRIEF_KEYS = ("grief", "grief_illness", "grief_death")
# Within a confidential episode these still get their own answer, from skills that are not shown the words.
_LEFT_TO_SKILLS = (Act.RESUME, Act.REPEAT, Act.WHY, Act.CORRECTION, Act.ASK_TIME, Act.THANKS, Act.PASS, Act.FAREWELL)


def danger_line(turn: Turn, talk: Talk) -> Line:
    """Only an emergency is for all to hear: they may have to help."""
    values: dict[str, object] = {"helpline": talk.helpline}
    line = talk.fresh_line(str(turn.care), turn.speaker, values, expression="concerned", allows_emoji=False)
    return line if turn.care is Care.EMERGENCY else replace(line, for_others=_calm("danger_in_group", talk))


def care_line(turn: Turn, talk: Talk) -> Line | None:
    """For a loss or a confidence."""
    if turn.care is Care.GRIEF:
        key = _grief_key(turn, talk)
    elif not turn.is_confidential or turn.act is Act.STOP:
        return None
    elif turn.act is Act.ASK_MEDICAL:
        # 薬はもう集めてあるの, after a wish to die, is no question for a pharmacist.
        is_grave = any(told.care in DANGER for told in talk.conversation.episode(turn.speaker))
        key = "private" if is_grave else "ask_medical"
    elif turn.analysis.private:
        key = "secret" if talk.lines.mentions("secret", turn.normal) else "private"
    elif turn.act in _LEFT_TO_SKILLS:
        return None
    else:
        key = "private"
    line = talk.fresh_line(key, turn.speaker, expression="calm", allows_emoji=False)
    return replace(line, for_others=_calm("private", talk)) if turn.is_confidential and key != "private" else line


def _calm(key: str, talk: Talk) -> Line:
    return talk.fresh_line(key, ANYONE, {"helpline": talk.helpline}, expression="calm", allows_emoji=False)


def _grief_key(turn: Turn, talk: Talk) -> str:
    """Condolences only for a plain death, and only once: offered to the living they would be cruel."""
    lines = talk.lines
    if any(exchange.line.key in _GRIEF_KEYS for exchange in talk.history[-3:]):
        return "grief"
    if lines.mentions("illness", turn.normal) and not lines.mentions("death", turn.normal):
        return "grief_illness"
    is_plain_death = lines.mentions("death", turn.normal) and not lines.mentions("not_yet", turn.normal)
    return "grief_death" if is_plain_death else "grief"
