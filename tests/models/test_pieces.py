import pytest
from transformers import AutoTokenizer

from models.encoder.network import load_splitter
from models.encoder.pieces import UNKNOWN, XlmrSplitter, cut_vocabulary
from models.hub import BASE, PIECES_FILE, base_folder


@pytest.fixture(scope="module")
def cut():
    return cut_vocabulary(base_folder() / PIECES_FILE)


def test_japanese_is_split_as_xlm_r_splits_it():
    text = "昨日、孫と3時にUSJへ行って楽しかった!"
    assert load_splitter(BASE).split(text).ids == AutoTokenizer.from_pretrained(base_folder()).encode(text)


@pytest.mark.parametrize("text", ["孫が来た。", "a beautiful day", "안녕 𠮷田", ""])
def test_serving_and_training_read_the_same_pieces(cut, text):
    model, ids = cut
    served, trained = XlmrSplitter(model).split(text, "喜び"), XlmrSplitter(model, ids).split(text, "喜び")
    assert ([ids[i] for i in served.ids], served.spans) == (trained.ids, trained.spans)
    assert (UNKNOWN in trained.ids) == text.startswith("안")
