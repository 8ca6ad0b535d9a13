"""The robot's Japanese, read from YAML."""

from collections.abc import Collection, Sequence
from difflib import get_close_matches
from pathlib import Path
from string import Formatter
from typing import Any, Literal

from pydantic import field_validator

from models.errors import KikiteError
from models.labels import DANGER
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
        return [given] if isinstance(given, str) else [] if given is None else given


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


def _is_for_safety(key: str) -> bool:
    return key.startswith((*DANGER, "danger", "helpline"))


def _says_something(template: str) -> bool:
    """An emoji is not spoken, and a name may be unknown."""
    return any(name == "helpline" or any(map(str.isalnum, text)) for text, name, _, _ in Formatter().parse(template))


def _check_keys(place: str, given: Collection[str], bundled: Collection[str], has_own_skill: bool) -> None:
    """A mistyped key would leave the bundled entry in force, unnoticed."""
    for key in (key for key in given if key not in bundled):
        safety = [known for known in bundled if _is_for_safety(known)]
        is_slip = get_close_matches(key, safety, 1, 0.75) or get_close_matches(key, bundled, 1, 0.9)
        if is_slip or not has_own_skill:
            close = is_slip or get_close_matches(key, bundled, 1)
            hint = f"did you mean `{close[0]}`?" if close else "and `skills` lists none of your own that could use it."
            raise KikiteError(f"{place}.{key} is no bundled entry{';' if close else ','} {hint}")


class Lines:
    """The bundled lines, with each entry of the user's file in place of the bundled one of that name."""

    def __init__(self, politeness: Politeness = "polite", own: Path | None = None, skills: Sequence[str] = ()) -> None:
        """Only where `skills` names one of the user's own may the file hold entries that are not bundled."""
        bundled, edits = _LinesFile.load(BUNDLED), _LinesFile.load(own) if own else _LinesFile()
        has_own_skill = any(not name.startswith("skills.") for name in skills)
        _check_keys(f"{own}: lines", edits.lines, bundled.lines, has_own_skill)
        _check_keys(f"{own}: words", edits.words, bundled.words, has_own_skill)
        self.templates = {key: getattr(entry, politeness) for key, entry in bundled.lines.items()}
        for key, entry in edits.lines.items():
            if templates := getattr(entry, politeness):
                self._check(f"{own}: lines.{key}", templates, self.templates.get(key))
                self.templates[key] = templates
            if (
                key in bundled.lines
                and _is_for_safety(key)
                and not (templates and all(map(_says_something, templates)))
            ):
                raise KikiteError(
                    f"{own}: lines.{key} has an empty {politeness} line, and someone in danger must get an answer. "
                    "Write one, or remove the entry."
                )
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
