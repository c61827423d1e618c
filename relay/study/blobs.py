"""The blobs that a log names, each parsed once."""

from collections.abc import Callable
from functools import cache

from relay.basics import Digest
from relay.figures import Figures
from relay.moves import Reading
from relay.turn import Shelf


class Blobs:
    def __init__(self, lookup: Callable[[Digest], bytes]) -> None:
        shelf = Shelf(lookup)
        self.text: Callable[[Digest], str] = cache(shelf.text)
        self.figures: Callable[[Digest], Figures] = cache(shelf.figures)
        self.reading: Callable[[Digest], Reading] = cache(
            lambda name: Reading.model_validate_json(lookup(name))
        )
