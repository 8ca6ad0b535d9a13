"""One self-contained page about a recording, and its tables as CSV."""

from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from agent.recording.figures import LATENCY_STEP_SECONDS, Figures, percentile
from agent.recording.files import write_privately
from agent.recording.reading import read_recording
from agent.recording.rows import Row, clock, conversation
from agent.recording.tables import tables
from models.errors import KikiteError
from models.labels import EIGHT, JAPANESE_NAMES


def _marked(row: Row) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is the cause."""
    text, at = row.text or "", 0
    for start, end in sorted(row.cause):
        yield text[at:start], False
        yield text[max(at, start) : end], True
        at = max(at, end)
    yield text[at:], False


def write_report(log: Path, folder: Path, *, with_private: bool = False, overwrite: bool = False) -> Path:
    """Returns the page. The files are named after the log."""
    recording = read_recording(log)
    figures = Figures(recording, conversation(recording, with_private))
    templates = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("page")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters.update(clock=clock, percentile=percentile, marked=_marked)
    html = templates.get_template("report.html").render(
        header=recording.header,
        f=figures,
        emotions={str(emotion): JAPANESE_NAMES[emotion] for emotion in EIGHT},
        latency_step=LATENCY_STEP_SECONDS,
        with_private=with_private,
    )
    page = folder / f"{log.stem}.html"
    files = {page: html.encode()} | {folder / f"{log.stem}-{name}.csv": data for name, data in tables(figures).items()}
    for path, content in files.items():
        # Someone may have added a column of their own to a table.
        if path.exists() and (path.samefile(log) or not (overwrite or path.read_bytes() == content)):
            raise KikiteError(f"{path} exists and differs. Replace it with --overwrite, or choose another --out.")
    folder.mkdir(0o700, parents=True, exist_ok=True)
    for path, content in files.items():
        write_privately(path, content)
    return page
