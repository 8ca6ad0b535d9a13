"""The `kikite` command."""

import io
import logging
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated

import typer

from agent.commands import demo, doctor, evaluate, logs, memory, reply, talk, texts, train
from models.errors import KikiteError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    talk.chat,
    talk.serve,
    demo.demo,
    reply.reply,
    texts.analyze,
    texts.emoji,
    logs.report,
    logs.replay,
    logs.forget,
    memory.memory,
    doctor.doctor,
):
    app.command()(command)
app.add_typer(train.app, name="train")
app.add_typer(evaluate.app, name="eval")


def _print_version(is_asked: bool) -> None:
    if is_asked:
        print("kikite", version("kikite"))
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    config: Annotated[Path | None, typer.Option(help="Settings. [default: ./config.yaml]")] = None,
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    """Kikite listens in Japanese, estimates how the speaker feels, and says why."""
    context.obj = config


def _use_utf8() -> None:
    """Switches the standard streams to UTF-8, since a console's cp932 has no 😊 or 𠮷."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="strict", newline=None)


def _fail(message: str) -> None:
    """Exits with the message, without the control characters that it may quote from a user's file."""
    from robot_bridge.screen import without_controls

    sys.exit("kikite: " + "\n".join(map(without_controls, message.split("\n"))))


def main() -> None:
    _use_utf8()
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    logging.basicConfig(format="%(message)s")
    for package in ("agent", "models", "robot_bridge", "skills"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        app()
    except UnicodeDecodeError:
        _fail("The input is not UTF-8 text.")
    except OSError as error:
        _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KikiteError as error:
        _fail(str(error))
