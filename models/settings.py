"""Which models to serve, and how."""

from pydantic import Field

from models.yaml_files import RelativePath, Section


class ModelSettings(Section):
    """Each folder is one that `kikite train` wrote; None is the bundled model."""

    emotion: RelativePath | None = None
    summary: RelativePath | None = None
    emoji: RelativePath | None = None
    encoder: RelativePath | None = None
    min_confidence: float = Field(0.5, ge=0, le=1)
    workers: int | None = Field(None, ge=1, le=64)
