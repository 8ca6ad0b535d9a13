"""The scripted people. They know only what a client knows, and wait for the robot as people would."""

import asyncio
from contextlib import suppress
from itertools import count

from rich.cells import set_cell_size

from agent.demo.script import Said, Script
from agent.recording.microphone import seconds_to_say
from models.errors import KikiteError
from robot_bridge.adapter import Link
from robot_bridge.messages import Error, Hello, Reply, Silence, Speaking, Spoken, Transcript, Utterance
from robot_bridge.screen import Screen
from robot_bridge.tasks import until_one_ends

_OPENING = "The people are scripted. The robot is live, and keeps quiet while they answer each other."
_BREATH_SECONDS = 1.2
_NAME_COLUMNS = 7
_INDENT = " " * _NAME_COLUMNS


def _is_question(reply: Reply) -> bool:
    return reply.speech.endswith("？")


def _asked(outcome: Reply | Silence) -> str | None:
    return outcome.addressee if isinstance(outcome, Reply) and _is_question(outcome) else None


class ScriptedPeople:
    def __init__(self, script: Script, link: Link, speed: float, patience_seconds: float) -> None:
        """After `patience_seconds` of a lull, they go on without the robot."""
        self._script = script
        self._glosses = script.glosses
        self._link = link
        self._speed = speed
        self._patience_seconds = patience_seconds
        self._screen = Screen()
        self._ids = (f"u{number}" for number in count(1))
        self._heard: asyncio.Queue[Reply | Silence] = asyncio.Queue()
        self._last_id = ""

    async def run(self) -> None:
        self._screen.line((_OPENING, "dim"))
        self._screen.line()
        self._link.submit(Hello(role="stage", can=["spoken"]))
        await until_one_ends(self._follow_script(), self._listen())

    async def _follow_script(self) -> None:
        for scene in self._script.scenes:
            if scene.after_lull:
                await self._wait_for_a_topic(scene.talk[0].speaker)
            await self._say(scene.talk)
            await self._say(scene.answer(_asked(await self._outcome())))

    async def _say(self, talk: list[Said]) -> None:
        """Says the lines with no gap between them, so that at any speed people answer before the robot would."""
        for speaker, text, _ in talk:
            self._link.submit(Speaking(speaker=speaker))
            await self._time_to_say(text)
            self._last_id = next(self._ids)
            self._link.submit(Utterance(id=self._last_id, speaker=speaker, text=text))
            self._link.submit(Speaking(speaker=speaker, active=False))

    async def _outcome(self) -> Reply | Silence:
        """Waits for the reply or silence that answers the last line."""
        while (outcome := await self._heard.get()).in_reply_to != self._last_id:
            pass
        return outcome

    async def _wait_for_a_topic(self, anyone: str) -> None:
        """Waits for a new topic. Passes on one question only, since the robot might otherwise ask for ever."""
        has_passed = False
        with suppress(TimeoutError):
            while True:
                line = await asyncio.wait_for(self._heard.get(), self._patience_seconds)
                if not (line.in_reply_to or _asked(line)):
                    return
                if isinstance(line, Reply) and _is_question(line) and not has_passed:
                    has_passed = True
                    await self._say([Said(line.addressee or anyone, *self._script.passes)])

    async def _listen(self) -> None:
        async for message in self._link:
            match message:
                case Transcript():
                    name = set_cell_size(message.speaker or "", _NAME_COLUMNS)
                    self._screen.line((name, "bold cyan"), (message.text, ""))
                    self._screen.line((_INDENT + self._glosses.get(message.text, ""), "italic dim"))
                case Reply():
                    if not message.in_reply_to:
                        self._screen.line((f"{_INDENT}… (a lull)", "dim"))
                    self._screen.show(message)
                    await self._time_to_say(message.speech)
                    self._link.submit(Spoken(id=message.id))
                    self._heard.put_nowait(message)
                case Silence():
                    self._heard.put_nowait(message)
                case Error():
                    raise KikiteError(f"The demo cannot go on with these settings. {message.message}")

    async def _time_to_say(self, text: str) -> None:
        await asyncio.sleep((_BREATH_SECONDS + seconds_to_say(text)) / self._speed)
