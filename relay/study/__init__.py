"""The study: records, grades and boards, derived from a log. Nothing here may reach a team.

`replay` walks the log once and takes each shadow at its moment. `grading` turns that into records, and
`league.study_league` gathers them. `boards` and `across` compare them with the control, using `intervals`.
"""
