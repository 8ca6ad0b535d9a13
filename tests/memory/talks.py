"""A stand-in model that reads its labels from the test: 犬のポチ | pet=ポチ of=犬"""

from functools import partial

from agent.room import events
from agent.runtime.perform import perform
from harness.models import stand_in
from tests.labelling import analysis_of
from tests.rooms import Table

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
    analysis = analysis_of(line)
    _analyses[analysis.text] = analysis
    return analysis.text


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
