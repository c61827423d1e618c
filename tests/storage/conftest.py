from tests.storage.places import address, database, new_address, server

__all__ = ["address", "database", "new_address", "server"]
