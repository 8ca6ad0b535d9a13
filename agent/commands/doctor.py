"""`kikite doctor`."""

from functools import partial
from typing import Annotated

import typer

from agent.commands.options import Config, settings_from

_COLOURS = {"ok": "green", "note": "yellow", "FAULT": "bold red"}


def doctor(
    context: typer.Context,
    test_alert: Annotated[
        bool, typer.Option("--test-alert", help="Send a test message to each of `alerts.notify`.")
    ] = False,
    config: Config = None,
) -> None:
    """Check the settings, alerts, models, voice and robots, and prepare this machine for use offline."""
    from agent.doctor import examine
    from robot_bridge.screen import Screen

    screen, faults = Screen(), 0
    for subject, (verdict, text) in examine(partial(settings_from, context, config), test_alert):
        faults += verdict == "FAULT"
        first, *more = text.split("\n")
        screen.line((f"{verdict:<7}", _COLOURS[verdict]), (f"{subject}: ", "bold"), (first, ""))
        for line in more:
            screen.line((f"{'':<7}{line}", ""))
    if faults:
        screen.line((f"{faults} fault{'s' * (faults > 1)}. Mend as above, then run `kikite doctor` again.", "bold"))
        raise typer.Exit(1)
    screen.line(("No faults. Kikite now runs without the internet.", "bold"))
