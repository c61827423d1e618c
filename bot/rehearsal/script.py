"""The format of a rehearsal script."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from bot.config.base import LocalPath, Section
from relay.calendar import INSTANTS, Instant, ZoneName
from relay.facts import CardKind
from relay.settings import Settings


class ScriptStep(Section):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    at: datetime
    team: str | None = None
    say: str | None = None
    id: str | None = None
    edit: str | None = None
    delete: str | None = None
    redeliver: str | None = None
    react: Literal["approve", "reject"] | None = None
    card: CardKind | None = None
    command: str | None = None
    by: str = "commissioner"
    bot: Literal["down", "up"] | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if (
            sum(
                map(
                    bool,
                    (self.team, self.edit, self.delete, self.redeliver, self.react, self.command, self.bot),
                )
            )
            > 1
        ):
            raise ValueError("a step does one thing; split it in two")
        if (self.say is not None) != bool(self.team or self.edit):
            raise ValueError("`say` goes with `team` or `edit`; give both")
        if bool(self.react) != bool(self.card):
            raise ValueError("`react` goes with `card`; give both")
        return self


class Script(Section):
    snapshot: LocalPath
    data: LocalPath | None = None
    timezone: ZoneName
    calendar: dict[Instant, datetime]
    rules: Settings = Settings()
    steps: tuple[ScriptStep, ...] = Field(min_length=1)
    expect: Any = None

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if missing := [instant for instant in INSTANTS if instant not in self.calendar]:
            raise ValueError(f"`calendar` lacks {', '.join(missing)}; give all five instants")
        named: set[str | None] = set()
        for number, step in enumerate(self.steps, start=1):
            if (message := step.edit or step.delete or step.redeliver) and message not in named:
                raise ValueError(
                    f"step {number} names the message {message!r}; give an earlier step that `id`"
                )
            named.add(step.id if step.team else None)
        return self
