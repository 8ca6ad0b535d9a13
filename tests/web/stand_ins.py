"""Models with fixed answers, so that the pages and the room are tested without hanging on a model's output."""

from harness.models import stand_in
from models.analysis import Analysis
from models.labels import Act, Care, Emotion

# 𠮷 and the emoji are two UTF-16 units each, so a page that counted those would mark the wrong words.
JOY = "𠮷田さん😊、孫が遊びに来てくれたの。嬉しくて。"
CAUSE = "孫が遊びに来てくれた"
REASON = "孫が遊びに来てくれたから嬉しい。"
DANGER = "胸が苦しい、息ができない"
GRIEF = "先月、主人が亡くなりました。"
AGREEING = "へえ"


def analysis(text):
    scores = dict.fromkeys(Emotion, 0.01)
    if CAUSE in text:
        span = text.index(CAUSE), text.index(CAUSE) + len(CAUSE)
        return Analysis(text, Emotion.JOY, scores | {Emotion.JOY: 0.91}, Act.STORY, reason=REASON, cause=(span,))
    if text == GRIEF:
        return Analysis(text, Emotion.SADNESS, scores | {Emotion.SADNESS: 0.91}, Act.STORY, Care.GRIEF)
    act = Act.BACKCHANNEL if text == AGREEING else Act.STORY
    return Analysis(text, Emotion.NEUTRAL, scores, act, Care.EMERGENCY if text == DANGER else None)


MODELS = stand_in(analysis, lambda request: request.text)
