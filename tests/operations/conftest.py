import logging

import pytest

from tests.cli.conftest import commish
from tests.storage.places import address, new_address, server

__all__ = ["address", "commish", "new_address", "server"]


@pytest.fixture(autouse=True)
def logging_as_it_was():
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level
    yield
    logging.captureWarnings(False)
    root.handlers, root.level = handlers, level
