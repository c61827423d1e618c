"""`make bench`: each measure as a ratio within one run, beside its target."""
