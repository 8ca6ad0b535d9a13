"""Damaged answers from a VOICEVOX engine."""

import io
import struct
from http.client import HTTPResponse
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from robot_bridge.audio.engines import Tone, Unavailable
from robot_bridge.audio.voicevox import Voicevox
from tests.fuzzing import as_json, damaged_bytes, damaged_json
from tests.voice.sounds import loud

QUERY = {"accent_phrases": [{"moras": [{"text": "ハ", "pitch": 5.7}]}], "speedScale": 1}
PCM = loud(0.01, 24000)


def wav(coding=1, channels=1, hertz=24000, bits=16, pcm=PCM):
    block = channels * bits // 8
    form = struct.pack("<IHHIIHH", 16, coding, channels, hertz, hertz * block % 2**32, block % 2**16, bits)
    return b"RIFF" + struct.pack("<I", 36 + len(pcm)) + b"WAVEfmt " + form + b"data" + struct.pack("<I", len(pcm)) + pcm


def ok(body):
    return b"HTTP/1.1 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


def speak(*answers):
    """Each request gets the next of these bytes, read by the real HTTP client; nothing is dialled."""
    unread = iter(answers)

    def open_(*_, **__):
        response = HTTPResponse(SimpleNamespace(makefile=lambda _: io.BytesIO(next(unread))))
        response.begin()
        return response

    with patch("robot_bridge.audio.voicevox.build_opener", lambda _: SimpleNamespace(open=open_)):
        return Voicevox("http://127.0.0.1:50021", 1)("はい", Tone())


GOOD_QUERY, GOOD_SOUND = ok(as_json(QUERY).encode()), ok(wav())
sounds = st.builds(
    wav,
    st.sampled_from([1, 0, 3, 6, 17, 85, 0xFFFE]),
    st.sampled_from([1, 0, 2, 9, 100, 65535]),
    st.sampled_from([24000, 0, 1, 8000, 2**31 - 1, 2**32 - 1]),
    st.sampled_from([16, 0, 4, 8, 24, 32, 64]),
    st.sampled_from([PCM, b"", b"\0"]),
)


@given(
    st.tuples(damaged_json(st.just(QUERY)).map(str.encode).map(ok), st.just(GOOD_SOUND))
    | st.tuples(st.just(GOOD_QUERY), (sounds | damaged_bytes(st.just(wav(pcm=PCM[:40])))).map(ok))
    | st.tuples(damaged_bytes(st.just(GOOD_QUERY)), st.just(GOOD_SOUND))
)
def test_any_answer_is_a_short_sound_or_names_the_settings_to_check(answers):
    try:
        pcm = speak(*answers)
    except Unavailable as unavailable:
        assert "voice.voicevox_url" in str(unavailable) and str(unavailable).isprintable()
    else:
        assert len(pcm) % 2 == 0 and len(pcm) <= 100 * len(answers[1])


def test_undamaged_answers_are_the_sound():
    assert speak(GOOD_QUERY, GOOD_SOUND) == PCM


@pytest.mark.parametrize(
    ("answers", "cause"),
    [
        ([ok(b"[" * 5000)], "recursion"),
        ([b"HTTP/1.1 200 OK\r\nContent-Length: " + b"9" * 30 + b"\r\n\r\n"], "did not speak"),
        ([b"\x1b[2J\r\n\r\n"], r"\(\[2J\)"),
        ([GOOD_QUERY, ok(wav(hertz=1))], "sample rate"),
        ([GOOD_QUERY, ok(wav(hertz=2**31 - 1))], "sample rate"),
    ],
    ids=["deep", "endless", "terminal code", "1 Hz", "2 GHz"],
)
def test_an_impossible_answer_is_named(answers, cause):
    with pytest.raises(Unavailable, match=cause):
        speak(*answers)
