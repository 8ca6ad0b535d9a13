import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from models.cache import converted
from models.errors import KikiteError
from models.store import BUNDLED_SUMMARY


def test_two_first_runs_share_one_conversion_and_a_damaged_one_is_redone(monkeypatch, tmp_path):
    monkeypatch.setenv("KIKITE_CACHE", str(tmp_path))
    weights = BUNDLED_SUMMARY / "model.safetensors"
    with ThreadPoolExecutor(2) as pool:
        [folder] = set(pool.map(converted, ["t5"] * 2, [weights] * 2))
    whole = (folder / "model.bin").read_bytes()
    (folder / "model.bin").write_bytes(whole[:9000] + bytes(100) + whole[9100:])
    assert (converted("t5", weights) / "model.bin").read_bytes() == whole


def test_a_failed_conversion_says_why_and_leaves_nothing(monkeypatch, tmp_path):
    monkeypatch.setenv("KIKITE_CACHE", str(tmp_path / "cache"))
    shutil.copytree(BUNDLED_SUMMARY, tmp_path / "t5")
    (tmp_path / "t5" / "model.safetensors").write_bytes(b"cut short")
    with pytest.raises(KikiteError, match="Could not convert"):
        converted("t5", tmp_path / "t5" / "model.safetensors")
    assert not [path for path in (tmp_path / "cache").iterdir() if path.is_dir()]
