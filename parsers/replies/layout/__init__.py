"""Stage 3: lines, tables and objects into clauses, each with its topic and mood."""
