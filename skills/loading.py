"""Loads skills by name, and keeps a user's skill on a thread of its own, where it can hold nobody up."""

import asyncio
import inspect
import threading
import time
import weakref
from collections.abc import Awaitable
from concurrent.futures import FIRST_COMPLETED, Future, InvalidStateError, wait
from contextlib import closing, suppress
from pkgutil import resolve_name
from queue import Queue

from models.errors import KikiteError
from skills.talk import Skill, Talk
from skills.turns import Turn

_Calls = Queue[tuple[Turn, Talk, Future] | None]


def load_skill(name: str) -> Skill:
    """An instance of the class at `module.Class`."""
    try:
        skill = resolve_name(name)()
    except Exception as error:
        raise KikiteError(f"The skill {name} could not be loaded: {error}") from error
    if not callable(getattr(skill, "respond", None)):
        raise KikiteError(f"The skill {name} has no method respond(turn, talk).")
    return skill


def skill_for_a_room(name: str, seconds: float) -> "Skill | SkillThread":
    """The bundled skills are quick, and need no thread unless they are `async`."""
    if name.startswith("skills.") and not inspect.iscoroutinefunction((skill := load_skill(name)).respond):
        return skill
    return SkillThread(name, seconds)


class SkillThread:
    """One room's instance of a skill. It is built and called on the same thread, which starts at the first call."""

    def __init__(self, name: str, seconds: float) -> None:
        self.name = name
        self._seconds = seconds
        self._calls: _Calls = Queue()
        self._busy_since: float | None = None
        weakref.finalize(self, self._calls.put, None)

    def ask(self, turn: Turn, talk: Talk, cancelled: Future) -> object:
        """What `respond` returns or raises; None once `cancelled` is done. Raises TimeoutError if it is too slow."""
        if self._busy_since is None:  # A daemon, since a skill that never returns must not keep the program alive.
            threading.Thread(target=_serve, args=(self.name, self._calls), name=self.name, daemon=True).start()
        if self._busy_since is None or not self._calls.unfinished_tasks:
            self._busy_since = time.monotonic()
        elif time.monotonic() - self._busy_since > self._seconds:
            raise TimeoutError("It is still at work on an earlier turn.")
        answer: Future = Future()
        self._calls.put((turn, talk, answer))
        wait([answer, cancelled], self._seconds, FIRST_COMPLETED)
        if not answer.cancel():
            return answer.result()
        if cancelled.done():
            return None
        raise TimeoutError(f"It took over {self._seconds:g} s (limits.skill_seconds).")


def _serve(name: str, calls: _Calls) -> None:
    skill = None
    with closing(asyncio.Runner()) as runner:  # One event loop for all calls, so that a skill can keep connections.
        while call := calls.get():
            turn, talk, answer = call
            result: object = None
            failure = None
            try:
                skill = skill or load_skill(name)
                result = None if answer.cancelled() else skill.respond(turn, talk)
                if inspect.isawaitable(result):
                    result = runner.run(_until_cancelled(result, answer))
            except BaseException as error:  # Even sys.exit() costs only this answer.
                failure = error if isinstance(error, Exception) else RuntimeError(repr(error))
            calls.task_done()
            with suppress(InvalidStateError):  # Nobody waits for it any more.
                answer.set_exception(failure) if failure else answer.set_result(result)


async def _until_cancelled(line: Awaitable, answer: Future) -> object:
    task, loop = asyncio.ensure_future(line), asyncio.get_running_loop()
    answer.add_done_callback(lambda _: task.done() or loop.call_soon_threadsafe(task.cancel))
    return await task
