"""docs/data-dictionary.md, from the definitions of the tables and the measures."""

from bot.report.tables import TABLES
from relay.study.measures import MEASURES

PREFACE = """\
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

`make docs` writes this page from the tables' definitions.
"""


def render():
    parts = [PREFACE]
    for table in TABLES:
        rows = "".join(f"| `{column.name}` | {column.meaning} |\n" for column in table.columns)
        parts.append(
            f"## {table.name}\n\nOne row for each {table.meaning}.\n\n| Column | Meaning |\n|---|---|\n{rows}"
        )
    formulas = {name: measure.formula.replace("|", "\\|") for name, measure in MEASURES.items()}
    rows = "".join(f"| `{name}` | {MEASURES[name].column} | {text} |\n" for name, text in formulas.items())
    return "\n".join([*parts, f"## Measures\n\n| Measure | Column | Formula |\n|---|---|---|\n{rows}"])
