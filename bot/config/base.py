"""What all parts of the config share."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, StringConstraints, ValidationInfo


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    folder: Path = (info.context or {}).get("folder", Path())
    return folder / path.expanduser()


def _is_variable_name(name: str) -> str:
    # The value is not shown: it may be a token that was pasted here by mistake.
    if not name.isidentifier() or len(name) > 64:
        raise ValueError("this takes the name of an environment variable, never the secret itself")
    return name


LocalPath = Annotated[Path, AfterValidator(_beside_the_file)]
VariableName = Annotated[str, AfterValidator(_is_variable_name)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
