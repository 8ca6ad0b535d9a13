import pytest
from typer.testing import CliRunner

from agent.cli import app
from agent.recording.forget import forget
from agent.recording.reading import read_recording
from agent.recording.replay import Replay, setup_for
from agent.recording.transcript import Said
from agent.room.events import Reply, Turn
from agent.settings import Settings
from tests.recording.talks import HAKONE, MODELS, NICE, SPA, WALLET, entries, perform, record


def replayed(source):
    is_log = not isinstance(source, list)
    run = Replay(setup_for(source, Settings()), perform, "room", source.header.time if is_log else 0)
    run.run_log(source) if is_log else run.run_transcript(source, 5)
    return run.recording.entries


def of_type(kind, found):
    return [entry for entry in found if isinstance(entry, kind)]


@pytest.fixture
def kikite(monkeypatch):
    """The command, with scripted understanding."""
    monkeypatch.setattr("agent.runtime.perform.load_models", lambda settings: MODELS)
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_the_same_condition_gives_the_same_lines(tmp_path):
    def script(talk):
        for speaker, text, pause in [("田中", SPA, 4.5), ("佐藤", HAKONE, 1), ("鈴木", WALLET, 25), ("佐藤", NICE, 1)]:
            talk.say(speaker, text, pause)
        talk.order("say", text="終わりましょう。")
        talk.wait(3)

    original = read_recording(record(tmp_path, script))
    lines = [reply.text for reply in of_type(Reply, original.entries)]
    assert len(lines) == 4 and [reply.text for reply in of_type(Reply, replayed(original))] == lines


def test_corrections_apply_and_the_first_robots_echo_is_nobodys_turn(version_1, kikite):
    assert [turn.speaker for turn in of_type(Turn, replayed(read_recording(version_1))) if turn.text == WALLET] == [
        "鈴木"
    ]
    assert "お孫さん" not in kikite("replay", version_1, "--condition", "backchannel")


def test_a_recording_can_be_replayed_after_forget(log):
    forget(log, "田中")
    assert {turn.speaker for turn in of_type(Turn, replayed(read_recording(log)))} == {"佐藤", "鈴木"}


def test_times_decide_whether_people_answer_first():
    def answered(seconds):
        rows = [Said("田中", SPA, None if seconds is None else 0), Said("佐藤", NICE, seconds)]
        return [(reply.turn, reply.invited) for reply in of_type(Reply, replayed(rows))]

    assert answered(3) == []
    assert answered(14) == answered(None) == [("t1", "佐藤")]


def test_the_command_repeats_itself_and_follows_the_condition(log, kikite, tmp_path):
    full = kikite("replay", log)
    assert full == kikite("replay", log) and "お孫さんと温泉に行けて、嬉しかったんですね。佐藤さん" in full
    assert "(robot): 嬉しかったんですね。" in kikite("replay", log, "--condition", "Emotion")
    assert "暗証番号" not in full and "暗証番号" in kikite("replay", log, "--with-private")
    (tmp_path / "group.yaml").write_text("participants: [田中, {name: 佐藤, address: 先生}, 鈴木]", encoding="utf-8")
    assert "嬉しかったんですね。先生は" in kikite("replay", log, "--group", tmp_path / "group.yaml")


def test_each_replay_writes_a_new_recording_beside_the_old(log, kikite):
    before = log.read_bytes()
    for _ in range(2):
        kikite("replay", log, "--condition", "log_only", "--record", log.parent)
    headers = [entries(path)[0] for path in log.parent.iterdir() if path != log]
    assert [(header["replay"], header["group"]["condition"]) for header in headers] == [(True, "log_only")] * 2
    assert log.read_bytes() == before


def test_a_transcript_to_a_report_and_forget(kikite, tmp_path):
    (tmp_path / "talk.CSV").write_text(f"話者,発話\n田中,{SPA}\n佐藤,\x1b[2J[red]{HAKONE}\n", encoding="utf-8")
    shown = kikite("replay", tmp_path / "talk.CSV", "--record", tmp_path)
    assert "\x1b" not in shown and "[red]" + HAKONE in shown
    [path] = tmp_path.glob("*.jsonl")
    assert kikite("report", path).strip() == str(path.with_suffix(".html"))
    assert "Their turns: 1" in kikite("forget", path, "田中")
