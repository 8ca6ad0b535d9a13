from collections.abc import Sequence

from models.yaml_files import Section
from robot_bridge.adapter import Adapter, Host


class RobotsSettings(Section):
    pass


def dialling_adapters(settings: RobotsSettings, host: Host) -> Sequence[Adapter]:
    return ()
