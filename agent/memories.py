"""What is remembered of named people from one day to the next: a row for each in the data folder's file."""

import json
from collections.abc import Sequence
from pathlib import Path

from agent.storage import Table
from skills.facts import Fact, merged


class Memories:
    """Each call reads the file afresh, since another server or `kikite memory` may have changed it."""

    def __init__(self, path: Path) -> None:
        self._table = Table(path, "memories")

    def names(self) -> list[str]:
        self._table.sync()
        return sorted(self._table.rows)

    def of(self, name: str) -> tuple[Fact, ...]:
        self._table.sync()
        return tuple(Fact(turn="", **members) for members in json.loads(self._table.rows.get(name, "[]")))

    def change(self, name: str, before: Sequence[Fact], after: Sequence[Fact]) -> None:
        """Applies only the difference, so that a room never writes back what was erased meanwhile."""
        facts = merged(before, after, self.of(name))
        rows = [{member: value for member, value in fact._asdict().items() if member != "turn"} for fact in facts]
        self._table.put(name, json.dumps(rows, ensure_ascii=False) if rows else None)

    def erase(self, name: str) -> None:
        self._table.put(name, None)

    @property
    def is_saved(self) -> bool:
        return not self._table.unsaved
