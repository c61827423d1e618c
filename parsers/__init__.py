"""Outside text into the types of `relay`. No I/O."""
