"""Racetrack, the pencil-and-paper racing game."""
