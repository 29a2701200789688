"""Exact geometry, tracks, rules and races, as immutable values."""
