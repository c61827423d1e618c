"""Stage 1: from what was pasted to what the model itself says."""
