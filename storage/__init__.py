"""The event log, blobs, inbox and outbox, on SQLAlchemy."""
