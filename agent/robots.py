"""The `robots` settings, and the adapters that they ask for."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from pydantic import field_validator

from models.yaml_files import Section
from robot_bridge.adapter import Adapter, Host
from robot_bridge.adapters.options import MmdagentOptions, RosOptions

if TYPE_CHECKING:
    from robot_bridge.access import Access


class RosSettings(Section, RosOptions):
    pass


class MmdagentSettings(Section, MmdagentOptions):
    pass


class RobotsSettings(Section):
    ros: list[RosSettings] = []
    mmdagent: MmdagentSettings = MmdagentSettings()

    @field_validator("ros", mode="before")
    @classmethod
    def _one_or_many(cls, given: object) -> object:
        """One robot needs no list, and its address alone will do."""
        robots = given if isinstance(given, list) else [] if given is None else [given]
        return [{"url": robot} if isinstance(robot, str) else robot for robot in robots]


def robot_adapters(
    settings: RobotsSettings, host: Host, access: "Access", messages_per_second: int
) -> Sequence[Adapter]:
    from robot_bridge.adapters.mmdagent import MmdagentAdapter
    from robot_bridge.adapters.ros.adapter import RosbridgeAdapter

    adapters: list[Adapter] = [RosbridgeAdapter(robot, host, messages_per_second) for robot in settings.ros]
    if settings.mmdagent.enabled:
        adapters.append(MmdagentAdapter(settings.mmdagent, host, access, messages_per_second))
    return adapters
