"""A third party's client against the agent, with the real recogniser and synthesiser."""

import asyncio

from xiaozhi_sdk import XiaoZhiWebsocket

from agent.settings import VoiceSettings
from agent.voice import loaded_engines
from harness.xiaozhi_device import HEAD_TOOL
from tests.serving import WAIT_SECONDS, running_server
from tests.stand_ins import MODELS
from tests.voice.sounds import STORY, at_microphone_rate, pieces, quiet, spoken


async def tell_story(bootstrap_url):
    messages, moves, has_ended = [], [], asyncio.Event()

    async def receive(message):
        messages.append(message)
        if (message["type"], message.get("state")) == ("tts", "stop"):
            has_ended.set()

    client = XiaoZhiWebsocket(receive, ota_url=bootstrap_url, audio_sample_rate=16000, audio_output_sample_rate=24000)
    await client.set_mcp_tool([{"name": HEAD_TOOL, "tool_func": lambda angles: (moves.append(angles), False)}])
    assert await client.init_connection("02:00:00:00:00:01")
    for piece in pieces(spoken(STORY) + quiet(1), 1920):
        await client.send_audio(piece.ljust(1920, b"\0"))
    await asyncio.wait_for(has_ended.wait(), WAIT_SECONDS)
    await client.close()
    return messages, moves, b"".join(map(bytes, client.output_audio_queue))


def test_the_sdk_bootstraps_tells_a_story_and_gets_the_transcript_a_face_a_nod_and_speech(monkeypatch):
    monkeypatch.setattr("xiaozhi_sdk.ota.get_ip", lambda: "127.0.0.1")  # It would open a socket to a public address.
    monkeypatch.setenv("no_proxy", "*")
    engines = loaded_engines(VoiceSettings())
    monkeypatch.setattr("agent.server.app.voice_engines", lambda _: engines)
    with running_server(MODELS, server={"token": "secret"}) as server:
        messages, moves, sound = asyncio.run(tell_story(f"{server.http}/xiaozhi/ota/secret/"))
    heard, _, face, subtitle, *_ = messages
    assert "遊びに来てくれて" in heard["text"]
    assert face["emotion"] == "happy"
    assert "お孫さん" in subtitle["text"]
    assert moves
    assert "遊びに来てくれて" in engines.recogniser.load()(at_microphone_rate(sound))
