"""Leading one person, with the models faked."""

from functools import partial

import pytest
import yaml

from agent.room import events
from agent.runtime.perform import perform
from models.labels import FactKind, Relation
from models.understanding.reading import Fact
from robot_bridge.messages import Reply
from skills.lines import Lines
from tests.rooms import Table, read_as

BARE = {"situations": {"none": 0.9}}
MODELS = read_as(
    {
        "別の話にして": {"intent": "change_topic"},
        "何か話して": {"intent": "ask_for_topic"},
        "つまらない": {"intent": "complains"},
        "さようなら": {"intent": "farewell"},
        "ありがとう": {"intent": "thanks"},
        "待って": {"intent": "wait"},
        "質問ばかりね": {"intent": "too_many_questions"},
        "さあ": {"relations": {Relation.DUNNO: 0.9}, **BARE},
        "おにぎり": {"relations": {Relation.VALUE: 0.9}, **BARE},
        "青森の生まれです": {"facts": (Fact(FactKind.HOME, (0, 2)),)},
        "将棋が趣味です": {"facts": (Fact(FactKind.HOBBY, (0, 2)),)},
    }
)
SUBJECTS = {
    "hanami": {"months": [4], "questions": ["お花見には行きますか？"]},
    "snow": {"months": [1], "questions": ["雪は降りましたか？"]},
    "lunch": {"questions": ["お昼は何でしたか？", "誰と食べましたか？"]},
    "town": {"for_fact": "home", "questions": ["{fact}は、どんなところですか？"]},
}


@pytest.fixture
def room(tmp_path):
    """It is April, and only those subjects exist."""
    path = tmp_path / "lines.yaml"
    path.write_text(yaml.safe_dump({"subjects": dict.fromkeys(Lines().subjects) | SUBJECTS}), encoding="utf-8")
    return partial(Table, partial(perform, MODELS), robot={"lines": path})


def offers(table):
    """The question of each offer."""
    replies = (effect for _, effect in table.log if isinstance(effect, events.Reply))
    return [reply.speech.rpartition("。")[2] for reply in replies if reply.purpose == "offer_topic"]


def talk(table, *texts, source="text"):
    for text in texts:
        table.say(text, source=source, after=10)
    table.wait(5)
    return table


def test_on_request_it_goes_by_what_it_knows_then_the_month_and_repeats_last(room):
    table = talk(room(), "青森の生まれです", "何か話して", *["別の話にして"] * 3)
    town = "青森は、どんなところですか？"
    assert offers(table) == [town, "お花見には行きますか？", "お昼は何でしたか？", town]


def test_a_subject_is_not_offered_again_however_long_ago_it_was(room):
    table = talk(room(), "何か話して", *["散歩した"] * 200, "何か話して")
    assert offers(table) == ["お花見には行きますか？", "お昼は何でしたか？"]


@pytest.mark.parametrize("politeness", ["polite", "casual"])
def test_the_bundled_subjects_follow_a_known_fact_but_do_not_dwell_on_it(politeness):
    table = Table(partial(perform, MODELS), robot={"politeness": politeness})
    asked = offers(talk(table, "青森の生まれです", *["別の話にして"] * 30))
    assert ["青森" in question for question in asked[:4]] == [True, False, False, False]
    assert len(set(asked)) == 30 and all(question.endswith("？") for question in asked)


def test_what_the_person_raised_comes_first(room):
    table = talk(room(), "将棋が趣味です", *["散歩した"] * 5, "何か話して")
    assert "将棋" in table.seen(Reply)[-1].text


def test_a_request_is_met_through_a_mute_and_after_a_confidence(room):
    assert len(offers(talk(room(), "静かに", "何か話して"))) == 1
    assert len(offers(talk(room(), "暗証番号は1234", "別の話にして"))) == 1


def test_three_dull_answers_bring_a_subject_twice_and_a_story_starts_the_count_again(room):
    table = talk(room(), "散歩した", "うん", "おにぎり")
    assert not offers(table)
    assert len(offers(talk(table, "さあ"))) == 1
    assert len(offers(talk(table, "さあ", "うん"))) == 1
    assert len(offers(talk(table, *["うん"] * 12))) == 2
    assert len(offers(talk(table, "散歩した", "うん", "うん", "うん"))) == 3


def test_one_word_is_no_dull_answer_to_a_subject(room):
    assert len(offers(talk(room(), "何か話して", "おにぎり", "うん", "うん"))) == 1


def test_a_complaint_gets_an_apology_and_another_tack(room):
    table = talk(room(), *["つまらない"] * 3)
    assert len(offers(table)) == 2
    assert {(reply.expression, "😊" in reply.text) for reply in table.seen(Reply)} == {("concerned", False)}


def test_a_spoken_silence_gets_two_subjects_and_then_peace(room):
    table = talk(room(), "散歩した", source="speech")
    table.wait(20)
    assert not offers(table)
    table.wait(3000)
    assert offers(table) == ["お花見には行きますか？", "お昼は何でしたか？"]


@pytest.mark.parametrize(
    "texts",
    [
        ["さようなら"],
        ["さようなら", "ありがとう"],
        ["静かに"],
        ["静かに", "散歩した"],
        ["待って"],
        ["パス"],
        ["質問ばかりね"],
        ["夫が亡くなった", *["散歩した"] * 6],
        ["暗証番号は1234", "散歩した"],
    ],
)
def test_some_silences_are_left_alone(room, texts):
    table = talk(room(), "散歩した", *texts, source="speech")
    table.wait(3000)
    assert not offers(table)


@pytest.mark.parametrize(
    ("source", "settings"),
    [
        ("text", {}),
        ("speech", {"turns": {"alone_lull_seconds": None}}),
        ("speech", {"skills": ["skills.empathy.Empathy"]}),
        ("speech", {"group": {"condition": "emotion"}}),
    ],
)
def test_no_unasked_line_where_none_is_expected(room, source, settings):
    table = talk(room(**settings), "散歩した", source=source)
    table.wait(3000)
    assert len(table.seen(Reply)) == 1
