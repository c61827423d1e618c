"""Errors that are shown to a person as they are, with no traceback."""


class CommishError(Exception):
    """Bad input or set-up. The message names the cause and the mend."""


class RefusedError(CommishError):
    """The league's rules do not allow this now. Nothing has changed."""
