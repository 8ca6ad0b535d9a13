from hypothesis import given
from hypothesis import strategies as st

from models.context import Context


def test_it_keeps_the_speakers_last_two_turns_and_only_a_line_said_since():
    context = Context().after_turn("一").after_line("あ").after_turn("二").after_turn("三")
    assert context == Context("", ("二", "三"))
    assert context.after_line("い").after_line("う") == Context("う", ("二", "三"))


def test_an_empty_one_is_false_and_adds_nothing():
    assert not Context() and Context().before("九つです") == ""
    assert Context("はい") and Context(own=("はい",))


def test_the_encoder_reads_who_said_what_in_normal_form():
    context = Context("おいくつですか？", ("孫が来たの。", "将棋を指すの。"))
    assert context.before("九つです") == "私:孫が来たの。/将棋を指すの。 相手:おいくつですか?"
    assert Context("おいくつ？").before("九つ") == "相手:おいくつ?"


@given(line=st.integers(0, 300), own=st.integers(0, 300), turn=st.integers(1, 300))
def test_the_endings_are_kept_and_a_long_turn_leaves_them_less_room(line, own, turn):
    read = Context("あ" * line + "問", ("い" * own + "答",)).before("う" * turn)
    assert "答 " in read and read.endswith("問")
    assert len(read) - len("私: 相手:") <= (30 if turn >= 90 else 90)
