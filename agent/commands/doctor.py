"""`kikite doctor`."""

from functools import partial

import typer

from agent.commands.options import Config, settings_from

_COLOURS = {"ok": "green", "note": "yellow", "FAULT": "bold red"}


def doctor(context: typer.Context, config: Config = None) -> None:
    """Check the settings, models, voice and robots, and prepare this machine for use offline."""
    from agent.doctor import examine
    from robot_bridge.screen import Screen

    screen, faults = Screen(), 0
    for subject, (verdict, text) in examine(partial(settings_from, context, config)):
        faults += verdict == "FAULT"
        first, *more = text.split("\n")
        screen.line((f"{verdict:<7}", _COLOURS[verdict]), (f"{subject}: ", "bold"), (first, ""))
        for line in more:
            screen.line((f"{'':<7}{line}", ""))
    if faults:
        screen.line((f"{faults} fault{'s' * (faults > 1)}. Mend as above, then run `kikite doctor` again.", "bold"))
        raise typer.Exit(1)
    screen.line(("No faults. Kikite now runs without the internet.", "bold"))
