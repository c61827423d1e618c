"""Stage 2: words into tokens, typed mentions and cues."""
