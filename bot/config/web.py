"""The `web` keys: where the desk and the browser platform are served."""

from typing import Self

from pydantic import Field, HttpUrl, field_validator, model_validator

from bot.config.base import Section

EVERY_INTERFACE = ("", "0.0.0.0", "::")


class WebConfig(Section):
    """`url` is the address that people open, where it is not `host` and `port`: a TLS proxy's, say."""

    enabled: bool = True
    host: str = "127.0.0.1"
    port: int = Field(default=8765, ge=0, le=65535)
    url: HttpUrl | None = None

    @field_validator("url")
    @classmethod
    def _is_an_origin(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.path not in (None, "/") or url.query or url.fragment or url.username):
            raise ValueError("give a scheme and a host alone, like https://league.example.org")
        return url

    @model_validator(mode="after")
    def _has_an_address(self) -> Self:
        if self.enabled and self.host in EVERY_INTERFACE and self.url is None:
            raise ValueError(f"`host: {self.host}` names no address to open; put that address in `url`")
        return self

    @property
    def public_origin(self) -> str | None:
        return str(self.url).rstrip("/") if self.url else None

    def address(self, port: int) -> str:
        """What links start with. `port` is the one that was bound, as `port: 0` takes any."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return self.public_origin or f"http://{host}:{port}"
