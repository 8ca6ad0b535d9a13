"""The demo's script."""

from pathlib import Path
from typing import NamedTuple

from models.yaml_files import Section

SCRIPT_FILE = Path(__file__).with_name("script.yaml")
GROUP_FILE = Path(__file__).with_name("group.yaml")


class Said(NamedTuple):
    speaker: str
    text: str
    gloss: str


class Scene(Section):
    after_lull: bool = False
    talk: list[Said]
    answers: dict[str, list[Said]] = {}

    def answer(self, asked: str | None) -> list[Said]:
        """What follows when the robot asks that person, or nobody in particular."""
        return self.answers.get(asked or "") or next(iter(self.answers.values()), [])


class Script(Section):
    scenes: list[Scene]
    passes: tuple[str, str]

    @property
    def glosses(self) -> dict[str, str]:
        talks = [talk for scene in self.scenes for talk in (scene.talk, *scene.answers.values())]
        return dict([self.passes, *((said.text, said.gloss) for talk in talks for said in talk)])
