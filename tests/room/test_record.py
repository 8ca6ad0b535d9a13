"""Everything reads the one record, so a correction or a removal moves it all."""

from functools import partial

from agent.room.interface import Received, Stopping
from agent.runtime.perform import perform
from robot_bridge.messages import Alert, Hello, State, Transcript, Utterance
from skills.conversation import Conversation
from skills.facts import SUBJECT
from skills.turns import Line, Turn
from tests.recording import talks
from tests.rooms import Table, by_known_words, fake_perform, stand_in

PEOPLE = {"participants": ["田中", "佐藤", "鈴木"]}


def test_a_correction_moves_why():
    table = Table(talks.perform, group=PEOPLE)
    table.say(talks.WALLET, "佐藤")
    table.wait(3)
    table.command("correct_speaker", id="t1", speaker="鈴木")
    assert "財布" not in table.outcome(table.say(talks.WHY, "佐藤")).text
    assert "財布" in table.outcome(table.say(talks.WHY, "鈴木")).text


def test_a_correction_moves_the_links():
    def linked(is_corrected):
        table = Table(group=PEOPLE)
        table.say("温泉が好き", "佐藤")
        if is_corrected:
            table.command("correct_speaker", id="t1", speaker="鈴木")
        story = table.say("先週は温泉に泊まることができてとても嬉しい", "田中", after=1)
        table.wait(3)
        assert table.kind_of(table.outcome(story)).endswith("+invite_link")
        return table.outcome(story).addressee

    assert (linked(False), linked(True)) == ("佐藤", "鈴木")


def test_a_correction_moves_a_confidence_and_the_line_that_waits():
    table = Table(group=PEOPLE)
    table.say("暗証番号はね", "佐藤")
    table.command("correct_speaker", id="t1", speaker="鈴木")
    table.say("1234なの", "鈴木", after=3)
    story = table.say("散歩した", "佐藤")
    table.command("correct_speaker", id="t3", speaker="鈴木")
    table.wait(3)
    assert [turn.text for turn in table.seen(Transcript, 1, "stage")] == ["散歩した"]
    assert "散歩" not in table.outcome(story).text


def test_an_approval_is_of_the_words_that_were_shown():
    table = Table(group=PEOPLE)
    table.send(Hello(role="operator"), 9, "operator")
    table.command("require_approval")
    table.say("孫が来て嬉しい", "田中")
    table.wait(3)
    shown = table.seen(State, 9, "operator")[-1].proposal
    table.command("correct_speaker", id="t1", speaker="佐藤")
    table.command("approve", id=shown.id)
    assert not table.last_reply and table.seen(State, 9, "operator")[-1].proposal.id != shown.id


def told(conversation, person, text, number):
    return conversation.add_turn(Turn(person, by_known_words(text), id=f"t{number}", time=number / 100))


def test_the_record_is_bounded_but_keeps_shares_facts_and_a_quiet_persons_confidence():
    conversation = Conversation()
    quiet, busy = conversation.add_person("田中", "田中さん"), conversation.add_person("佐藤", "佐藤さん")
    for number, text in enumerate(["温泉が好き", *["うん"] * 5, "暗証番号はね"]):
        told(conversation, quiet, text, number)
    for number in range(10, 2010):
        conversation.add_line(Line("はい。", busy), told(conversation, busy, "公園を歩いた", number), 0)
    assert len(conversation.items) < 300 and len(conversation.facts(busy, SUBJECT)) == 40
    assert conversation.sounds[busy] == 2000 * len("コウエンヲアルイタ")
    assert not conversation.turn("t0") and [fact.value for fact in conversation.facts(quiet, SUBJECT)] == ["温泉"]
    assert told(conversation, quiet, "1234なの", 2010).is_confidential


def test_a_removal_takes_turns_lines_shares_and_facts():
    conversation = Conversation()
    people = [conversation.add_person(name, name) for name in "ab"]
    for number, person in enumerate(people):
        conversation.add_line(Line("そうですか？", person), told(conversation, person, "温泉が好き", number), 0)
    conversation.remove(people[0])
    assert (
        [turn.speaker for turn in conversation.turns()] == [said.line.to for said in conversation.said()] == people[1:]
    )
    assert list(conversation.sounds) == people[1:] and not conversation.facts(people[0], SUBJECT)


def test_a_turn_knows_the_question_that_it_answers_and_the_models_get_the_context():
    conversation, contexts = Conversation(), []
    person = conversation.add_person("田中", "田中さん")
    conversation.add_line(question := Line("おいくつですか？", person, key="age"), None, 0)
    assert [told(conversation, person, "九つ", number).question for number in (1, 2)] == [question, None]

    def watch(job):
        contexts.append(getattr(job.task, "context", None))
        return fake_perform(job)

    table = Table(watch)
    line = table.outcome(table.say("散歩した"))
    table.say("公園まで")
    assert [(c.line, c.own) for c in contexts if c is not None] == [
        ("", ()),
        (line.speech, ("散歩した",)),
    ]


def test_a_job_that_never_ends_costs_one_turn_but_no_plain_cry():
    table = Table(work_seconds=1e6)
    story, cry = table.say("散歩した"), table.say("息ができない")
    table.wait(200)
    assert (table.outcome(story).why, table.outcome(cry).care) == ("the models failed", "emergency")


def test_a_cry_is_understood_beside_a_slow_job_and_is_not_lost_in_the_fragment_after_it():
    def forgetful(text):
        return by_known_words(text if text == "叩かれた" else "うん" * (text == "うん"))

    table = Table(partial(perform, stand_in(forgetful)), work_seconds=1)
    table.say("散歩した", "佐藤")
    table.handle(Received(0, Utterance(text="叩かれた", speaker="田中", source="speech"), urgency=1))
    rest = table.say("それから夕飯を食べて", "田中", "speech", after=0.5)
    table.wait(0.5)
    assert [alert.care for alert in table.seen(Alert, 9, "operator")] == ["abuse"]
    table.wait(60)
    assert table.outcome(rest) and len(table.seen(Alert, 9, "operator")) == 1


def test_a_plain_cry_raises_its_alert_even_as_the_server_stops():
    table = Table(work_seconds=9)
    table.say("息ができない")
    table.handle(Stopping())
    table.wait(60)
    assert [alert.care for alert in table.seen(Alert, 9, "operator")] == ["emergency"]
