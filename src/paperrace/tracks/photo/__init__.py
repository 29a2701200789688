"""Tracks from a photo of squared paper. This needs the `photo` extra."""
