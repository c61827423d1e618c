"""Where the numbers come from. A feed returns what it read together with the raw bytes."""
