"""Whether and where to record."""

from pathlib import Path

from models.yaml_files import RelativePath, Section


class RecordingSettings(Section):
    enabled: bool = False
    folder: RelativePath = Path("recordings")
