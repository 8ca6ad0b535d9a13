"""Danger, loss and secrets. This skill comes before all others and cannot be switched off."""

from models.labels import DANGER, Act, Care
from skills.talk import Line, Talk, Turn


class CareFirst:
    """Fixed, calm lines that repeat nothing of what was said."""

    def respond(self, turn: Turn, talk: Talk) -> Line | None:
        if turn.care in DANGER:
            # In a group the line must not tell the others what this person disclosed.
            key = "danger_in_group" if turn.in_group and turn.care is not Care.EMERGENCY else str(turn.care)
            values: dict[str, object] = {"helpline": talk.helpline}
            return talk.fresh_line(key, turn.speaker, values, expression="concerned", allows_emoji=False)
        if turn.care is Care.GRIEF:
            return talk.fresh_line(_grief_key(turn, talk), turn.speaker, expression="calm", allows_emoji=False)
        if turn.analysis.private and turn.act not in (Act.STOP, Act.ASK_MEDICAL):
            key = "secret" if talk.lines.mentions("secret", turn.normal) and not turn.in_group else "private"
            return talk.fresh_line(key, turn.speaker, expression="calm", allows_emoji=False)
        return None


def _grief_key(turn: Turn, talk: Talk) -> str:
    """Condolences only for a plain death, and only once: offered to the living they would be cruel."""
    lines = talk.lines
    if any(exchange.line.kind.startswith("grief") for exchange in list(talk.history)[-3:]):
        return "grief"
    if lines.mentions("illness", turn.normal) and not lines.mentions("death", turn.normal):
        return "grief_illness"
    is_plain_death = lines.mentions("death", turn.normal) and not lines.mentions("not_yet", turn.normal)
    return "grief_death" if is_plain_death else "grief"
