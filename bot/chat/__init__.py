"""Chat platforms behind one interface. An adapter translates, and holds no rule of the league."""
