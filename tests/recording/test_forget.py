import pytest

from agent.recording.forget import forget
from agent.recording.reading import read_recording
from agent.recording.report import write_report
from agent.recording.rows import conversation
from agent.recording.traces import Traces
from models.errors import KikiteError
from robot_bridge.messages import Utterance
from tests.recording.talks import AGAIN, ALSO_SPA, HAKONE, NICE, SPA, WALLET, WHY, entries, record


def assert_gone(path, name, *words):
    """Each word is in the recording before, and none after."""
    assert [word for word in words if word not in path.read_text(encoding="utf-8")] == []
    forget(path, name)
    assert [word for word in (name, *words) if word in path.read_text(encoding="utf-8")] == []


def kinds(path):
    return [reply["kind"] for reply in entries(path, "reply")]


def test_their_turns_name_reading_alert_and_echo_go(log):
    assert_gone(log, "田中", "たなか", "孫", "温泉", "箱根", "苦しい", "emergency", "119", '"t9"', "acknowledge")


def test_the_others_stay_as_they_were(log, tmp_path):
    def others():
        return [turn for turn in entries(log, "turn") if turn["speaker"] != "田中" and turn["id"] != "t2"]

    before = others()
    assert forget(log, "田中") == (3, 2, False)
    assert others() == before and "財布を落として、悲しかったんですね" in log.read_text(encoding="utf-8")
    rows = {row.id: row for row in conversation(read_recording(log))}
    assert (rows["t2"].text, rows["t2"].answers, rows["t5"].answers) == ("〓〓さん、どこまで行ったの？", None, None)
    assert "Turns removed with a participant: 3" in write_report(log, tmp_path).read_text(encoding="utf-8")
    assert log.stat().st_mode & 0o777 == 0o600 and list(log.parent.iterdir()) == [log]


def test_a_turn_corrected_to_them_goes_with_its_raw_input(log):
    assert_gone(log, "鈴木", "財布", "私はいいです")


def test_a_turn_corrected_away_from_them_stays_under_its_true_speaker(log):
    assert_gone(log, "佐藤", "暗証番号")
    assert [entry["speaker"] for entry in entries(log, "utterance", "turn") if entry["text"] == WALLET] == ["鈴木"] * 2


def test_fragments_and_retries_of_a_corrected_turn_go(tmp_path):
    def script(talk):
        fragments = [
            Utterance(speaker="佐藤", text=text, id=text[0], source="speech") for text in ("熱が出て", "寝ていたの")
        ]
        for fragment in fragments:
            talk.room.send(fragment)
            talk.wait(0.9)
        talk.wait(8)
        talk.room.send(fragments[0])
        talk.order("correct_speaker", id="t1", speaker="田中")

    assert_gone(record(tmp_path, script), "田中", "熱", "寝")


def test_a_repeat_that_someone_else_asked_for_goes(tmp_path):
    def script(talk):
        talk.say("佐藤", "孫と温泉の話をしましょう。", 1.5)  # So that no word is theirs alone.
        talk.say("田中", SPA)
        talk.say("佐藤", AGAIN)
        talk.say("鈴木", AGAIN)

    path = record(tmp_path, script)
    assert sum("行けて" in reply["text"] for reply in entries(path, "reply")) == 3
    assert_gone(path, "田中", "行けて")


def test_a_why_answer_about_their_story_goes_whoever_asked(tmp_path):
    def script(talk):
        talk.say("鈴木", "財布の話をしましょう。", 1.5)
        talk.say("佐藤", WALLET)
        talk.say("佐藤", WHY)
        talk.order("correct_speaker", id="t2", speaker="田中")

    path = record(tmp_path, script)
    assert kinds(path)[-1] == "why"
    assert_gone(path, "田中", "落とし")


def test_a_link_to_their_story_goes_but_the_others_turn_stays(tmp_path):
    def script(talk):
        talk.say("佐藤", HAKONE * 4, 1.5)
        talk.say("田中", SPA, 1.5)
        talk.say("佐藤", ALSO_SPA)

    path = record(tmp_path, script)
    assert kinds(path) == ["reason+invite_link"]
    assert_gone(path, "田中", "孫")
    assert [(reply["text"], reply["invited"]) for reply in entries(path, "reply")] == [(None, None)]
    assert entries(path, "turn")[-1]["text"] == ALSO_SPA


def test_a_subject_of_theirs_that_drew_someone_in_goes(tmp_path):
    def script(talk):
        talk.say("佐藤", "箱根はどうでしょう。", 1.5)
        talk.say("田中", HAKONE, 1.5)
        talk.say("佐藤", NICE, 12)

    path = record(tmp_path, script)
    assert kinds(path) == ["draw_in"] and "箱根" in entries(path, "reply")[0]["text"]
    forget(path, "田中")
    assert entries(path, "reply")[0]["text"] is None


def test_proposals_and_the_operators_lines_about_them_go(tmp_path):
    def script(talk):
        talk.order("require_approval")
        talk.say("田中", SPA)
        talk.order("reject", id="r1")
        for text in ("温泉はいいですね。", "タナカさん、どうぞ。", "お茶にしましょう。"):
            talk.order("say", text=text)
            talk.wait(3)
        talk.order("call", speaker="田中")
        talk.wait(1)

    path = record(tmp_path, script, name="田中さんの会")
    assert entries(path, "proposal")
    assert_gone(path, "田中", "温泉", "タナカ")
    assert path.read_text(encoding="utf-8").count("お茶にしましょう") == 3  # The command, the text and the speech.
    assert forget(path, "佐藤").is_in_file_name is False


@pytest.mark.parametrize(
    ("name", "text", "masked"),
    [
        ("林", "林さんと小林さんが林檎を", "〓さんと小林さんが林檎を"),
        ("東", "東さんは東京へ", "〓さんは東京へ"),
        ("田中さん", "田 中 君", "〓〓〓 君"),
        ("ねぎとろ", "@ネギトロ ねぎとろさん", "@〓〓〓〓 〓〓〓〓さん"),
        ("Ann", "ＡＮＮさんとAnnaとJoann", "〓〓〓さんとAnnaとJoann"),
        ("🐱", "🐱さん", "〓さん"),
    ],
)
def test_a_name_is_masked_however_it_is_spelt_and_only_where_it_is_the_name(name, text, masked):
    assert Traces([name], ["小林"], []).masked(text) == masked


def test_a_link_to_the_file_is_followed_and_a_torn_line_goes(log, tmp_path):
    with log.open("ab") as file:
        file.write('{"type":"utterance","speaker":"田中","text":"内緒'.encode())
    (tmp_path / "link.jsonl").symlink_to(log)
    forget(tmp_path / "link.jsonl", "田中")
    assert "内緒" not in log.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "added", "message"),
    [("山田", b"", "nobody named 山田. It has: 田中, 佐藤, 鈴木"), ("田中", b'{"type":"wave"}\n', "does not know")],
)
def test_a_refusal_changes_nothing(log, name, added, message):
    log.write_bytes(before := log.read_bytes() + added)
    with pytest.raises(KikiteError, match=message):
        forget(log, name)
    assert log.read_bytes() == before and list(log.parent.iterdir()) == [log]


def test_a_failed_write_leaves_the_recording_whole(log, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    before = log.read_bytes()
    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(KikiteError, match=r"No space left on device\. It is unchanged"):
        forget(log, "田中")
    assert log.read_bytes() == before and list(log.parent.iterdir()) == [log]
