"""The tables as files, and the data dictionary that describes them."""

import csv
import io
import json
from typing import Literal

from bot.report.tables import TABLES, Cell, Table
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


def table_files(study: Study, form: Literal["csv", "jsonl"]) -> dict[str, bytes]:
    write = _as_csv if form == "csv" else _as_jsonl
    return {f"{table.name}.{form}": write(table, study).encode(errors="replace") for table in TABLES}


def _as_csv(table: Table, study: Study) -> str:
    text = io.StringIO()
    # All text is quoted, as a spreadsheet that splits on `;` or a tab would otherwise start a cell inside it.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(table.header)
    writer.writerows(map(inert, row) for row in table.rows(study))
    return text.getvalue()


def _as_jsonl(table: Table, study: Study) -> str:
    return "".join(json.dumps(dict(zip(table.header, row, strict=True))) + "\n" for row in table.rows(study))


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
