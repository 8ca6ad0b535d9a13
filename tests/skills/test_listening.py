"""The listener's choice, on given labels and a stand-in judge."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.judge import Judge, Rating
from skills.lines import Lines
from skills.listening.training import fit_judge
from skills.talk import sentences
from tests.memory.talks import Chat
from tests.stand_ins import JUDGE

LINES = Lines()
GRANDCHILD = "孫と将棋を指すの | person=孫 question:age"
PRAISED = "先生に褒められたの | joy situation:praised"


@pytest.fixture
def curious(monkeypatch, judge):
    """A judge that would always ask, and best what the model proposes."""
    eager = {f"{kind}: bias": (-9, 0, 9) for kind in ("question", "named question")}
    weights = JUDGE.weights | eager | {"general question: bias": (-9, 0, 1), "told": (40, 0, 0)}
    monkeypatch.setattr("skills.listening.choice.bundled_judge", lambda: Judge(weights=weights))


def is_of(text, entry):
    return any(sentence in entry.polite for sentence in sentences(text))


ratings = st.tuples(*[st.floats(0.01, 1)] * 3).map(lambda shares: Rating(*(share / sum(shares) for share in shares)))


@given(ratings, ratings)
def test_two_parts_are_wrong_if_either_is_and_else_good_if_either_is(one, other):
    both = one.beside(other)
    assert both == pytest.approx(other.beside(one)) and sum(both) == pytest.approx(1)
    assert both.good == pytest.approx(one.good * (1 - other.wrong) + one.passable * other.good)
    assert one.beside(Rating(0, 1, 0)) == pytest.approx(one)
    assert one.beside(Rating(1, 0, 0)) == (1, 0, 0)


def test_a_fitted_judge_foretells_the_ratings_and_survives_its_file():
    examples = [({"bias": 1, name: True, "never": 0}, rating) for rating, name in enumerate(Rating._fields)] * 99
    judge = Judge.model_validate_json(fit_judge(examples).model_dump_json())
    assert judge.weights.keys() == {"bias", *Rating._fields}
    assert all(getattr(judge.rate({"bias": 1, name: 1}), name) > 0.8 for name in Rating._fields)
    assert judge.rate({"unknown": 5}) == pytest.approx([1 / 3] * 3)


def test_a_situation_gets_its_reaction_and_its_face():
    chat = Chat()
    chat.tell(PRAISED)
    assert chat.kind_of(chat.last_reply[1]).startswith("praised") and chat.last_reply[1].expression == "happy"


def test_it_asks_what_the_model_proposes_unless_that_was_told(curious):
    assert Chat().tell(GRANDCHILD).endswith("おいくつですか？")
    assert "おいくつ" not in Chat().tell(f"{GRANDCHILD} told:age")


def test_it_asks_nothing_about_a_story_in_a_group(curious):
    chat = Chat()
    chat.tell("こんにちは | greeting", speaker="佐藤")
    reply = chat.tell(GRANDCHILD, speaker="田中")
    assert reply and "おいくつ" not in reply


@pytest.mark.parametrize("before", ["主人が亡くなりました | grief", "質問ばかりね | too_many_questions"])
def test_it_asks_nothing_after_a_loss_or_a_plea(curious, before):
    reply = Chat().tell(before, GRANDCHILD)
    assert reply and "？" not in reply


def test_no_question_is_asked_twice_even_in_other_words(curious):
    chat = Chat()
    assert sum("おいくつ" in chat.tell(GRANDCHILD) for _ in range(8)) == 1


def test_a_value_is_taken_up(curious):
    assert Chat().tell(GRANDCHILD, "九つです | value topic=九つ").startswith(("九つになるんですね。", "お年を聞くと"))


@pytest.mark.parametrize(("answer", "member"), [("うん | backchannel yes", "if_yes"), ("いいえ | no", "if_no")])
def test_a_yes_or_a_no_is_taken_up(curious, answer, member):
    reply = Chat().tell("友達と出かけたの | person=友達 question:known_long", answer)
    assert is_of(reply, getattr(LINES.questions["known_long"], member))


def test_not_knowing_is_let_go(curious):
    assert Chat().tell(GRANDCHILD, "さあ | dunno").startswith(tuple(LINES.templates["let_go"]))


@pytest.mark.parametrize(("intent", "ending"), [("good_night", "休んでくださいね。"), ("ask_time", "15時4分")])
def test_a_story_that_ends_in_a_request_gets_both_answers(intent, ending):
    reply = Chat().tell(f"褒められたの。それでね | {intent} story joy situation:praised")
    assert ending in reply and "？" not in reply
    assert ending not in sentences(reply)[0] and len(reply) > len(Chat().tell(f"それでね | {intent}"))


def test_a_greeting_before_a_story_is_returned_without_its_question():
    reply = Chat().tell("おはよう。褒められたの | good_morning story joy situation:praised")
    assert reply.startswith("おはようございます。") and len(sentences(reply)) > 1 and "眠れ" not in reply


def test_thanks_before_a_story_give_way_to_the_story():
    chat = Chat()
    chat.tell("ありがとう。褒められたの | thanks story joy situation:praised")
    assert chat.kind_of(chat.last_reply[1]).startswith("praised")


@pytest.mark.parametrize(
    ("intent", "date"),
    [("ask_date", "4月1日.木曜日"), ("date_tomorrow", "4月2日、金曜日"), ("date_yesterday", "3月31日、水曜日")],
)
def test_the_date_of_the_day_that_was_asked_for(intent, date):
    assert re.search(date, Chat().tell(f"何日？ | {intent}"))


@pytest.mark.parametrize(
    ("line", "key"),
    [
        ("いいですね。お孫さんは、おいくつですか？", "age"),
        ("その方とは、長いお付き合いなんですか?", "known_long"),
        ("太郎さんとは、長い付き合いなの？", "known_long"),
        ("地元の料理は、どんな味つけが多いですか？", "local_dishes.1"),
        ("お孫さんは、おいくつですか？いいですね。", None),
        ("それは宇宙船なんですか？", None),
        ("", None),
    ],
)
def test_the_question_that_a_given_line_ends_with(line, key):
    assert LINES.question_in(line) == key
