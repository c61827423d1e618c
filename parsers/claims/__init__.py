"""Finds, in a pitch or a WHY line, the statements that the league's data can settle.

Calling a true statement false is worse than leaving it unchecked, so only plain, whole clauses are read.
"""

from parsers.claims.reader import ClaimReader

__all__ = ["ClaimReader"]
