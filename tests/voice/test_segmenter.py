from hypothesis import given
from hypothesis import strategies as st

from robot_bridge.audio.segmenter import BYTES_PER_SECOND, LONGEST_SECONDS, Segmenter
from tests.voice.sounds import by_loudness, loud, pieces, quiet

TALK = quiet(2) + loud(1) + quiet(0.2) + loud(1) + quiet(1) + loud(0.5)


def cut(pcm, size=8000):
    segmenter = Segmenter(by_loudness, pause_seconds=0.5)
    return [stretch for piece in pieces(pcm, size) for stretch in segmenter.feed(piece)] + segmenter.finish()


def test_a_pause_cuts_a_breath_does_not_and_the_onset_is_kept():
    first, second = cut(TALK)
    assert quiet(0.25) + loud(1) + quiet(0.2) + loud(1) in first.pcm
    assert len(first.pcm) < 3.2 * BYTES_PER_SECOND
    assert second.pcm.endswith(loud(0.5))


@given(st.integers(100, 16000))
def test_the_size_of_the_messages_changes_nothing(samples):
    assert cut(TALK, 2 * samples) == cut(TALK)


def test_silence_and_clicks_are_not_speech():
    assert cut((quiet(1) + loud(0.02)) * 20) == []


def test_speech_without_a_pause_is_cut_at_a_breath_and_none_of_it_is_lost():
    talk = (loud(8) + quiet(0.1)) * 5
    stretches = cut(talk)
    assert b"".join(stretch.pcm for stretch in stretches) == talk
    assert max(len(stretch.pcm) for stretch in stretches) <= LONGEST_SECONDS * BYTES_PER_SECOND
    assert all(stretch.pcm.startswith(quiet(0.03)) for stretch in stretches[1:])
    assert [stretch.is_at_pause for stretch in stretches] == [False] * 4 + [True]
