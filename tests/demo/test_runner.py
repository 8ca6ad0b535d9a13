from agent.demo.runner import demo_settings
from agent.settings import Settings


def test_keeps_the_users_robot_but_not_their_server_or_recordings(tmp_path):
    own = Settings(robot={"politeness": "casual"}, server={"host": "0.0.0.0", "token": "t"}, turns={"lull_seconds": 99})
    settings = demo_settings(own, 4, tmp_path)
    assert settings.robot == own.robot
    assert settings.server == Settings().server
    assert settings.recording.folder == tmp_path
    assert (settings.turns.lull_seconds, settings.turns.stale_seconds) == (2.5, 5)
