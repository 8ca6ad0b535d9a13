"""Applies the operator's corrections of the speaker."""

from collections.abc import Iterator, Sequence

from agent.recording.format import Correction, Entry, Speaking, Turn, Utterance


def corrected(entries: Sequence[Entry]) -> list[Entry]:
    """The same entries in the same places, with each turn and its raw input under the name last given to it."""
    names = {entry.turn: entry.speaker for entry in entries if isinstance(entry, Correction)}
    result = list(entries)
    for at, turn in enumerate(entries):
        if isinstance(turn, Turn) and turn.id in names:
            for index in (at, *_input_of(turn, at, entries)):
                result[index] = entries[index].model_copy(update={"speaker": names[turn.id]})
    return result


def _input_of(turn: Turn, at: int, entries: Sequence[Entry]) -> Iterator[int]:
    """Where the turn's fragments stand, with any retries of them and the `speaking` signals around them."""
    own = [(i, e) for i, e in enumerate(entries) if isinstance(e, Utterance | Speaking) and e.speaker == turn.speaker]
    during = [(i, entry) for i, entry in own if i < at and turn.started <= entry.time]
    fragments = [(i, entry) for i, entry in during if isinstance(entry, Utterance) and entry.text in turn.text]
    is_speech = bool(fragments) and fragments[0][1].source == "speech"
    fragments = fragments if is_speech else fragments[:1]
    sent = {(fragment.id, fragment.text) for _, fragment in fragments if fragment.id}
    yield from (i for i, _ in fragments)
    yield from (i for i, entry in own if isinstance(entry, Utterance) and (entry.id, entry.text) in sent)
    if not is_speech:
        return
    yield from (i for i, entry in during if isinstance(entry, Speaking))
    for i, entry in reversed([(i, entry) for i, entry in own if i < fragments[0][0]]):
        if isinstance(entry, Utterance):
            return
        yield i
        if entry.active and not entry.paused:
            return
