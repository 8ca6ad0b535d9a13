"""Settings. `config.yaml` in the repository lists and explains each one."""

import re
import sys
import unicodedata
from pathlib import Path
from typing import Annotated

from pydantic import BeforeValidator, Field, ValidationInfo, field_validator

from agent.recording.settings import RecordingSettings
from agent.robots import RobotsSettings
from agent.voice import VoiceSettings, XiaozhiSettings
from models.emoji.inserter import emoji_in
from models.settings import ModelSettings
from models.yaml_files import AnyCase, RelativePath, Section
from skills.lines import Politeness

DEFAULT_FILE = Path("config.yaml")
_PHONE_NUMBER = re.compile(r"\d{2,4}(?:-\d{2,4}){2}")

Seconds = Annotated[float, Field(ge=0)]
Count = Annotated[int, Field(ge=1)]
Secret = Annotated[str, Field(min_length=1)]


class RobotSettings(Section):
    name: str = Field("キキテ", min_length=1)
    politeness: Annotated[Politeness, AnyCase] = "polite"
    lines: RelativePath | None = None


class EmojiSettings(Section):
    enabled: bool = True
    ratio: float = Field(0.04, ge=0, le=1)
    allowed: list[str] = []

    @field_validator("allowed", mode="before")
    @classmethod
    def _one_by_one(cls, given: object) -> list[str]:
        text = "".join(map(str, given)) if isinstance(given, list) else str(given or "")
        if text and not emoji_in(text):
            raise ValueError("holds no emoji")
        return emoji_in(text)


class CareSettings(Section):
    helpline_number: str | None = None
    helpline: str = Field(
        "よりそいホットライン、0120-279-338でも、いつでも話を聞いてもらえます。", validate_default=True
    )
    quiet_turns: int = Field(4, ge=0)

    @field_validator("helpline_number", mode="before")
    @classmethod
    def _is_dialable(cls, given: object) -> str | None:
        """Without hyphens, YAML reads 0570064556 as an octal number, and a synthesiser as hundreds of millions."""
        number = None if given is None else re.sub("[‐−–ー]", "-", unicodedata.normalize("NFKC", str(given)).strip())
        if number is not None and not _PHONE_NUMBER.fullmatch(number):
            raise ValueError("should be a telephone number with hyphens, such as 0120-279-226")
        return number

    @field_validator("helpline")
    @classmethod
    def _with_local_number(cls, sentence: str, info: ValidationInfo) -> str:
        if not (number := info.data.get("helpline_number")):
            return sentence
        if not _PHONE_NUMBER.search(sentence):
            raise ValueError("holds no telephone number for `helpline_number` to replace")
        return _PHONE_NUMBER.sub(number, sentence, count=1)


class AlertSettings(Section):
    notify: Annotated[list[Secret], BeforeValidator(lambda urls: [urls] if isinstance(urls, str) else urls or [])] = []
    include_words: bool = False
    repeat_seconds: float = Field(300.0, gt=0)


class TurnSettings(Section):
    end_of_turn_seconds: Seconds = 1.2
    continuing_seconds: Seconds = 2.5
    leave_to_others_seconds: Seconds = 2.5
    stale_seconds: Seconds = 5.0
    mute_seconds: Seconds = 120.0
    lull_seconds: float = Field(10.0, gt=0)
    invite_again_seconds: Seconds = 180.0
    invite_willing_again_seconds: Seconds = 60.0
    absent_seconds: Seconds = 600.0
    phantom_phrases: list[str] = ["ご視聴ありがとうございました", "チャンネル登録", "ご視聴いただき"]


class ServerSettings(Section):
    host: str = "127.0.0.1"
    port: int = Field(8765, ge=0, le=65535)
    token: Secret | None = None
    operator_token: Secret | None = None
    host_names: list[Annotated[str, AnyCase]] = []
    certificate: RelativePath | None = None
    private_key: RelativePath | None = None


class Limits(Section):
    text_characters: Count = 2000
    frame_bytes: Count = 65536
    messages_per_second: Count = 50
    speakers_per_room: Count = 32
    waiting_turns_per_room: Count = 200
    wait_seconds: float = Field(5.0, gt=0)
    skill_seconds: float = Field(10.0, gt=0, le=3600)
    rooms: Count = 1000
    idle_room_seconds: Seconds = 1800.0


class Settings(Section):
    robot: RobotSettings = RobotSettings()
    seed: int | None = None
    skills: list[str] = [
        "skills.repair.Repair",
        "skills.small_talk.SmallTalk",
        "skills.reason.Reason",
        "skills.empathy.Empathy",
    ]
    emoji: EmojiSettings = EmojiSettings()
    care: CareSettings = CareSettings()
    alerts: AlertSettings = AlertSettings()
    group: RelativePath | None = None
    turns: TurnSettings = TurnSettings()
    models: ModelSettings = ModelSettings()
    server: ServerSettings = ServerSettings()
    recording: RecordingSettings = RecordingSettings()
    voice: VoiceSettings = VoiceSettings()
    xiaozhi: XiaozhiSettings = XiaozhiSettings()
    robots: RobotsSettings = RobotsSettings()
    limits: Limits = Limits()


def load_settings(path: Path | None) -> Settings:
    """From that file, else `./config.yaml`, else the defaults."""
    if path is None and not DEFAULT_FILE.exists():
        return Settings()
    path = path or DEFAULT_FILE
    sys.path.append(str(path.resolve().parent))  # A user's own skills live beside the file.
    return Settings.load(path)
