"""The style sheets, scripts and icon. Their address changes with their content, so browsers may keep them."""

from pathlib import Path

from relay.basics import digest

# Named here, since the system's own table may call a script plain text.
CONTENT_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}

FILES = {
    file.name: (file.read_bytes(), CONTENT_TYPES[file.suffix])
    for file in sorted((Path(__file__).parent / "static").iterdir())
    if file.suffix in CONTENT_TYPES
}
VERSION = digest(b"".join(content for content, _ in FILES.values()))[:10]
