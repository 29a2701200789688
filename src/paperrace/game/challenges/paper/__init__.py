"""Laps from paper, in a class's list. A challenge's table reads them from there."""
