"""A race with its players, live or stored. A room knows nothing of what it was made for."""
