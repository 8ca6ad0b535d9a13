"""Appends each room's entries to its file, before any client hears of them."""

import logging
import os
import re
import secrets
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from agent.recording.files import open_marker, run_lock
from agent.recording.format import Entry, Gap, as_lines, events_in, header
from agent.room.interface import Effect
from agent.room.setup import Setup
from models.errors import KikiteError

log = logging.getLogger(__name__)

_NAME_CHARACTERS = 40


@dataclass
class _RoomFile:
    path: Path | None = None
    gap: Gap | None = None  # What could not be written since the last success.


class Recorder:
    """Opens a file only for the moment of a write, so any number of rooms costs one descriptor."""

    def __init__(self, setup: Setup, folder: Path, run: str, is_replay: bool) -> None:
        self._setup = setup
        self._folder = folder
        self._run = run
        self._is_replay = is_replay
        self._rooms: dict[str, _RoomFile] = defaultdict(_RoomFile)
        self.fault: str | None = None  # Why the last write failed.
        self.has_lost_entries = False

    def path_of(self, room: str) -> Path | None:
        return self._rooms[room].path if room in self._rooms else None

    def observe(self, room: str, effects: Sequence[Effect]) -> None:
        """Writes the events among the effects. It never raises: people and alerts come before the recording."""
        if entries := events_in(effects):
            try:
                self._write(room, self._rooms[room], entries[0].time, entries)
            except Exception as error:
                self._note_loss(self._rooms[room], entries[0].time, len(entries), error)

    def forget(self, room: str) -> None:
        """Finishes the room's file. A later room of that name numbers its turns anew, so it gets another."""
        self._finish(self._rooms.pop(room, _RoomFile()))

    def close(self) -> None:
        for file in self._rooms.values():
            self._finish(file)

    def _finish(self, file: _RoomFile) -> None:
        if file.path:
            with suppress(OSError):
                open_marker(file.path).unlink()

    def _write(self, room: str, file: _RoomFile, now: float, entries: list[Entry]) -> None:
        if not (file.path and file.path.exists()):
            self._finish(file)
            file.path = self._create(room, now)
        if file.gap:
            entries = [file.gap.model_copy(update={"time": now}), *entries]
        with file.path.open("ab", buffering=0) as stream:
            size = stream.tell()
            opening: list[Entry] = [] if size else [header(self._setup, room, self._run, now, self._is_replay)]
            rest = as_lines(opening + entries)
            try:
                while rest:
                    rest = rest[stream.write(rest) :]
            except OSError:
                stream.truncate(size)  # Half a line would spoil the next one.
                raise
        file.gap = None
        if self.fault:
            self.fault = None
            log.warning("Recording in %s goes on. The files mark what is missing.", self._folder)

    def _create(self, room: str, now: float) -> Path:
        """A new file that only its owner can read. Of the room's name, only letters and digits are used."""
        name = re.sub(r"\W+", "_", room)[:_NAME_CHARACTERS] + ("-replay" if self._is_replay else "")
        handle, path = tempfile.mkstemp(".jsonl", f"{datetime.fromtimestamp(now):%Y%m%d-%H%M%S}-{name}-", self._folder)
        os.close(handle)
        open_marker(Path(path)).touch(0o600)
        return Path(path)

    def _note_loss(self, file: _RoomFile, time: float, count: int, error: Exception) -> None:
        since, lost = (file.gap.since, file.gap.lost) if file.gap else (time, 0)
        file.gap = Gap(time=time, since=since, lost=lost + count)
        cause = str(getattr(error, "strerror", None) or error) or type(error).__name__
        if not self.fault:
            log.error("NOT RECORDING: cannot write in %s: %s. The conversation goes on.", self._folder, cause)
        self.fault, self.has_lost_entries = cause, True


@contextmanager
def recorder_in(folder: Path, setup: Setup, is_replay: bool = False) -> Iterator[Recorder]:
    run = secrets.token_hex(8)
    with ExitStack() as stack:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            stack.enter_context(run_lock(folder, run))
        except OSError as error:
            cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
            raise KikiteError(f"Cannot record in {folder}: {cause}.") from error
        yield stack.enter_context(closing(Recorder(setup, folder, run, is_replay)))


@contextmanager
def recording(setup: Setup) -> Iterator[Recorder | None]:
    """A recorder, if the settings ask for one."""
    settings = setup.settings.recording
    if not settings.enabled:
        yield None
        return
    with recorder_in(settings.folder, setup) as recorder:
        log.info("Recording in %s", settings.folder)
        yield recorder
