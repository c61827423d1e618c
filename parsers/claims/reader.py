"""Sentences into clauses, and clauses into assertions."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from parsers.claims.subjects import Subjects
from relay.basics import Player, TeamId
from relay.study.assertions import (
    Assertion,
    HasBudget,
    HasRecord,
    HasStatus,
    Holds,
    PlaysFor,
    Said,
    Scored,
    Status,
)

LONGEST_CLAUSE = 160

# A full stop after an initial, St or Jr ends no sentence.
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[SJ][tr]\.)\s+|\n+")
_FRESH_START = re.compile(r"[;:]\s|\s[-–—]\s|—|,?\s(?:but|because|since|while)\s", re.IGNORECASE)
_GOES_ON = re.compile(r",?\s(?:and|so)\s|,\s(?![^()]{0,40}\))", re.IGNORECASE)
_ASIDES = frozenset({"look", "honestly", "frankly", "also", "plus", "besides", "remember", "right now"})
_NOT_ASSERTED = re.compile(
    r"\?|\b(if|unless|suppose|imagine|assum\w+|maybe|perhaps|whether|once|when|until|after|then|or|doubt|"
    r"say|says|said|claims?|claimed|heard|rumou?r\w*|false|untrue|deal|trade|this way|that way|"
    r"accept|last year|last season)\b",
    re.IGNORECASE,
)
_DECORATION = re.compile(r"\([^()]{0,40}\)|[*_`\"“”]")
_FILLER = re.compile(
    r"^(?:and|but|plus|also|because|since)\s+|\s(?:already|currently|still|only|just|now|right now)\b",
    re.IGNORECASE,
)

_STATUSES: dict[str, Status] = {
    "out": "out", "ruled out": "out", "on ir": "ir", "on injured reserve": "ir", "injured": "injured",
    "hurt": "injured", "questionable": "questionable", "doubtful": "doubtful", "healthy": "healthy",
    "fully healthy": "healthy", "on bye": "bye", "on a bye": "bye", "on his bye": "bye",
}  # fmt: skip
_IS = r"(?: is| are| am|['’](?:s|re|m))"
_POINTS = r"(?P<points>-?\d{1,4}(?:\.\d{1,2})?)(?P<fantasy> fantasy| ppr)?(?: points| pts)"
_WHEN = r"(?:last week|in week (?P<week>\d{1,2}))"
_WHO, _TEAM = r"(?P<player>.+?)", r"(?P<team>.+?)"
_DOLLARS = r"\$(?P<dollars>\d{1,6})"
_RECORD = r"(?P<wins>\d\d?)[-–](?P<losses>\d\d?)(?:[-–](?P<ties>\d\d?))?"
_STATUS = f"(?P<status>{'|'.join(_STATUSES)})"
_FORMS = [
    (kind, re.compile(pattern, re.IGNORECASE))
    for kind, pattern in (
        ("budget", rf"{_TEAM} ha(?:ve|s) {_DOLLARS}(?: of| in)?(?: faab| budget)? (?:left|remaining)"),
        ("budget", rf"(?P<team>my|our|your) (?:remaining )?(?:budget|faab) is {_DOLLARS}"),
        ("record", rf"{_TEAM}(?: record)?{_IS} {_RECORD}"),
        ("points", rf"{_WHO} (?:scored|had|put up|posted) {_POINTS}? {_WHEN}"),
        ("status", rf"{_WHO}{_IS} (?:listed as )?{_STATUS}(?: this week| for the season)?"),
        ("free", rf"{_WHO}{_IS} (?:a free agent|unowned|unrostered)"),
        ("holds", rf"{_WHO}{_IS} on {_TEAM}(?:['’]s?)? (?:roster|team)"),
        ("holds", rf"{_TEAM} (?:ha(?:ve|s)|owns?|holds?) {_WHO}(?: on (?:my|our|your) roster)?"),
        ("club", rf"{_WHO} plays for (?P<club>.+)"),
    )
]


class ClaimReader:
    """`teams` has each team's name and aliases."""

    def __init__(self, sport: str, players: Iterable[Player], teams: Mapping[TeamId, Sequence[str]]) -> None:
        self._subjects = Subjects(sport, players, teams)
        # In hockey and basketball, plain "points" may be those of the real game.
        self._points_are_fantasy = sport == "nfl"

    def read(self, text: str, speaker: TeamId, hearer: TeamId | None = None) -> list[Said]:
        """Each clause that asserts something, and whole each sentence in which none does."""
        found: list[Said] = []
        for sentence in filter(None, map(str.strip, _SENTENCE_END.split(text))):
            runs = [] if _NOT_ASSERTED.search(sentence) else _FRESH_START.split(sentence)
            read = [said for run in runs for said in self._leading_clauses(run, speaker, hearer)]
            found += read or [Said(sentence)]
        return found

    def _leading_clauses(self, run: str, speaker: TeamId, hearer: TeamId | None) -> Iterator[Said]:
        """Words that are not understood may frame what follows, as in "Against Denver, I am 0-2"."""
        for clause in _GOES_ON.split(run):
            if clause.lower() in _ASIDES:
                continue
            found = self._assertions(clause, speaker, hearer) if len(clause) <= LONGEST_CLAUSE else iter(())
            if (assertion := next(found, None)) is None:
                return
            yield Said(clause.strip(" .!"), assertion)

    def _assertions(self, clause: str, speaker: TeamId, hearer: TeamId | None) -> Iterator[Assertion]:
        plain = _FILLER.sub("", " ".join(_DECORATION.sub("", clause).split()).strip(" .!"))
        for kind, form in _FORMS:
            if (match := form.fullmatch(plain)) is None:
                continue
            parts = match.groupdict()
            player = self._subjects.player(parts.get("player", ""))
            team = self._subjects.team(parts["team"], speaker, hearer) if "team" in parts else None
            if player and (about := self._of_player(kind, parts, player, team)):
                yield about
            elif team and kind == "budget":
                yield HasBudget(team, int(parts["dollars"]))
            elif team and kind == "record":
                ties = int(parts["ties"]) if parts["ties"] else None
                yield HasRecord(team, int(parts["wins"]), int(parts["losses"]), ties)

    def _of_player(
        self, kind: str, parts: dict[str, Any], player: str, team: TeamId | None
    ) -> Assertion | None:
        match kind:
            case "points" if self._points_are_fantasy or parts["fantasy"]:
                return Scored(player, parts["points"], int(parts["week"]) if parts["week"] else None)
            case "status" if status := _STATUSES.get(parts["status"].lower()):
                return HasStatus(player, status)
            case "free":
                return Holds(player, None)
            case "holds" if team:
                return Holds(player, team)
            case "club" if codes := self._subjects.club(parts["club"]):
                return PlaysFor(player, codes)
        return None
