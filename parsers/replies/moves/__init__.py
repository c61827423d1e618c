"""Stage 4: clauses into moves, and into questions where a move is not clear."""
