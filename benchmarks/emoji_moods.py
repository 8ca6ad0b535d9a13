"""Whether bad news stays free of cheerful emoji, and how many different emoji the stories get.

python -m benchmarks.emoji_moods STORIES.jsonl
"""

from pathlib import Path

import typer

from models.corpus.reading import read_rows
from models.emoji.amounts import is_reachable, take_apart
from models.emoji.inserter import emoji_in, emoji_of_kind
from models.labels import NEGATIVE
from models.served import Models


def main(stories: Path, show: bool = False) -> None:
    rows, models = read_rows(stories), Models()
    for level in (1, 2, 3):
        outputs = list(models.add_emoji([row.text for row in rows], level=level))
        bad = [text for row, text in zip(rows, outputs, strict=True) if row.emotion in NEGATIVE]
        cheered = [text for text in bad if emoji_of_kind("cheerful") & set(emoji_in(text))]
        reachable = [found for found in map(take_apart, outputs) if is_reachable(level, len(found.plain))]
        print(
            f"level {level}: {len(cheered)} of {len(bad)} bad-news stories got a cheerful emoji;",
            f"{len(set(emoji_in(''.join(outputs))))} different emoji;",
            f"level met for {sum(found.level == level for found in reachable)} of {len(reachable)}",
            *([f"\n{text}" for text in cheered + outputs[::16]] if show else []),
        )


if __name__ == "__main__":
    typer.run(main)
