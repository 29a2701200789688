"""A race with its players, live or stored. Of an attempt, a room knows only its tag."""
