"""What the report counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import ceil
from statistics import quantiles

from agent.recording.format import Gap, Removed
from agent.recording.reading import Recording
from agent.recording.rows import Row, robot_label
from agent.room.events import Alert, Silence, Work

_PERIOD_SECONDS = (10, 20, 30, 60, 120, 300, 600, 1800, 3600)
_MAX_PERIODS = 12
LATENCY_STEP_SECONDS = 0.5
_LATENCY_STEPS = 11  # The last one holds all that is longer.


@dataclass(frozen=True)
class Participation:
    name: str
    turns: int
    backchannels: int
    sounds: int
    share: float
    to_people: int
    to_robot: int
    invitations: Counter[str]


def gini(amounts: Sequence[float]) -> float:
    """0 when all talk alike, 1 when one person does all the talking, whatever the size of the group."""
    differences = sum(abs(a - b) for a in amounts for b in amounts)
    return differences / (2 * (len(amounts) - 1) * sum(amounts)) if differences else 0.0


class Figures:
    def __init__(self, recording: Recording, rows: Sequence[Row]) -> None:
        entries, header = recording.entries, recording.header
        self.rows = rows
        self.robot = robot_label(header.robot)
        self.seconds = max((entry.time for entry in entries), default=header.time) - header.time
        self.turns = [row for row in rows if row.is_talk and not row.is_robot]
        self.lines = [row for row in rows if row.is_robot]
        self._listed = [person.name for person in header.group.participants]
        met = (name for row in rows for name in (row.speaker, row.answers, row.invited) if name and name != self.robot)
        self.names = list(dict.fromkeys([*self._listed, *met]))
        self.answers = Counter((row.speaker, row.answers) for row in rows if row.answers)
        self.latencies = [row.latency_seconds for row in self.lines if row.latency_seconds is not None]
        self.invitations = Counter(row.invitation for row in self.lines if row.invitation)
        self.silences = Counter(entry.why for entry in entries if isinstance(entry, Silence))
        self.model_seconds = [e.seconds for e in entries if isinstance(e, Work) and e.job == "understand" and e.seconds]
        self.alerts = sum(isinstance(entry, Alert) for entry in entries)
        self.removed = sum(isinstance(entry, Removed) for entry in entries)
        self.lost = sum(entry.lost for entry in entries if isinstance(entry, Gap))

    @cached_property
    def people(self) -> list[Participation]:
        total = sum(row.sounds for row in self.turns) or 1
        people = []
        for name in self.names:
            own = [row for row in self.rows if row.speaker == name]
            sounds, directions = sum(row.sounds for row in own), Counter(map(self._direction, own))
            turns = sum(row.is_talk for row in own)
            # A name that was only ever a wrong guess at the speaker is no participant.
            if own or name in self._listed:
                person = Participation(
                    name=name,
                    turns=turns,
                    backchannels=len(own) - turns,
                    sounds=sounds,
                    share=sounds / total,
                    to_people=directions["people"],
                    to_robot=directions["robot"],
                    invitations=Counter(row.invitation or "" for row in self.lines if row.invited == name),
                )
                people.append(person)
        return people

    def _direction(self, row: Row) -> str | None:
        return row.answers and ("robot" if row.answers == self.robot else "people")

    @property
    def gini(self) -> float | None:
        return gini([person.sounds for person in self.people]) if len(self.people) > 1 and self.turns else None

    @cached_property
    def period_seconds(self) -> int:
        fitting = (step for step in _PERIOD_SECONDS if self.seconds < step * _MAX_PERIODS)
        return next(fitting, 3600 * ceil((self.seconds + 1) / 3600 / _MAX_PERIODS))

    @cached_property
    def periods(self) -> list[Counter[str | None]]:
        """For each period, how many turns went to `people` and how many to the `robot`."""
        periods: list[Counter[str | None]] = [Counter() for _ in range(int(self.seconds // self.period_seconds) + 1)]
        for row in self.turns:
            periods[int(max(row.seconds, 0) // self.period_seconds)][self._direction(row)] += 1
        return periods

    @property
    def busiest_period(self) -> int:
        return max(period["people"] + period["robot"] for period in self.periods)

    @property
    def latency_counts(self) -> list[int]:
        steps = Counter(min(int(seconds / LATENCY_STEP_SECONDS), _LATENCY_STEPS - 1) for seconds in self.latencies)
        return [steps[step] for step in range(_LATENCY_STEPS)]


def percentile(values: Sequence[float], percent: int) -> float:
    return quantiles(values, n=100, method="inclusive")[percent - 1] if len(values) > 1 else values[0]
