import os
import socket
import subprocess

import pexpect
import pytest

from tests.serving import WAIT_SECONDS
from tests.stand_ins import KIKITE


def test_the_terminal_edits_wide_characters_and_keeps_history(tmp_path):
    env = os.environ | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
    terminal = pexpect.spawn(
        KIKITE[0], [*KIKITE[1:], "chat"], cwd=tmp_path, env=env, encoding="utf-8", timeout=WAIT_SECONDS
    )
    terminal.expect("You")
    terminal.send("猫が遊びに来てくれて嬉しかった𠮷\x7f\x01\x04孫\r")
    terminal.expect("reason: 孫が遊びに来てくれた")
    terminal.expect_exact("(＾▽＾)")
    terminal.expect("You")
    terminal.send("\x1b[A\x01\x04娘\r")
    terminal.expect("reason: 娘が遊びに来てくれた")
    terminal.expect("You")
    terminal.sendeof()
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0


def test_a_pipe_gets_each_reply_at_once_even_on_a_cp932_console(tmp_path):
    command, env = [*KIKITE, "chat"], os.environ | {"PYTHONIOENCODING": "cp932"}
    with subprocess.Popen(command, cwd=tmp_path, env=env, stdin=-1, stdout=-1, encoding="utf-8") as chat:
        print("𠮷田さんに会えて嬉しかった😊", file=chat.stdin, flush=True)
        assert "𠮷田さんに会えて" in next(line for line in chat.stdout if line.startswith("Robot"))
        chat.stdin.close()
    assert chat.returncode == 0


def test_chat_as_a_client(kikite, server):
    done = kikite("chat", "--url", server.url(), input="こんにちは\n" + "あ" * 2001 + "\nありがとう\n")
    assert done.stdout.count("Robot") == 2
    assert "the limit is 2000" in done.stderr


def test_a_port_in_use_and_a_server_that_is_not_there(kikite):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in kikite("serve", "--port", taken.getsockname()[1]).stderr
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        assert "Could not connect" in kikite("chat", "--url", f"ws://127.0.0.1:{unused.getsockname()[1]}/ws").stderr


def test_another_address_needs_a_token(kikite):
    assert "server.token" in kikite("serve", "--host", "0.0.0.0").stderr


@pytest.mark.parametrize("command", ["chat", "analyze"])
def test_a_first_run_without_a_network_names_what_is_missing(real_kikite, tmp_path, command):
    empty = {"KIKITE_CACHE": str(tmp_path / "a"), "HF_HUB_CACHE": str(tmp_path / "b"), "HF_HUB_OFFLINE": "1"}
    done = real_kikite(command, input="こんにちは\n", env=empty)
    assert (done.returncode, done.stdout) == (1, "")
    assert "xlm-roberta-base" in done.stderr
    assert "huggingface.co" in done.stderr
