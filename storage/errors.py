"""What can go wrong with a database. No message holds a password, or a value that was being stored."""

from relay.errors import CommishError


class StorageError(CommishError):
    """The database could not be read or written. The step that needed it happened whole or not at all."""


class NoDatabaseError(StorageError):
    """Nothing has been stored there yet."""


class UnavailableError(StorageError):
    """Waiting may mend it: another process has the lock, or the server does not answer."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(f"{reason}. {advice}".strip())
        self.reason = reason
