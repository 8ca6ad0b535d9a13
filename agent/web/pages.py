from agent.config import Settings
from robot_bridge.access import Access
from robot_bridge.adapter import Adapter


class Pages(Adapter):
    def __init__(self, settings: Settings, access: Access) -> None:
        pass


def announce(base_url: str, settings: Settings, operator_token: str) -> None:
    pass
