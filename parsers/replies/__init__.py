"""Reads a model's reply into moves: rightly, or with a question. `docs/reader.md` describes the stages."""

from parsers.replies.paste.thinking import cut_thinking
from parsers.replies.reader import MAX_REPLY_BYTES, Reader

__all__ = ["MAX_REPLY_BYTES", "Reader", "cut_thinking"]
