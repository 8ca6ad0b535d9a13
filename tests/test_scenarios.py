"""Runs the talks in `scenarios/` on the real models and a virtual clock.

A step has `say` and optionally `speaker`, `source` and `after` (seconds). The rest is what its outcome must be:
`silence`, or the line's `kind`, a pattern that its text `has` or `lacks`, `emoji`, `alert`, or members of the reply.
"""

import re
from functools import partial
from pathlib import Path

import pytest
import yaml

from agent.runtime.perform import perform
from models.emoji.inserter import emoji_in
from robot_bridge.messages import Alert, Reply
from tests.rooms import Table

SCENARIOS = {
    f"{path.stem}: {name}": scenario
    for path in sorted(Path(__file__).with_name("scenarios").glob("*.yaml"))
    for name, scenario in yaml.safe_load(path.read_bytes()).items()
}


@pytest.mark.parametrize("name", SCENARIOS)
def test_scenario(models, name):
    scenario = SCENARIOS[name] if isinstance(SCENARIOS[name], dict) else {"steps": SCENARIOS[name]}
    table = Table(partial(perform, models), **scenario.get("settings", {}))
    steps = [dict(step) for step in scenario["steps"]]
    ids = []
    for step in steps:
        text = step.pop("say")
        text = "".join(part * times for part, times in text) if isinstance(text, list) else text
        ids.append(table.say(text, step.pop("speaker", None), step.pop("source", "text"), step.pop("after", 0)))
    table.wait(9)
    alerts = [step.pop("alert") for step in steps if "alert" in step]
    assert [alert.care for alert in table.seen(Alert, 9, "operator")] == alerts
    for step, utterance_id in zip(steps, ids, strict=True):
        outcome = table.outcome(utterance_id)
        if "silence" in step:
            assert step["silence"] in getattr(outcome, "why", ""), outcome
            continue
        assert isinstance(outcome, Reply), outcome
        assert re.fullmatch(step.pop("kind", ".*"), table.kind_of(outcome)), outcome
        assert re.search(step.pop("has", ""), outcome.text), outcome
        assert not re.search(step.pop("lacks", "(?!)"), outcome.text), outcome
        if "emoji" in step:
            assert bool(emoji_in(outcome.text)) == step.pop("emoji"), outcome
        assert not emoji_in(outcome.speech)
        for member, pattern in step.items():
            assert re.fullmatch(str(pattern), str(getattr(outcome, member))), outcome
