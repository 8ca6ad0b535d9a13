"""What the subcommands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from agent.settings import Settings

Config = Annotated[Path | None, typer.Option("--config", help="Settings. [default: ./config.yaml]")]
Record = Annotated[Path | None, typer.Option(metavar="FOLDER", help="Record each room in this folder.")]
GroupFile = Annotated[Path | None, typer.Option("--group", help="Participants, topics and the study condition.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def settings_from(
    context: typer.Context, config: Path | None, record: Path | None = None, group: Path | None = None
) -> "Settings":
    """Loads the settings and applies the options. `--config` may stand before or after the subcommand."""
    from agent.settings import load_settings

    settings = load_settings(config or context.obj)
    recording = settings.recording.model_copy(update={"enabled": True, "folder": record} if record else {})
    return settings.model_copy(update={"recording": recording, "group": group or settings.group})
