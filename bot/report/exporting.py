"""The tables as files, and the data dictionary that describes them."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from bot.report import fixtures
from bot.report.panels import Panel
from bot.report.tables import TABLES, Cell
from relay.study.across import Study
from relay.study.measures import MEASURES

_FORMULA_STARTS = tuple("=+-@＝＋－＠")

_PREFACE = """\
# Data dictionary

`commish export --format csv --out DIR` writes one file for each table below, and so does `--format jsonl`.
They cover finished weeks only. [The study](study.md) explains the terms.

- Every table starts with the column `league`, the league's id in the config. Join on it and on the ids.
- An empty cell, or `null`, is unknown or does not apply. It never stands for zero.
- Times are ISO 8601, in UTC. A list is joined by `;`. Files are UTF-8.
- In CSV, text that a spreadsheet would run as a formula gets a leading `'`. JSONL has the exact text.

```python
import pandas as pd

grades = pd.read_csv("tables/grades.csv")
grades[grades.measure == "lineup_points"].groupby(["league", "team"]).value.mean()
```

`python -m bot.report.exporting > docs/data-dictionary.md` writes this page from the tables' definitions.
"""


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


def data_dictionary() -> str:
    parts = [_PREFACE]
    for table in TABLES:
        rows = "".join(f"| `{column.name}` | {column.meaning} |\n" for column in table.columns)
        parts.append(
            f"## {table.name}\n\nOne row for each {table.meaning}.\n\n| Column | Meaning |\n|---|---|\n{rows}"
        )
    formulas = {name: measure.formula.replace("|", "\\|") for name, measure in MEASURES.items()}
    rows = "".join(f"| `{name}` | {MEASURES[name].column} | {text} |\n" for name, text in formulas.items())
    return "\n".join([*parts, f"## Measures\n\n| Measure | Column | Formula |\n|---|---|---|\n{rows}"])


if __name__ == "__main__":
    print(data_dictionary(), end="")
