"""However a training text is varied, its marks stay on their words."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from models.training import variation
from models.training.variation import Mark, Marked, rearranged, respelt

# Each word has the spellings that it may come out in.
TEXT = "昨日は、孫のハナと公園を歩いた。「楽しい！」って。犬は寝ていた。"
WORDS = {"of": ("孫", "まご"), "kin": ("ハナ",), "focus": ("公園", "こうえん"), "cause": ("犬", "いぬ")}
STORY = Marked(TEXT, [Mark(kind, TEXT.index(w), TEXT.index(w) + len(w)) for kind, (w, *_) in WORDS.items()])
SHARES = ["_KANA", "_NO_PARTICLE", "_UNPUNCTUATED", "_LINE_BREAK", "_FILLER", "_LAUGHTER"]


def assert_in_place(marked):
    found = {kind: marked.text[start:end] for kind, start, end in marked.marks}
    assert found.keys() == WORDS.keys() and all(found[kind] in WORDS[kind] for kind in WORDS), marked


def varied(certain, seed, story):
    with pytest.MonkeyPatch.context() as patch:
        for name in SHARES:
            patch.setattr(variation, f"{name}_SHARE", float(name in certain))
        return respelt(story, random.Random(seed))


@given(certain=st.sets(st.sampled_from(SHARES)), seed=st.integers(0, 999))
def test_under_any_mix_of_respellings(certain, seed):
    assert_in_place(varied(certain, seed, STORY.normalised()))


@pytest.mark.parametrize("share", SHARES)
def test_each_respelling_changes_the_text(share):
    story = STORY.normalised()
    assert varied([], 0, story) == story
    assert any(varied([share], seed, story).text != story.text for seed in range(5))


@given(idle=st.lists(st.sampled_from(["雨が降った", "お茶を飲んだ。"]), max_size=2), seed=st.integers(0, 999))
def test_among_moved_and_added_sentences(idle, seed):
    moved = rearranged(STORY.normalised(), idle, random.Random(seed))
    assert_in_place(moved)
    assert all(text in moved.text for text in idle)


def test_through_normalisation():
    marked = Marked("😊ﾊﾞｽで３人と会った", [Mark("focus", 1, 4), Mark("kin", 5, 7)]).normalised()
    assert [marked.text[start:end] for _, start, end in marked.marks] == ["バス", "3人"]


def test_a_text_is_never_respelt_to_nothing():
    assert varied(["_UNPUNCTUATED"], 0, Marked("。")).text == "。"
