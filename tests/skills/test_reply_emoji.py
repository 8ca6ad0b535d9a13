"""Emoji in a reply, on the bundled model for replies."""

import pytest

from models.emoji.amounts import take_apart
from models.emoji.inserter import emoji_in, emoji_of_kind
from skills.emoji import EmojiCredit, as_written
from skills.turns import ANYONE, Line, Turn
from tests.rooms import by_known_words

REPLIES = [
    "とうとう負けるとは、強くなられたんですね。お孫さんは、おいくつですか？",
    "あてにしていたのに、がっかりしますよね。その方とは、長いお付き合いなんですか？",
    "毎朝続けているんですね。すごいことですね。いつも、どのあたりですか？",
]
FACES = emoji_of_kind("cheerful") | emoji_of_kind("gloomy") | emoji_of_kind("other_feelings")


@pytest.fixture(scope="module")
def talk(models):
    inserter = models.reply_inserter

    def shown(lines, ratio, turn=None):
        credit = EmojiCredit(ratio)
        for line in lines:
            request = credit.request(line, turn)
            text = as_written(inserter.insert([request])[0]) if request else line.text
            credit = credit.after(line, text)
            yield text

    return shown


@pytest.mark.parametrize("ratio", [0.04, 0.1])
def test_the_ratio_holds_though_a_question_gets_no_face(talk, ratio):
    faces = ("happy", "sad", "concerned", "surprised", "calm", "neutral")
    texts = list(talk([Line(text, expression=face) for face in faces for text in REPLIES], ratio))
    assert all(text.endswith("？") for text in texts)
    whole = take_apart("".join(texts))
    assert whole.count == pytest.approx(ratio * len(whole.plain), abs=1)


@pytest.mark.parametrize(
    ("expression", "kind"),
    [("happy", "cheerful"), ("sad", "sympathy"), ("concerned", "concern"), ("surprised", "surprise")],
)
def test_faces_follow_the_line_whatever_the_turn_seemed_to_feel(talk, expression, kind):
    lines = [Line(text, expression=expression) for text in REPLIES * 3]
    found = set(emoji_in("".join(talk(lines, 0.08, Turn(ANYONE, by_known_words("嬉しい")))))) & FACES
    assert found and found <= emoji_of_kind(kind) - emoji_of_kind("tearful")
