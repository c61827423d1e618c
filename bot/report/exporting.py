"""The tables as files."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from bot.report import fixtures
from bot.report.columns import Cell
from bot.report.panels import Panel
from bot.report.tables import TABLES
from relay.study.across import Study

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def table_files(
    study: Study, form: Literal["csv", "jsonl"], panels: Mapping[str, Panel] | None = None
) -> dict[str, bytes]:
    tables: dict[str, tuple[Sequence[str], Iterable[Sequence[Cell]]]] = {
        table.name: (table.header, table.rows(study)) for table in TABLES if study.leagues
    }
    for key, panel in (panels or {}).items():
        for name, rows in fixtures.tables(*panel).items():
            tables[f"studies/{key}/{name}"] = (
                list(rows[0] if rows else ()),
                [list(row.values()) for row in rows],
            )
    write = _as_csv if form == "csv" else _as_jsonl
    return {f"{name}.{form}": write(*table).encode(errors="replace") for name, table in tables.items()}


def _as_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    # All text is quoted, as a spreadsheet that splits on `;` or a tab would otherwise start a cell inside it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    writer.writerows(map(inert, row) for row in rows)
    return text.getvalue()


def _as_jsonl(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    return "".join(json.dumps(dict(zip(header, row, strict=True))) + "\n" for row in rows)


def inert(cell: Cell) -> Cell:
    """Numbers stay numbers, also below zero."""
    risky = isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell[:1] in ("\t", "\r"))
    return f"'{cell}" if risky else cell
