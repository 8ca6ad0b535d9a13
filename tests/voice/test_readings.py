"""What the synthesiser makes of the robot's lines."""

import pyopenjtalk
import pytest
import regex

from agent.settings import Settings
from skills.lines import Lines
from skills.speech import for_speech


def reading(text):
    return pyopenjtalk.g2p(for_speech(text, Lines(), {}), kana=True)


@pytest.mark.parametrize(
    ("text", "kana"),
    [
        ("119番に電話してください", "ヒャクジューキューバンニ"),
        (Settings().care.helpline, "ゼロイチニーゼロ、ニーナナキュー、サンサンハチ"),
        ("それは辛かったですね", "ツラカッタ"),
        ("カレーが辛かったんですね", "カラカッタ"),
        ("他の方は", "ホカノカタワ"),
        ("どうぞお話しください", "オハナシクダサイ"),
        ("お話ししましょう", "オハナシシマショー"),
        ("今日はどんな一日でしたか", "イチニチ"),
        ("4月1日の4時です", "シガツツイタチノヨジ"),
        ("甥御さん", "オイゴサン"),
        ("姪御さん", "ゴサン"),
        ("お義母さんは", "オカーサンワ"),
        ("気色悪かったんですね", "キショクワルカッタ"),
        ("何があったんですか", "ナニガ"),
        ("いちばんの楽しみは何ですか", "ナンデスカ"),
        ("ロボットの私には縁がないので", "エンガ"),
    ],
)
def test_a_word_that_synthesisers_misread_is_read_rightly(text, kana):
    assert kana in reading(text)


@pytest.mark.parametrize("politeness", ["polite", "casual"])
def test_the_synthesiser_has_a_reading_for_every_word_of_every_line(politeness):
    templates = [template for variants in Lines(politeness).templates.values() for template in variants]
    readings = [reading(regex.sub(r"\{\w+\}", "犬", template)) for template in templates]
    assert [kana for kana in readings if regex.search(r"[\p{Script=Han}\p{Script=Hiragana}\d]", kana)] == []
