"""Changing players, a player's page, and carrying and deleting what is someone's."""
