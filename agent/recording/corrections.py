"""Applies the operator's corrections of the speaker."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence

from agent.recording.format import Entry
from agent.room.events import Correction, Speaking, Turn, Utterance


def corrected(entries: Sequence[Entry]) -> list[Entry]:
    """The same entries in the same places, with each turn and its raw input under the name last given to it."""
    last = {entry.turn: entry for entry in entries if isinstance(entry, Correction)}
    result = list(entries)
    if not last:
        return result
    inputs: defaultdict[str | None, _Inputs] = defaultdict(_Inputs)
    for at, entry in enumerate(entries):
        if isinstance(entry, Utterance | Speaking):
            inputs[entry.speaker].add(at, entry)
    for at, turn in enumerate(entries):
        if isinstance(turn, Turn) and turn.id in last:
            name, is_private = last[turn.id].speaker, bool(turn.private or last[turn.id].private)
            result[at] = turn.model_copy(update={"speaker": name, "private": is_private})
            for index in inputs[turn.speaker].of(turn, at):
                result[index] = entries[index].model_copy(update={"speaker": name})
    return result


class _Inputs:
    """One speaker's raw input, in the order of time, with its places in the recording."""

    def __init__(self) -> None:
        self._all: list[tuple[int, Utterance | Speaking]] = []
        self._tries: defaultdict[tuple[str, str], list[int]] = defaultdict(list)

    def add(self, at: int, entry: Utterance | Speaking) -> None:
        self._all.append((at, entry))
        if isinstance(entry, Utterance) and entry.id:
            self._tries[entry.id, entry.text].append(at)

    def _count_before(self, at: int) -> int:
        return bisect_left(self._all, at, key=lambda item: item[0])

    def of(self, turn: Turn, at: int) -> Iterator[int]:
        """Where the turn's fragments stand, with any retries of them and the `speaking` signals around them."""
        first = bisect_left(self._all, turn.started, key=lambda item: item[1].time)
        during = self._all[first : self._count_before(at)]
        said = ((i, entry) for i, entry in during if isinstance(entry, Utterance))
        fragments = [(i, e) for i, e in said if (e.number in turn.heard if turn.heard else e.text in turn.text)]
        is_speech = bool(fragments) and fragments[0][1].source == "speech"
        for i, fragment in fragments if is_speech else fragments[:1]:
            yield from self._tries[fragment.id, fragment.text] if fragment.id else [i]
        if not is_speech:
            return
        yield from (i for i, entry in during if isinstance(entry, Speaking))
        for earlier in reversed(range(self._count_before(fragments[0][0]))):
            i, entry = self._all[earlier]
            if isinstance(entry, Utterance):
                return
            yield i
            if entry.active and not entry.paused:
                return
