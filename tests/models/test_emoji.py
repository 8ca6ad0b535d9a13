from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.emoji.amounts import as_example, counts_for_level, is_reachable, level_of, take_apart
from models.emoji.budget import place
from models.emoji.inserter import Inserter, Mood, Request, emoji_in, emoji_of_kind
from models.encoder.runtime import Encoder
from models.errors import KikiteError
from models.evaluation.emoji import measure_emoji
from models.store import BUNDLED_ENCODER

AWKWARD = [
    "👨‍👩‍👧",
    "🇯🇵",
    "🇯",
    "3️⃣",
    "\u200d",
    "🏽",
    "\ufe0f",
    "\ud800",
    "\0",
    "\r\n",
    " ",
    "ケーキ",
    "ｶﾞ",
    "か\u3099",
    "😊",
]
any_text = st.lists(st.characters(exclude_categories=()) | st.sampled_from(AWKWARD), max_size=40).map("".join)


@pytest.fixture(scope="module")
def encoder(models):
    return Encoder(BUNDLED_ENCODER, "emoji")


def is_subsequence(short, long):
    rest = iter(long)
    return all(char in rest for char in short)


def test_sequences_count_once():
    assert take_apart("家族👨‍👩‍👧と🇯🇵へ").runs == {2: ("👨‍👩‍👧",), 3: ("🇯🇵",)}


def test_training_posts_lose_skin_tones_and_long_runs():
    assert as_example("よし👍🏽" + "😭" * 7).runs == {2: ("👍", "😭", "😭", "😭", "😭")}


@pytest.mark.parametrize(("count", "length", "level"), [(1, 34, 1), (1, 33, 2), (3, 100, 2), (1, 16, 2), (13, 200, 3)])
def test_level_borders(count, length, level):
    assert level_of(count, length) == level


def test_a_level_is_out_of_reach_only_for_short_texts():
    assert [min(n for n in range(1, 99) if is_reachable(level, n)) for level in (1, 2, 3)] == [34, 16, 1]
    for level, length in product((1, 2, 3), range(34, 400)):
        assert {level_of(count, length) for count in counts_for_level(level, length)} == {level}


@given(st.integers(0, 99), st.integers(0, 8), st.integers(1, 3))
def test_placement_is_the_best_within_the_budget(seed, low, width):
    scores = np.random.default_rng(seed).normal(size=(3, 6))
    totals = range(low, low + width)
    best = max((c for c in product(range(6), repeat=3) if sum(c) in totals), key=lambda c: scores[range(3), c].sum())
    assert tuple(place(scores, totals)) == best


@given(text=any_text, level=st.integers(1, 3))
def test_any_text_is_preserved_and_meets_its_level(models, text, level):
    [output] = models.add_emoji([text], level=level)
    before, after = take_apart(text), take_apart(output)
    assert after.plain == before.plain
    assert is_subsequence(text, output)
    assert is_subsequence(emoji_in(text), emoji_in(output))
    if before.plain.strip() and is_reachable(level, len(before.plain)) and before.level <= level:
        assert after.count
        assert after.level == level


@pytest.mark.parametrize(
    "whole",
    ["https://example.com/a?b=1", "3,000円", "３６．８度", "嬉しかった", "don't", "👨‍👩‍👧", "3️⃣", "ショートケーキ"],
)
def test_nothing_goes_inside_a_word_number_link_or_sequence(models, whole):
    [output] = models.add_emoji([f"今日は {whole} です"], ratio=1)
    assert whole in output


def test_a_ratio_is_met_on_a_long_text_and_counts_what_is_there(models):
    text = "今日は🍰を焼いて、公園で友達と食べました。" * 90
    [output] = models.add_emoji([text], ratio=0.1)
    assert take_apart(output).count == round(0.1 * len(take_apart(text).plain))


def test_bad_news_gets_no_cheerful_emoji(models):
    texts = ["楽しみにしていた誕生日パーティーが中止になって悲しい", "大好きだった祖母が昨日亡くなりました"]
    found = emoji_in("".join(models.add_emoji(texts, ratio=0.2)))
    assert found
    assert not set(found) & emoji_of_kind("cheerful")


def test_things_get_their_own_emoji(models):
    [output] = models.add_emoji(["おやつにケーキを食べました"], ratio=0.25)
    assert {"🍰", "🎂"} & set(emoji_in(output))


def test_the_allow_list_never_outranks_the_mood(encoder):
    inserter, request = Inserter(encoder, ["😊"]), Request.of_count("そうなんですね", 1)
    assert inserter.insert([request, replace(request, mood=Mood.SYMPATHY)]) == ["そうなんですね😊", "そうなんですね"]
    with pytest.raises(KikiteError, match="none of the allowed"):
        Inserter(encoder, ["🇦🇶"])


def test_measures():
    posts = [as_example("雨☔だ😢"), as_example("晴れ☀️")]
    found = measure_emoji(posts, ["雨だ😢", "晴れ😊"])
    assert (found["position F"], found["exact F"]) == (pytest.approx(4 / 5), pytest.approx(2 / 5))
    assert measure_emoji(posts, ["雪だ😢", "晴れ☀"])["text preservation"] == 0.5


@pytest.mark.parametrize(
    "reply", ["それから、どうなりましたか？", "そう言っていただけて何よりです。", "信頼しているんですね。"]
)
def test_a_glad_reply_gets_different_emoji_and_no_puzzled_face(models, reply):
    request = replace(Request.of_count(reply, 3), mood=Mood.GLAD, is_reply=True)
    found = emoji_in(models.reply_inserter.insert([request])[0])
    assert len(set(found)) == 3
    assert not set(found) & (emoji_of_kind("other_feelings") | emoji_of_kind("gloomy"))
