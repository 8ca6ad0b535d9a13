"""YAML files that people edit: settings, groups, lines."""

import difflib
from collections.abc import Hashable
from pathlib import Path
from typing import Annotated, Any, Self

import yaml
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from models.errors import KikiteError
from models.files import column_name, explain, read_lines, where


class _Loader(yaml.CSafeLoader):
    """Refuses a key that is given twice, where PyYAML would silently keep the last."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value).lower()) in seen:
                raise yaml.MarkedYAMLError(problem=f"`{key.value}` is given twice", problem_mark=key.start_mark)
            seen.add(name)
        return super().construct_mapping(node, deep)


def read_yaml(path: Path) -> dict[str, Any]:
    text = "\n".join(line for _, line in read_lines(path))
    try:
        content = yaml.load(text, _Loader)
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        place = where(path, mark.line + 1) if mark else path
        raise KikiteError(f"{place}: not valid YAML: {getattr(error, 'problem', error)}.") from error
    if not isinstance(content, dict | None):
        raise KikiteError(f"{path} should hold `name: value` lines, with a plain colon and a space after it.")
    return content or {}


class Section(BaseModel):
    """Part of a YAML file that people edit. Names match in any letter case, and an unknown one is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _known_names(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return {} if given is None else given
        named = {column_name(str(name)).replace("-", "_"): value for name, value in given.items()}
        for name in named.keys() - cls.model_fields.keys():
            close = difflib.get_close_matches(name, cls.model_fields, 1)
            hint = f"did you mean `{close[0]}`?" if close else f"known here: {', '.join(cls.model_fields)}"
            raise ValueError(f"unknown setting `{name}`; {hint}")
        return named

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            return cls.model_validate(read_yaml(path), context=path.parent)
        except ValidationError as error:
            raise KikiteError(f"{path}: {explain(error)}") from error


# A path in such a file is relative to the file.
RelativePath = Annotated[Path, AfterValidator(lambda path, info: (info.context or Path()) / path.expanduser())]
# `Polite` is `polite`, and `log only` is `log_only`.
AnyCase = BeforeValidator(lambda value: column_name(value) if isinstance(value, str) else value)
