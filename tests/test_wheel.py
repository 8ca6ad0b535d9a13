"""The package as pip installs it, outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
PACKAGES = ("agent", "skills", "robot_bridge", "models")


def files_in(folder):
    found = (path for package in PACKAGES for path in (folder / package).rglob("*"))
    return {path.relative_to(folder) for path in found if path.is_file() and "__pycache__" not in path.parts}


def test_the_installed_package_has_every_file_and_talks_offline(models, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, source / package, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", installed, source], check=True
    )
    assert files_in(installed) == files_in(ROOT)

    program = "import agent.cli; print(agent.cli.__file__); agent.cli.main()"
    done = subprocess.run(
        [sys.executable, "-c", program, "chat"],
        input="孫が遊びに来てくれて嬉しかった",
        capture_output=True,
        encoding="utf-8",
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(installed), "HF_HUB_OFFLINE": "1"},
    )
    assert done.stdout.startswith(str(installed)) and "joy" in done.stdout, done.stderr
