"""Users' own models, trained for real on a few rows and then served."""

import json
import random

import pytest
import torch
from transformers import BertConfig, BertJapaneseTokenizer, BertModel

from models.emoji.amounts import take_apart
from models.training import loop

ROWS = [
    {"text": "朝は晴れ。孫が来ました。", "emotion": "joy", "cause": [[5, 11]], "summaries": ["孫が来たから嬉しい。"]},
    {
        "text": "皿が割れました。昼の話。",
        "emotion": "sadness",
        "cause": [[0, 7]],
        "summaries": ["皿が割れたから悲しい。"],
    },
]


@pytest.fixture
def kikite(real_kikite):
    return real_kikite


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "rows.jsonl"
    path.write_text("\n".join(map(json.dumps, ROWS)), encoding="utf-8")
    return path


def analysed(kikite, tmp_path, setting, rows):
    (tmp_path / "config.yaml").write_text(f"models: {{{setting}: own}}", encoding="utf-8")
    done = kikite("analyze", "--jsonl", "--json", input="\n".join(map(json.dumps, rows)))
    assert not done.returncode, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.fixture
def own_cache(monkeypatch, tmp_path, models):
    """Keeps these throwaway models out of the user's cache, without converting the bundled ones again."""
    from models.cache import cache_folder

    cache = tmp_path / "cache"
    cache.mkdir()
    for folder in cache_folder().iterdir():
        if folder.is_dir():
            (cache / folder.name).symlink_to(folder)
    monkeypatch.setenv("KIKITE_CACHE", str(cache))


def test_a_pretrained_t5_is_extended_and_writes_the_reason(kikite, tmp_path, data, own_cache):
    done = kikite(
        "train",
        "summary",
        "--base",
        "google-t5/t5-small",
        "--data",
        data,
        "--out",
        "own",
        "--epochs",
        80,
        "--learning-rate",
        1e-3,
    )
    assert "they were added" in done.stderr
    found = analysed(kikite, tmp_path, "summary", ROWS)
    assert [(row["reason"], row["reason_by"]) for row in found] == [(row["summaries"][0], "t5") for row in ROWS]


def test_the_sbert_baseline_is_selectable(kikite, tmp_path, data):
    kikite("train", "sbert", "--data", data, "--out", "own", "--epochs", 1)
    found = analysed(kikite, tmp_path, "summary", ROWS)
    assert [(row["reason"], row["reason_by"]) for row in found] == [
        ("孫が来たので嬉しい。", "sbert"),
        ("皿が割れたので悲しい。", "sbert"),
    ]
    assert "already holds" in kikite("train", "sbert", "--data", data, "--out", "own").stderr


def test_an_emotion_model_changes_the_emotion_and_nothing_else(kikite, tmp_path, own_cache):
    (tmp_path / "rows.csv").write_text("本文,感情\n雨が降りました,喜び\n晴れました,悲しみ\n", encoding="utf-8-sig")
    kikite("train", "emotion", "--data", "rows.csv", "--out", "own", "--epochs", 20)
    rain, sun, hello = analysed(
        kikite, tmp_path, "emotion", [{"text": t} for t in ("雨が降りました", "晴れました", "こんにちは")]
    )
    assert (rain["emotion"], sun["emotion"], hello["act"]) == ("joy", "sadness", "greeting")


def test_emoji_on_an_encoder_with_the_papers_tokenizer(kikite, tmp_path):
    base = tmp_path / "bert"
    base.mkdir()
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"1 2 3 猫 雨 が 好き 降る".split()]
    (base / "vocab.txt").write_text("\n".join(words), encoding="utf-8")
    mecab = {"word_tokenizer_type": "mecab", "mecab_kwargs": {"mecab_dic": "unidic_lite"}}
    BertJapaneseTokenizer(str(base / "vocab.txt"), **mecab).save_pretrained(base)
    torch.manual_seed(0)
    BertModel(
        BertConfig(vocab_size=len(words), hidden_size=32, num_hidden_layers=1, num_attention_heads=2)
    ).save_pretrained(base)
    (tmp_path / "posts.txt").write_text("猫🐱が好き\n絵文字なし\n雨が降る☔\n" * 16, encoding="utf-8")
    kikite("train", "emoji", "--data", "posts.txt", "--base", "bert", "--out", "own", "--epochs", 60)
    (tmp_path / "config.yaml").write_text("models: {emoji: own}", encoding="utf-8")
    outputs = kikite("emoji", "--ratio", 0.25, input="猫が好き\n雨が降る\n").stdout.splitlines()
    assert [take_apart(output).runs for output in outputs] == [{1: ("🐱",)}, {4: ("☔",)}]


def test_eval(kikite, tmp_path, data):
    tables = json.loads(kikite("eval", "emotion", "--data", data, "--plot", "matrix.png", "--json").stdout)
    assert tables["Emotion"]["accuracy (highest of the eight)"]["value"]["value"] == 1
    assert (tmp_path / "matrix.png").read_bytes().startswith(b"\x89PNG")
    tables = json.loads(kikite("eval", "summary", "--data", data, "--json").stdout)
    assert tables["Served reasons"]["written by T5"]["value"]["value"] == 1
    assert "level control" in kikite("eval", "emoji").stdout


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)

    def train(folder, fail_at=None):
        torch.manual_seed(0)
        model, steps = torch.nn.Linear(1, 1), []

        def loss_of(batch):
            if len(steps) == fail_at:
                raise KeyboardInterrupt
            steps.append(batch)
            return model(torch.tensor(batch, dtype=torch.float32)[:, None]).float().square().mean()

        batches = loop.batches_by_length(range(40), lambda row: row, 4, random.Random(0))
        loop.fit(model, [{"params": model.parameters(), "lr": 0.1}], batches, loss_of, loop.Run(folder, "run", 40))
        return model.weight.item(), len(steps)

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "a", fail_at=6)
    assert train(tmp_path / "a") == (train(tmp_path / "b")[0], 4)
