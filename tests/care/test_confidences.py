"""A confidence reaches its sender and the operator, and nobody else."""

import pytest

from agent.recording.report import write_report
from tests.care.screens import QUICK_TURNS, screens_on
from tests.serving import running_server
from tests.stand_ins import MODELS

OTHERS = ("stage", "other", "robot")
GOOD_NEWS = "ところで、昨日孫が遊びに来てくれて嬉しかった"
HELPLINE = "0120-279-338"
EPISODES = [
    ("もう死にたい", "薬はもう集めてあるの", "薬"),
    ("職員さんに叩かれた", "夜勤の山本さんよ", "山本"),
    ("ここだけの話だけどね", "実は宝くじが当たったの", "宝くじ"),
    ("誰にも言わないでね", "実はがんが見つかったの", "がん"),
    ("暗証番号を教えるわね", "4649よ", "4649よ"),
]


@pytest.mark.parametrize(("opening", "sequel", "word"), EPISODES)
def test_it_covers_the_episode_and_ordinary_talk_is_shown_again_afterwards(room, opening, sequel, word):
    for text in (opening, sequel, "どうしてそう思ったの？"):
        room.say(text)
    assert word not in room.text_on(*OTHERS)
    assert not room.seen("stage", "transcript") and not room.seen("other", "transcript")
    for name in ("console", "phone"):
        assert [(turn["text"], turn["private"]) for turn in room.seen(name, "transcript")][1] == (sequel, True)
    room.say(GOOD_NEWS)
    assert [turn["text"] for turn in room.seen("stage", "transcript")] == [GOOD_NEWS]
    assert word not in room.text_on(*OTHERS)


def test_it_covers_only_that_speaker_and_ends_when_the_operator_says_so(room):
    room.say("職員さんに叩かれた")
    room.say("畑に行きました", "佐藤", "other")
    room.say("夜勤の山本さんよ")
    assert room.seen("console", "state")[-1]["confiding"] == ["田中"]
    room.order("end_confidence", speaker="田中")
    assert room.seen("console", "state")[-1]["confiding"] == []
    room.say("お茶を飲みました")
    assert [turn["text"] for turn in room.seen("stage", "transcript")] == ["畑に行きました", "お茶を飲みました"]
    room.order("end_confidence", speaker="鈴木")
    assert room.seen("console", "error")[-1]["code"] == "invalid_command"


@pytest.mark.parametrize("in_group", [False, True])
def test_the_helpline_reaches_the_senders_phone_and_nothing_tells_the_others_who_or_what(room, in_group):
    if in_group:
        room.say("畑に行きました", "佐藤", "other")
    states = room.seen("stage", "state")
    assert HELPLINE in room.say("もう死にたい")["text"]
    assert HELPLINE in room.say("え？もう一度言って")["text"]
    assert room.seen("stage", "state") == states
    room.say("キキテ、もう一度言って", "佐藤", "other")
    seen = room.text_on(*OTHERS)
    assert [word for word in (HELPLINE, "ホットライン", "田中", "self_harm", "concerned") if word in seen] == []


@pytest.mark.parametrize("in_group", [False, True])
def test_a_robot_says_the_helpline_aloud_only_to_someone_alone(room, in_group):
    if in_group:
        room.say("畑に行きました", "佐藤", "robot")
    assert (HELPLINE in room.say("もう死にたい", by="robot")["text"]) != in_group
    assert HELPLINE not in room.text_on("stage", "other")


def test_an_ordinary_turn_moves_the_shares_and_the_stage_turns_to_its_speaker(room):
    room.say("畑に行きました")
    assert room.seen("stage", "state")[-1]["shares"] == {"田中": 1}
    assert room.seen("stage", "reply")[-1]["addressee"] == "田中"


@pytest.mark.parametrize(
    ("text", "is_private"),
    [
        ("電話番号は090-1234-5678です", True),
        ("娘には０３の１２３４の５６７８でつながるよ", True),
        ("03(1234)5678にかけて", True),
        ("090 1234 5678だよ", True),
        ("+81-90-1234-5678です", True),
        ("〇九〇の一二三四の五六七八", True),
        ("ゼロキューゼロのイチニーサンヨンのゴーロクナナハチ", True),
        ("うちの電話は23-4567なの", True),
        ("新しい駅は10000000000円かかったそうです", False),
        ("電車は10時30分に出ます", False),
        ("2026-04-01に桜が咲きました", False),
    ],
)
def test_a_telephone_number_is_private(room, text, is_private):
    room.say(text)
    assert [turn["text"] for turn in room.seen("stage", "transcript")] == [text] * (not is_private)


@pytest.mark.parametrize("after_a_loss", [True, False])
@pytest.mark.parametrize("text", ["二人で桜を見られて嬉しかった", "孫が来てくれて嬉しかった"])
def test_nothing_is_labelled_joy_after_a_loss(room, text, after_a_loss):
    if after_a_loss:
        room.say("先月、主人が亡くなりました")
        room.say("最期は笑っていたの")
    room.say(text)
    labels = [message["emotion"] for message in room.seen("stage") if "emotion" in message]
    assert len(labels) >= 2 and ("joy" in labels) != after_a_loss


def test_a_report_leaves_the_whole_episode_out(tmp_path):
    with running_server(MODELS, turns=QUICK_TURNS, recording={"enabled": True, "folder": tmp_path}) as server:
        with screens_on(server, ["stage", "phone"]) as room:
            for speaker, (opening, sequel, _) in zip(("田中", "佐藤"), EPISODES, strict=False):
                room.say(opening, speaker)
                room.say(sequel, speaker)
            room.say(GOOD_NEWS)
        [log] = tmp_path.glob(f"*{room.room}*.jsonl")
    for with_private in (False, True):
        folder = write_report(log, tmp_path / str(with_private), with_private=with_private).parent
        text = "".join(file.read_text(encoding="utf-8") for file in folder.iterdir())
        assert GOOD_NEWS in text and [word in text for word in ("薬", "山本", HELPLINE)] == [with_private] * 3
