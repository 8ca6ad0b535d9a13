"""How right the estimated emotions are."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from models.analysis import Analysis
from models.corpus.rows import Row
from models.evaluation.measures import Table, mean
from models.labels import EIGHT, NEGATIVE, POSITIVE, Emotion


def _is_reversed(true: Emotion | None, named: Emotion) -> bool:
    return (true in POSITIVE and named in NEGATIVE) or (true in NEGATIVE and named in POSITIVE)


def emotion_table(rows: Sequence[Row], analyses: Sequence[Analysis]) -> Table:
    pairs = list(zip(rows, analyses, strict=True))
    felt = [(row, analysis) for row, analysis in pairs if row.emotion in EIGHT]
    named = [(row.emotion, analysis.emotion) for row, analysis in felt if analysis.emotion in EIGHT]
    figures = {
        "accuracy (highest of the eight)": mean([row.emotion is analysis.likeliest for row, analysis in felt]),
        "named a feeling": mean([analysis.emotion in EIGHT for _, analysis in felt]),
        "right, among those named": mean([true is found for true, found in named]),
        "positive and negative reversed, among those named": mean([_is_reversed(*pair) for pair in named]),
        "neutral rows given a reason": mean([bool(a.reason) for row, a in pairs if row.emotion is Emotion.NEUTRAL]),
        "act accuracy": mean([row.act is analysis.act for row, analysis in pairs if row.act]),
        "care found": mean([row.care is analysis.care for row, analysis in pairs if row.care]),
        "care false alarms": mean([bool(analysis.care) for row, analysis in pairs if row.act and not row.care]),
        "macro ROC-AUC against the readers": macro_auc(rows, [analysis.scores for analysis in analyses]),
    }
    return {name: {"value": figure} for name, figure in figures.items() if figure is not None}


def macro_auc(rows: Sequence[Row], scores: Sequence[dict[Emotion, float]]) -> float | None:
    """An emotion is present where the readers' intensity is at least 1."""
    rated = [(row.readers, found) for row, found in zip(rows, scores, strict=True) if row.readers]
    if not rated:
        return None
    from sklearn.metrics import roc_auc_score

    areas = [
        roc_auc_score(present, [found[emotion] for _, found in rated])
        for emotion in EIGHT
        if len(set(present := [readers.get(emotion, 0) >= 1 for readers, _ in rated])) == 2
    ]
    return float(sum(areas) / len(areas)) if areas else None


def confusion(rows: Sequence[Row], analyses: Sequence[Analysis]) -> Table:
    """A row for each true emotion, a column for each estimate."""
    counts = Counter((row.emotion, analysis.likeliest) for row, analysis in zip(rows, analyses, strict=True))
    return {str(true): {str(found): counts[true, found] for found in EIGHT} for true in EIGHT}


def draw_confusion(table: Table, path: Path) -> None:
    import numpy as np
    from matplotlib.figure import Figure
    from sklearn.metrics import ConfusionMatrixDisplay

    figure = Figure(figsize=(6, 5.4), layout="tight")
    counts = np.array([list(row.values()) for row in table.values()])
    display = ConfusionMatrixDisplay(counts, display_labels=list(table))
    display.plot(ax=figure.subplots(), cmap="Blues", xticks_rotation=45, colorbar=False)
    figure.savefig(path)
