"""Raw posts as training examples for the emoji heads."""

import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import regex

from models.emoji.amounts import Decorated, as_example, canonical, insert
from models.emoji.network import EmojiTarget
from models.emoji.slots import find_slots
from models.encoder.pieces import Splitter
from models.errors import KikiteError
from models.japanese.words import split_words

MAX_POST_CHARACTERS = 160
_MIN_USES = 2
_MAX_EMOJI_A_KEYWORD = 3
_NOISE = regex.compile(r"https?://\S+|[@＠][A-Za-z0-9_]+|[#＃]\w+")
# 「うえ」 or 「い」 would match by accident, and a lone skin tone or flag letter would join its neighbour.
_WEAK_KEYWORD = regex.compile(r"\p{Hiragana}{1,2}|[\p{Katakana}\p{ASCII}]")
_JOINS = regex.compile(r"^[\p{Emoji_Modifier}\p{Regional_Indicator}\p{ASCII}]")

Posts = Callable[[], Iterable[str]]


def usable_posts(posts: Iterable[str]) -> Iterator[Decorated]:
    """The paper's preprocessing: no links, hashtags or account names. Posts without emoji or text are passed over."""
    for post in posts:
        example = as_example(_NOISE.sub("", post))
        if example.runs and example.plain.strip() and len(example.plain) <= MAX_POST_CHARACTERS:
            yield example


def with_full_stops(post: str) -> str:
    """いいね😊 → いいね。😊 Posts drop the 。 before an emoji, but the texts to decorate have it."""
    example = as_example(post)
    words = {word.end: word for word in split_words(example.plain)}
    ends = [at for at in example.runs if (w := words.get(at)) and (w.subpos == "終助詞" or w.form.startswith("終止形"))]
    return insert(example.plain, {at: ("。", *run) if at in ends else run for at, run in example.runs.items()})


def read_annotations(path: Path) -> dict[str, list[str]]:
    """Keywords for each emoji, its name first, from CLDR's `annotations.json`."""
    try:
        entries = json.loads(path.read_bytes())["annotations"]["annotations"]
    except (ValueError, KeyError, TypeError) as error:
        raise KikiteError(f"{path} is not CLDR's annotations.json.") from error
    return {canonical(symbol): entry.get("tts", []) + entry.get("default", []) for symbol, entry in entries.items()}


class EmojiExamples:
    """Reads the posts once for their vocabulary, and again for each epoch: a file is never held in memory."""

    def __init__(self, posts: Posts, annotations: dict[str, list[str]], guess_penalty: float = 0.0) -> None:
        self._posts = posts
        self.guess_penalty = guess_penalty
        uses: Counter[str] = Counter()
        self.post_count = 0
        for example in usable_posts(posts()):
            self.post_count += 1
            uses.update(symbol for run in example.runs.values() for symbol in run)
        self.vocabulary = [s for s, count in uses.most_common() if count >= _MIN_USES and not _JOINS.match(s)]
        if not self.vocabulary:
            raise KikiteError("The data needs posts with text and emoji, and some emoji that is used twice.")
        meanings: defaultdict[str, list[str]] = defaultdict(list)
        for symbol in self.vocabulary:
            for keyword in dict.fromkeys(annotations.get(symbol, [])):
                meanings[keyword].append(symbol)
        self.keywords = {
            keyword: symbols
            for keyword, symbols in meanings.items()
            if len(symbols) <= _MAX_EMOJI_A_KEYWORD and not _WEAK_KEYWORD.fullmatch(keyword)
        }
        self._names = [annotations[symbol][0] + symbol for symbol in self.vocabulary if annotations.get(symbol)]

    def __len__(self) -> int:
        return self.post_count + len(self._names)

    def epoch(self, splitter: Splitter) -> Iterator[tuple[list[int], EmojiTarget]]:
        ids = {symbol: i for i, symbol in enumerate(self.vocabulary)}
        for source in (self._names, self._posts()):
            for example in usable_posts(source):
                inputs, slots = find_slots(example.plain, example.level, splitter, self.keywords)
                runs = {at: [ids[symbol] for symbol in run if symbol in ids] for at, run in example.runs.items()}
                if slots := [slot for slot in slots if slot.window == 0]:
                    yield inputs[0].ids, EmojiTarget(slots, runs)
