"""The emoji paper's measures."""

from collections import Counter
from collections.abc import Iterable, Sequence

from models.emoji.amounts import Decorated, insert, take_apart
from models.evaluation.measures import f_score


def measure_emoji(posts: Sequence[Decorated], outputs: Sequence[str]) -> dict[str, float]:
    """Each output answers its post's text and level. As in the paper, F is over the outputs that kept the text."""
    found = [take_apart(output) for output in outputs]
    kept = [(post, ours) for post, ours in zip(posts, found, strict=True) if ours.plain == post.plain]
    true_places = sum(len(post.runs) for post, _ in kept)
    our_places = sum(len(ours.runs) for _, ours in kept)
    same_places = sum(len(post.runs.keys() & ours.runs.keys()) for post, ours in kept)
    same_runs = sum(len(post.runs.items() & ours.runs.items()) for post, ours in kept)
    controlled = sum(bool(ours.count) and ours.level == post.level for post, ours in zip(posts, found, strict=True))
    return {
        "position precision": same_places / max(our_places, 1),
        "position recall": same_places / max(true_places, 1),
        "position F": f_score(same_places, our_places, true_places),
        "exact precision": same_runs / max(our_places, 1),
        "exact recall": same_runs / max(true_places, 1),
        "exact F": f_score(same_runs, our_places, true_places),
        "level control": controlled / len(posts),
        "text preservation": len(kept) / len(posts),
        "different emoji": len({symbol for ours in found for run in ours.runs.values() for symbol in run}),
    }


def commonest_at_end(posts: Sequence[Decorated], learnt_from: Iterable[Decorated]) -> list[str]:
    uses = Counter(run for post in learnt_from for run in post.runs.values() if len(run) == 1)
    return [insert(post.plain, {len(post.plain): max(uses, key=uses.__getitem__, default=())}) for post in posts]
