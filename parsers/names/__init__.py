"""Which players a written name may mean. Nothing here knows who holds whom."""

from parsers.names.folding import fold, name_words
from parsers.names.index import Name, NameIndex

__all__ = ["Name", "NameIndex", "fold", "name_words"]
