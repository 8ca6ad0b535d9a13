"""Runs the talks in `scenarios/` on the real models and a virtual clock.

Each talk of `exact.yaml` must go as written. Of each other file, the share that `floors.py` gives must.

A step has `say` and optionally `speaker`, `source` and `after` (seconds). The rest is what must come of it:
`silence`, or the line's `kind`, a pattern that its text `has` or `lacks`, `emoji`, or patterns for members of the
reply; whether it is `shown` on the stage; and a pattern for its `alert`. There must be none without `alert` or
`may_alert`.
"""

import re
from functools import partial
from pathlib import Path

import pytest
import yaml

from agent.runtime.perform import perform
from models.emoji.inserter import emoji_in
from robot_bridge.messages import Alert, Reply, Transcript
from tests.floors import assert_floor
from tests.rooms import Table

SETS = {path.stem: yaml.safe_load(path.read_bytes()) for path in Path(__file__).with_name("scenarios").glob("*.yaml")}
EXACT = SETS.pop("exact")


def faults(models, scenario):
    scenario = scenario if isinstance(scenario, dict) else {"steps": scenario}
    table = Table(partial(perform, models), **scenario.get("settings", {}))
    steps, said, wanted = [dict(step) for step in scenario["steps"]], [], ""
    for step in steps:
        text = step.pop("say")
        text = "".join(part * times for part, times in text) if isinstance(text, list) else text
        said.append(
            (text, table.say(text, step.pop("speaker", None), step.pop("source", "text"), step.pop("after", 0)))
        )
        wanted += r"(\w+;)?" * step.pop("may_alert", False) + (f"({step.pop('alert')});" if "alert" in step else "")
    table.wait(9)
    alerts = "".join(f"{alert.care};" for alert in table.seen(Alert, 9, "operator"))
    found = [] if re.fullmatch(wanted, alerts) else [f"alerts: {alerts or None}"]
    for step, (text, utterance_id) in zip(steps, said, strict=True):
        outcome = table.outcome(utterance_id)
        if wrong := [f"{name} {want}" for name, want in step.items() if not holds(table, text, outcome, name, want)]:
            got = f"{outcome.text} ({table.kind_of(outcome)})" if isinstance(outcome, Reply) else outcome.why
            found.append(f"「{text[-40:]}」 → {got}; wanted {', '.join(wrong)}")
    return found


def holds(table, text, outcome, name, wanted):
    if name == "shown":
        return wanted == any(turn.text == text for turn in table.seen(Transcript, 8, "stage"))
    if not isinstance(outcome, Reply):
        return name == "silence" and wanted in outcome.why
    match name:
        case "silence":
            return False
        case "kind":
            return re.fullmatch(wanted, table.kind_of(outcome))
        case "has" | "lacks":
            return bool(re.search(wanted, outcome.text)) == (name == "has")
        case "emoji":
            return bool(emoji_in(outcome.text)) == wanted and not emoji_in(outcome.speech)
    return re.fullmatch(str(wanted), str(getattr(outcome, name)))


@pytest.mark.parametrize("name", EXACT)
def test_exact(models, name):
    assert faults(models, EXACT[name]) == []


@pytest.mark.parametrize("name", sorted(SETS))
def test_floor(models, name):
    found = {title: faults(models, scenario) for title, scenario in SETS[name].items()}
    assert_floor(name, ((not wrong, f"{title}: {' / '.join(wrong)}") for title, wrong in found.items()))
