"""The reference pages say what the code does, and every link between pages leads somewhere."""

import re
from pathlib import Path
from typing import get_args, get_origin

import pytest
import yaml
from pydantic import BaseModel, TypeAdapter

from bot.config.load import Config, load_config
from tests.docs import reference

ROOT = Path(__file__).parents[2]
EXAMPLE = ROOT / "config.example.yaml"


@pytest.mark.parametrize("name", reference.PAGES)
def test_a_reference_page_is_current(name):
    assert (reference.DOCS / name).read_text(encoding="utf-8") == reference.PAGES[name](), "run `make docs`"


def test_the_architecture_names_only_paths_that_exist():
    text = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    paths = re.findall(r"`((?:bot|parsers|relay|storage|tests)/[\w/.]*)`", text)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists()] == []


def fields_given(annotation, value):
    """Every (model, key, value) of the models that this part of the file stands for; `value` may be None."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        for key, field in annotation.model_fields.items():
            if not field.exclude:
                given = value or {}
                yield annotation, key, key in given, given.get(key)
                yield from fields_given(field.annotation, given.get(key))
    elif get_origin(annotation) is dict:
        for item in (value or {None: None}).values():
            yield from fields_given(get_args(annotation)[1], item)
    else:
        for argument in get_args(annotation):
            yield from fields_given(argument, value if isinstance(value, dict) else None)


def test_the_example_config_loads_and_shows_every_key():
    assert list(load_config(EXAMPLE).leagues) == ["football", "hockey", "soccer"]
    found = list(fields_given(Config, yaml.safe_load(EXAMPLE.read_text())))
    assert {(model.__name__, key) for model, key, *_ in found} == {
        (model.__name__, key) for model, key, given, _ in found if given
    }


def test_the_example_config_shows_the_real_defaults():
    plain = {"Settings", "ApiRules", "WebConfig", "FixturesConfig", "TelegramConfig"}
    for model, key, given, value in fields_given(Config, yaml.safe_load(EXAMPLE.read_text())):
        field = model.model_fields[key]
        if given and model.__name__ in plain and not field.is_required():
            assert TypeAdapter(field.annotation).validate_python(value) == field.default, key


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_somewhere(page):
    text = page.read_text(encoding="utf-8")
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", text)
    assert [target for target in targets if not (page.parent / target).exists()] == []
    assert page.name == "README.md" or f"docs/{page.name}" in (ROOT / "README.md").read_text(encoding="utf-8")
