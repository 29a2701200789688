"""Built-in bots and people's own drivers, raced over many tracks."""
