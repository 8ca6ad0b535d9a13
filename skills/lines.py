"""The robot's Japanese, read from YAML."""

from difflib import get_close_matches
from pathlib import Path
from string import Formatter
from typing import Any, Literal

from pydantic import field_validator

from models.errors import KikiteError
from models.yaml_files import Section

Politeness = Literal["polite", "casual"]

BUNDLED = Path(__file__).with_name("lines.yaml")
_ALWAYS_KNOWN = {"robot", "name"}


class _Variants(Section):
    polite: list[str] = []
    casual: list[str] = []

    @field_validator("polite", "casual", mode="before")
    @classmethod
    def _one_or_many(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given


class _LinesFile(Section):
    lines: dict[str, _Variants] = {}
    words: dict[str, list[str]] = {}
    people: dict[str, str] = {}
    readings: dict[str, str] = {}

    @field_validator("lines", mode="before")
    @classmethod
    def _same_for_both(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        return {str(k).lower(): v if isinstance(v, dict) else {"polite": v, "casual": v} for k, v in given.items()}


def _placeholders(templates: list[str]) -> set[str]:
    return {name for template in templates for _, name, _, _ in Formatter().parse(template) if name is not None}


class Lines:
    """The bundled lines, with each entry of the user's file in place of the bundled one of that name."""

    def __init__(self, politeness: Politeness = "polite", own: Path | None = None) -> None:
        bundled, edits = _LinesFile.load(BUNDLED), _LinesFile.load(own) if own else _LinesFile()
        self.templates = {key: getattr(entry, politeness) for key, entry in bundled.lines.items()}
        for key, entry in edits.lines.items():
            if key not in self.templates and (close := get_close_matches(key, self.templates, 1, 0.9)):
                raise KikiteError(f"{own}: lines.{key} is no bundled entry; did you mean `{close[0]}`?")
            if templates := getattr(entry, politeness):
                self._check(f"{own}: lines.{key}", templates, self.templates.get(key))
                self.templates[key] = templates
        self.words = bundled.words | edits.words
        self.people = bundled.people | edits.people
        self.readings = bundled.readings | edits.readings

    @staticmethod
    def _check(place: str, templates: list[str], replaced: list[str] | None) -> None:
        """A misspelt placeholder is reported at the start, not in front of a person."""
        try:
            used = _placeholders(templates)
        except ValueError as error:
            raise KikiteError(f"{place}: {error}.") from error
        if replaced and (unknown := used - (known := _placeholders(replaced) | _ALWAYS_KNOWN)):
            raise KikiteError(
                f"{place}: unknown placeholder {{{min(unknown)}}}; it may use {', '.join(sorted(known))}."
            )

    def mentions(self, kind: str, text: str) -> bool:
        """Whether the text holds one of the `words` of that kind."""
        return any(word in text for word in self.words[kind])
