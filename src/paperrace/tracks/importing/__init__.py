"""Tracks from other formats, recognised by their content."""
