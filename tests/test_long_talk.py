"""A hundred turns on the real models."""

import random
import re
from functools import partial

import pytest

from agent.runtime.perform import perform
from models.corpus.reading import bundled_rows
from models.emoji.amounts import take_apart
from models.emoji.inserter import emoji_in
from robot_bridge.messages import Reply
from tests.rooms import Table


def talk(models, turns):
    rows = [row for row in bundled_rows("stories") if row.is_held_out and not (row.care or row.private)]
    own = [row for row in rows if re.search("私の|うちの", row.text)]
    rng = random.Random(0)
    texts = [row.text for row in rng.sample(rows, 60) + rng.sample(own, 20)]
    texts += ["うん", "そうなの", "ありがとう", "あなたはどう思う？", "嬉しいわ"] * 4
    rng.shuffle(texts)
    table = Table(partial(perform, models))
    for text in texts[:turns]:
        table.say(text, "田中", after=15)
    return table


@pytest.fixture(scope="module")
def table(models):
    return talk(models, 100)


def test_no_sentence_but_a_backchannel_recurs_within_ten_replies(table):
    replies = table.seen(Reply)
    assert len(replies) == 100
    said = [set(re.findall("[^。？]+", r.speech)) if table.kind_of(r) != "acknowledge" else set() for r in replies]
    assert [now & earlier for i, now in enumerate(said) for earlier in said[max(0, i - 10) : i] if now & earlier] == []


def test_the_robot_never_takes_the_speakers_first_person(table):
    quoting = [reply.speech for reply in table.seen(Reply) if table.kind_of(reply).startswith(("reason", "say_back"))]
    assert len(quoting) > 30
    assert [speech for speech in quoting if re.search("私|僕|俺|(?<!の)うちの", speech)] == []


def test_emoji_are_near_the_ratio_and_varied(table):
    shown = [take_apart(reply.text) for reply in table.seen(Reply)]
    assert sum(line.count for line in shown) / sum(len(line.plain) for line in shown) == pytest.approx(0.04, abs=0.006)
    assert len({symbol for reply in table.seen(Reply) for symbol in emoji_in(reply.text)}) >= 20


def test_a_seed_makes_it_repeatable(models, table):
    assert talk(models, 15).seen(Reply) == table.seen(Reply)[:15]
