"""ML-Ask, the dictionary baseline, on a file with readers' intensities such as WRIME's.

pip install pymlask ipadic
python -m benchmarks.ml_ask FILE
"""

from pathlib import Path

import ipadic
import typer
from mlask import MLAsk

from models.corpus.reading import read_rows
from models.evaluation.emotion import macro_auc
from models.labels import EIGHT

# Its classes for shame and excitement have no counterpart, and it has none for anticipation.
CLASSES = {"yorokobi": "joy", "yasu": "joy", "aware": "sadness", "ikari": "anger", "kowa": "fear", "iya": "disgust"}
CLASSES |= {"suki": "trust", "odoroki": "surprise"}


def main(file: Path) -> None:
    rows, analyser, scores = read_rows(file), MLAsk(ipadic.MECAB_ARGS), []
    for row in rows:
        found = analyser.analyze(row.text).get("emotion") or {}
        scores.append({e: sum(len(words) for name, words in found.items() if CLASSES.get(name) == e) for e in EIGHT})
    print(f"macro ROC-AUC against the readers: {macro_auc(rows, scores):.3f}")


if __name__ == "__main__":
    typer.run(main)
