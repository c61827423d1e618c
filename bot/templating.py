"""The template settings that the desk and the reports share."""

from jinja2 import BaseLoader, Environment, StrictUndefined

from relay.words import counted, listed


def environment(loader: BaseLoader) -> Environment:
    """Escapes every value, so that a team's words are never markup."""
    templates = Environment(
        loader=loader,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    templates.filters.update(counted=counted, listed=listed)
    return templates
