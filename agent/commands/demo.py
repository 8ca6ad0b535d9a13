"""`kikite demo`."""

import logging
import webbrowser
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import Annotated

import typer

from agent.commands.options import Config, settings_from

_SLOWEST, _FASTEST = 0.25, 50


def demo(
    context: typer.Context,
    browser: Annotated[bool, typer.Option("--browser", help="Also show it on the stage, and open the report.")] = False,
    speed: Annotated[float, typer.Option(help=f"From {_SLOWEST} to {_FASTEST}; 2 is twice as fast.")] = 1.0,
    out: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="For the report. [default: a new temporary folder]")
    ] = None,
    config: Config = None,
) -> None:
    """Watch four scripted people talk, answered live by the real agent."""
    if not _SLOWEST <= speed <= _FASTEST:
        raise typer.BadParameter(f"It must be from {_SLOWEST} to {_FASTEST}.", param_hint="--speed")
    from agent.demo.runner import Demo, demo_settings
    from agent.recording.report import write_report

    settings = settings_from(context, config)
    if out:
        out.mkdir(parents=True, exist_ok=True)  # A folder that cannot be made is reported before the talk.
    logging.getLogger("agent.recording").setLevel(logging.WARNING)  # It would name a folder that is soon gone.
    with TemporaryDirectory() as recordings:
        Demo(demo_settings(settings, speed, Path(recordings)), speed).run(browser)
        [log] = Path(recordings).rglob("*.jsonl")
        report = write_report(log, out or Path(mkdtemp(prefix="kikite-demo-")))
    print(f"\nReport: {report}", flush=True)
    if browser:
        webbrowser.open(report.resolve().as_uri())
