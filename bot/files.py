"""Reading people's YAML and JSON files into models, with errors that name the place and the mend."""

import json
from collections.abc import Hashable, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

import yaml
from pydantic import BaseModel, ValidationError

from parsers.text import decode
from relay.errors import CommishError

M = TypeVar("M", bound=BaseModel)

MAX_BYTES = 20_000_000
MOST_ERRORS = 8
_SECRET_KEYS = ("token", "secret", "password", "api_key")


def read_bytes(path: Path, limit: int = MAX_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            raw = file.read(limit + 1)
    except OSError as error:
        raise CommishError(f"{path} cannot be read: {error.strerror}. Check the path.") from None
    if len(raw) > limit:
        raise CommishError(
            f"{path} is over the limit of {limit // 1_000_000} MB. Check that it is the right file."
        )
    return raw


def read_text(path: Path) -> str:
    raw = read_bytes(path)
    try:
        return decode(raw)
    except CommishError as error:
        raise CommishError(f"{path}: {error}") from None


def write_new(files: Mapping[Path, str]) -> None:
    """Writes all of these files or none, and never over one that exists."""
    written: list[Path] = []
    for path, text in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("x", encoding="utf-8") as file:
                written.append(path)
                file.write(text)
        except OSError as error:
            for made in written:
                made.unlink()
            cause = "exists already" if path.exists() else f"cannot be written: {error.strerror}"
            raise CommishError(f"{path} {cause}. Choose another path.") from None


def read_json(path: Path, model: type[M]) -> M:
    try:
        data = json.loads(read_text(path))
    except json.JSONDecodeError as error:
        raise CommishError(f"{path}, line {error.lineno}: {error.msg}. Mend the JSON there.") from None
    return _validated(path, data, model)


def read_yaml(path: Path, model: type[M]) -> M:
    try:
        data = yaml.load(read_text(path), _Loader)
    except yaml.MarkedYAMLError as error:
        # Without the snippet that PyYAML adds, which could show a secret.
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise CommishError(f"{path}, line {line}: {error.problem}. Mend the YAML there.") from None
    except yaml.YAMLError:
        raise CommishError(f"{path} holds a character that YAML forbids. Save it as plain text.") from None
    return _validated(path, data, model)


class _Loader(yaml.SafeLoader):
    """Refuses a repeated key, which YAML would let win in silence, and leaves dates to the models."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(
                        problem=f"`{key.value}` is given twice", problem_mark=key.start_mark
                    )
                seen.add(key.value)
        return super().construct_mapping(node, deep)


_Loader.add_constructor("tag:yaml.org,2002:timestamp", lambda loader, node: node.value)


def _validated(path: Path, data: object, model: type[M]) -> M:
    if not isinstance(data, dict):
        raise CommishError(f"{path} must hold keys and values, such as {', '.join(_keys_at(model, ())[:3])}.")
    try:
        return model.model_validate(data, context={"folder": path.parent})
    except ValidationError as error:
        raise CommishError(f"{path} needs mending:\n{explain(error, model)}") from None


def explain(error: ValidationError, model: type[BaseModel], under: str = "") -> str:
    lines = []
    for fault in error.errors():
        place = ".".join(filter(None, (under, *(str(step) for step in fault["loc"] if step != "[key]"))))
        lines.append(f"  {place + ': ' if place else ''}{_mend(fault, model)}")
    more = [f"  and {len(lines) - MOST_ERRORS} more"] if len(lines) > MOST_ERRORS else []
    return "\n".join(lines[:MOST_ERRORS] + more)


def _mend(fault: Mapping[str, Any], model: type[BaseModel]) -> str:
    match fault["type"]:
        case "missing":
            return "this key is missing; add it"
        case "extra_forbidden":
            key, known = str(fault["loc"][-1]), _keys_at(model, fault["loc"][:-1])
            if key.lower() in _SECRET_KEYS:
                return "secrets never go in this file; remove it and set the environment variable instead"
            close = get_close_matches(key.lower(), known, n=1)
            return (
                f"unknown key; did you mean `{close[0]}`?"
                if close
                else f"unknown key; use {', '.join(known)}"
            )
        case "value_error":
            return str(fault["ctx"]["error"])
        case "string_pattern_mismatch":
            return f"{fault['input']!r} cannot be used here; it must match {fault['ctx']['pattern']}"
        case "model_type" | "dict_type":
            return "this takes keys and values, indented on the lines below"
        case "tuple_type" | "list_type":
            return "this takes a list; write it like [one, two]"
    message: str = fault["msg"].replace("Input should", "should")
    shown = fault["input"]
    return (
        f"{shown!r} {message}" if isinstance(shown, int | float | str) and len(str(shown)) <= 30 else message
    )


def _keys_at(annotation: Any, path: Sequence[int | str]) -> list[str]:
    """The keys that the model takes at this place in the file."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {
            field.alias or name: field for name, field in annotation.model_fields.items() if not field.exclude
        }
        if not path:
            return list(fields)
        return _keys_at(fields[str(path[0])].annotation, path[1:]) if path[0] in fields else []
    inner = path[1:] if get_origin(annotation) in (dict, tuple, list) else path
    return [key for argument in get_args(annotation) for key in _keys_at(argument, inner)]
