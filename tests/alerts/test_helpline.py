import pytest

from agent.settings import load_settings
from models.errors import KikiteError
from tests.alerts.consoles import say
from tests.serving import running_server
from tests.stand_ins import MODELS


@pytest.mark.parametrize(
    ("number", "shown", "spoken"),
    [(None, "0120-279-338", "サンサンハチ"), ("０１２０－２７９－２２６", "0120-279-226", "ニーニーロク")],
)
def test_the_robot_gives_the_local_number(number, shown, spoken):
    with running_server(MODELS, care={"helpline_number": number}) as server:
        reply = say(server, "101", "もう死んでしまいたい")
    assert f"よりそいホットライン、{shown}でも" in reply["text"] and spoken in reply["speech"]


@pytest.mark.parametrize(
    ("care", "message"),
    [
        ("{helpline_number: 0570064556}", "with hyphens"),
        ("{helpline_number: 0120-279-226, helpline: 職員室は一階です。}", "no telephone number"),
    ],
)
def test_a_number_that_would_not_be_said_as_meant_is_refused(tmp_path, care, message):
    (tmp_path / "config.yaml").write_text(f"care: {care}", encoding="utf-8")
    with pytest.raises(KikiteError, match=message):
        load_settings(tmp_path / "config.yaml")
