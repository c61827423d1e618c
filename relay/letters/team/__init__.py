"""Letters to teams. They see only `relay.views`: never the state, the events or the feed."""
