"""Distillation, on a tiny encoder."""

import pytest
import torch
from transformers import BertConfig, BertModel, BertTokenizer

from models.corpus.rows import Row
from models.encoder.network import load_merged
from models.encoder.runtime import Encoder
from models.labels import Act, Care, Emotion
from models.training.encoder import train_encoder
from models.understanding.heads import CLASSES, run_heads

WORDS = ["猫", "雨", "空", "海", "山", "川"]
EMOTIONS = [Emotion.JOY, Emotion.SADNESS, Emotion.FEAR, Emotion.ANGER, Emotion.TRUST, Emotion.SURPRISE]
CARES = [None, *Care, None]


@pytest.fixture
def base(tmp_path):
    folder, vocabulary = tmp_path / "bert", ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *WORDS]
    BertTokenizer({word: i for i, word in enumerate(vocabulary)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(vocabulary), initializer_range=0.3, **sizes)).save_pretrained(folder)
    return str(folder)


def test_a_shallower_encoder_learns_feelings_from_its_teacher_and_acts_from_the_labels(base, tmp_path):
    def rows(act, emotions):
        return [Row(text=t, emotion=e, act=act, care=c) for t, e, c in zip(WORDS, emotions, CARES, strict=True)]

    teacher, student = tmp_path / "teacher", tmp_path / "student"
    train_encoder(teacher, rows=rows(Act.STORY, EMOTIONS), epochs=100, base=base)
    chat = ["空と海と山と川と猫と雨の話"]
    train_encoder(
        student, rows=rows(Act.THANKS, [None] * 6), epochs=200, base=base, layers=1, teacher=teacher, everyday=chat
    )
    assert len(load_merged(base, student).encoder.layer) == 1
    encoder = Encoder(student, "emotion")
    found = [run_heads(encoder.heads, states) for states in encoder.encode([encoder.split(word) for word in WORDS])]
    assert [CLASSES["emotion"][outputs.emotion.argmax()] for outputs in found] == EMOTIONS
    assert {CLASSES["act"][outputs.act.argmax()] for outputs in found} == {Act.THANKS}
