"""Carrying and deleting all that is someone's. It knows no other feature's tables."""
