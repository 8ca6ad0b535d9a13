import asyncio

import pytest

from agent.demo.people import ScriptedPeople
from agent.demo.script import GROUP_FILE, SCRIPT_FILE, Script
from agent.group import Group
from robot_bridge.messages import Reply, Silence, Utterance

SCRIPT = Script.load(SCRIPT_FILE)
NAMES = [participant.name for participant in Group.load(GROUP_FILE).participants]
STORIES = [scene for scene in SCRIPT.scenes if scene.answers]


class Robot:
    """A link on which the last line of each scene gets the same question, and a lull gets `in_lull`."""

    def __init__(self, asks, in_lull=()):
        self.heard = []
        self._asks, self._in_lull = asks, in_lull
        self._outbox = asyncio.Queue()

    def _ask(self, in_reply_to, name):
        self._outbox.put_nowait(Reply(id="r", in_reply_to=in_reply_to, text="どう？", speech="どう？", addressee=name))

    def submit(self, message):
        if not isinstance(message, Utterance):
            return
        self.heard.append((message.speaker, message.text))
        if any(message.text == scene.talk[-1].text for scene in SCRIPT.scenes):
            self._ask(message.id, self._asks)
        else:
            self._outbox.put_nowait(Silence(in_reply_to=message.id, why="people are talking"))
        if self.heard[-3:-2] == [STORIES[-1].talk[-1][:2]]:
            for name in self._in_lull:
                self._ask(None, name)

    async def __aiter__(self):
        while True:
            yield await self._outbox.get()


def perform(robot, patience_seconds):
    asyncio.run(ScriptedPeople(SCRIPT, robot, speed=1e6, patience_seconds=patience_seconds).run())
    return robot.heard


@pytest.mark.parametrize("name", NAMES)
def test_whoever_the_robot_asks_answers(name):
    heard = perform(Robot(name), patience_seconds=0)
    for scene in STORIES:
        assert heard[heard.index(scene.talk[-1][:2]) + 1] == (name, scene.answers[name][0].text)


def test_someone_answers_a_question_to_everyone_and_in_a_lull_they_pass_only_once():
    heard = perform(Robot(None, in_lull=["佐藤", "鈴木", None]), patience_seconds=60)
    story = STORIES[0].talk[-1]
    assert heard[heard.index(story[:2]) + 1][0] != story.speaker
    assert heard[heard.index(SCRIPT.scenes[-1].talk[0][:2]) - 1] == ("佐藤", SCRIPT.passes[0])
