"""A stand-in model that reads its labels from the test: 犬のポチ | pet=ポチ of=犬"""

from dataclasses import replace
from functools import partial

from agent.room import events
from agent.runtime.perform import perform
from harness.models import stand_in
from models.corpus.labels import intent_acts
from models.labels import Act, Care, FactKind, FocusType, Relation
from models.understanding.heads import NONE
from models.understanding.reading import Fact, Focus, Reading
from tests.rooms import Table, by_known_words

DOG = "犬のポチがね | pet=ポチ of=犬"
WHICH_DOG = "うちの犬の名前は？ | recall_pet of=犬"
YAMADA = "山田と申します | tells_name name=山田"
WHO_AM_I = "私の名前、覚えてる？ | recall_name"
KYOTO = "来月、京都へ行くの | plan=京都"
HELLO = "こんにちは | greeting"
FORGET_ALL = "私のことは全部忘れて | forget_me"

_analyses = {}
models = stand_in(_analyses.__getitem__)


def labelled(line):
    """Teaches `models` the line's labels, and returns its text."""
    text, _, labels = line.partition(" | ")
    analysis, reading = by_known_words("…"), Reading(relations={Relation.NEW: 1.0}, situations={NONE: 1.0})
    for label, _, word in (label.partition("=") for label in labels.split()):
        span = text.index(word), text.index(word) + len(word)
        if word and label in list(FactKind):
            reading = replace(reading, facts=(*reading.facts, Fact(FactKind(label), span)))
        elif word:
            reading = replace(reading, focus=Focus(span, 1.0, {kind: float(kind == label) for kind in FocusType}))
        elif label in list(Relation):
            reading = replace(reading, relations={Relation(label): 1.0})
        elif label in list(Care):
            analysis = replace(analysis, care=Care(label))
        elif label == "private":
            analysis = replace(analysis, private=True)
        else:
            analysis, reading = replace(analysis, act=Act(intent_acts()[label])), replace(reading, intent=label)
    _analyses[text] = replace(analysis, text=text, reading=reading)
    return text


class Chat(Table):
    def __init__(self, **settings):
        super().__init__(partial(perform, models), emoji={"enabled": False}, **settings)

    @property
    def last_turn(self):
        return [effect.id for _, effect in self.log if isinstance(effect, events.Turn)][-1]

    def tell(self, *lines, speaker=None):
        """Returns the reply to the last."""
        for line in lines:
            utterance = self.say(labelled(line), speaker)
            self.wait(9)
        return getattr(self.outcome(utterance), "text", "")
