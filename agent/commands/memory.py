"""`kikite memory`."""

from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from agent.commands.options import Config, settings_from
from agent.storage import data_file, transaction
from models.errors import KikiteError

if TYPE_CHECKING:
    from agent.memories import Memories


def memory(
    context: typer.Context,
    name: Annotated[str | None, typer.Argument(metavar="NAME", help="A speaker. [default: list them all]")] = None,
    erase: Annotated[bool, typer.Option("--erase", help="Erase all about NAME. This cannot be undone.")] = False,
    config: Config = None,
) -> None:
    """List or erase what the robot remembers of people from one day to the next."""
    from robot_bridge.screen import without_controls
    from skills.facts import current
    from skills.lines import Lines

    if erase and not name:
        raise KikiteError("--erase needs a NAME. `kikite memory` lists them.")
    memories = stored_memories()
    names = memories.names() if memories else []
    if name is not None and name not in names:
        raise KikiteError(f"Nothing is remembered of {name} in {data_file()}. `kikite memory` lists the names.")
    if not (memories and names):
        print(f"Nobody is remembered in {data_file()}.")
        return
    if name and erase:
        memories.erase(name)
        if not memories.is_saved:
            raise KikiteError(f"{data_file()} could not be written, so it still holds {name}.")
        print(without_controls(f"Erased what was remembered of {name}. Recordings and alerts are not touched."))
        return
    settings = settings_from(context, config)
    lines = Lines(own=settings.robot.lines, skills=settings.skills)
    for person in [name] if name else names:
        print(without_controls(person))
        held = current(facts := memories.of(person), lines)
        for fact in facts:
            value = f"{fact.value} ({fact.of})" if fact.of else fact.value
            notes = ["told in a group" if fact.in_group else "told alone", *["superseded"] * (fact not in held)]
            print(without_controls(f"  {date.fromtimestamp(fact.time)}  {fact.kind:8}{value}  [{', '.join(notes)}]"))


def stored_memories() -> "Memories | None":
    """None if there is no file. One that cannot be read is an error, since it may still hold people."""
    import sqlite3

    from agent.memories import Memories

    if not (path := data_file()).exists():
        return None
    try:
        with transaction(path):
            pass
    except sqlite3.Error as error:
        raise KikiteError(f"Cannot read {path}: {error}.") from error
    return Memories(path)
