from pathlib import Path

import pytest
import yaml
from pydantic import BaseModel

from agent.settings import Settings
from models.errors import KikiteError

SHIPPED = Path(__file__).parents[1] / "config.yaml"


def test_the_shipped_file_lists_every_setting_at_its_default():
    def names(model):
        return {name: names(value) if isinstance(value, BaseModel) else None for name, value in model}

    def listed(given, expected):
        return {name: listed(value, expected[name]) if expected.get(name) else None for name, value in given.items()}

    given = yaml.safe_load(SHIPPED.read_bytes())
    assert Settings.model_validate(given) == Settings()
    assert listed(given, names(Settings())) == names(Settings())


def load(tmp_path, text):
    (tmp_path / "config.yaml").write_bytes(text.encode())
    return Settings.load(tmp_path / "config.yaml")


def test_a_file_as_people_save_it(tmp_path):
    settings = load(
        tmp_path,
        "\ufeffEmoji:\r\n  Enabled: No\r\n  allowed: 😊, ☺\r\nrobot:\r\n  politeness: Casual\r\ncare:\r\ngroup: g.yaml",
    )
    assert (settings.emoji.enabled, settings.emoji.allowed, settings.robot.politeness) == (False, ["😊", "☺️"], "casual")
    assert settings.group == tmp_path / "g.yaml"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("emoji: {raito: 0.1}", "emoji: unknown setting `raito`; did you mean `ratio`"),
        ("emoji: {ratio: 4}", "emoji.ratio: .*less than or equal to 1"),
        ("seed: 1\nseed: 2", "line 2: .*given twice"),
        ("emoji:\n\tratio: 0.1", "line 2: not valid YAML"),
        ("seed：1", "plain colon"),
    ],
)
def test_a_slip_is_named(tmp_path, text, message):
    with pytest.raises(KikiteError, match=message):
        load(tmp_path, text)
