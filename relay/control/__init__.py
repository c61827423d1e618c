"""The control: a team run by lookups on the feed. `choices` is pure, so it can also shadow any team."""
