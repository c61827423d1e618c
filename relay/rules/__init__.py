"""One module for each rule of the league. See `relay.turn` for the shape of a rule."""
