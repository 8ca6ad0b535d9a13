"""Reading users' text, JSON Lines and CSV files, with the line number for every complaint."""

import csv
import json
import sys
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import nullcontext
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from models.errors import KikiteError

Model = TypeVar("Model", bound=BaseModel)

STANDARD_INPUT = Path("-")
_HEADER_LINES = 20


def where(path: Path, line: int) -> str:
    return f"{'standard input' if path == STANDARD_INPUT else path}, line {line}"


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Numbered lines of a UTF-8 file or of standard input, without their line ends."""
    try:
        with nullcontext(sys.stdin) if path == STANDARD_INPUT else path.open(encoding="utf-8-sig") as file:
            for number, line in enumerate(file, 1):
                yield number, line.removesuffix("\n")
    except UnicodeDecodeError as error:
        name = "Standard input" if path == STANDARD_INPUT else path
        raise KikiteError(f"{name} is not UTF-8 text. Save it as UTF-8 (in Excel: CSV UTF-8).") from error


def read_json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in read_lines(path):
        if not line.strip():
            continue
        try:
            record = json.loads(line)
        except (ValueError, RecursionError) as error:
            raise KikiteError(f"{where(path, number)}: not valid JSON ({getattr(error, 'msg', error)}).") from error
        if not isinstance(record, dict):
            raise KikiteError(f"{where(path, number)}: expected one JSON object on each line.")
        yield number, record


def column_name(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).strip().lower().replace(" ", "_")


def read_table(path: Path, key_columns: Collection[str]) -> Iterator[tuple[int, dict[str, str]]]:
    """Filled cells of each CSV or TSV row, by column name. The header is the first row with one of `key_columns`."""
    lines = (line + "\n" for _, line in read_lines(path))
    for number, line in enumerate(islice(lines, _HEADER_LINES)):
        start = line[: csv.field_size_limit()]
        headers = {d: [column_name(cell) for cell in next(csv.reader([start], delimiter=d), [])] for d in ",\t;|"}
        if delimiters := [d for d, names in headers.items() if set(names) & set(key_columns)]:
            yield from _table_rows(path, chain([line], lines), delimiters[0], number)
            return
    raise KikiteError(f"{path} has no header row with a column named {' or '.join(key_columns)}.")


def _table_rows(path: Path, lines: Iterator[str], delimiter: str, skipped: int) -> Iterator[tuple[int, dict[str, str]]]:
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
    number = skipped + 1
    try:
        names = [column_name(cell) for cell in next(reader)]
        if twice := [name for name, count in Counter(names).items() if name and count > 1]:
            raise csv.Error(f"two columns are named {twice[0]}")
        number = skipped + reader.line_num + 1
        for row in reader:
            cells = [cell.strip() for cell in row]
            if any(cells[len(names) :]):
                raise csv.Error(f"more cells than the header has; quote any text that holds {delimiter!r}")
            if any(cell.strip("`") for cell in cells) and [column_name(cell) for cell in cells] != names:
                yield number, {name: cell for name, cell in zip(names, cells, strict=False) if cell}
            number = skipped + reader.line_num + 1
    except csv.Error as error:
        raise KikiteError(f"{where(path, number)}: {error}.") from error


def explain(error: ValidationError) -> str:
    """The first complaint, as `member: what is wrong`."""
    first = error.errors()[0]
    message = first["msg"].removeprefix("Value error, ")
    if first["type"] == "string_pattern_mismatch" and first["ctx"]["pattern"] == r"\S":
        message = "is empty"
    elif first["type"] in ("enum", "literal_error"):
        message += f", not {str(first['input'])[:40]!r}"
    member = ".".join(map(str, first["loc"]))
    return f"{member}: {message}" if member else message


def validated(model: type[Model], record: dict[str, Any], path: Path, line: int) -> Model:
    try:
        return model.model_validate(record)
    except ValidationError as error:
        raise KikiteError(f"{where(path, line)}: {explain(error)}") from error
