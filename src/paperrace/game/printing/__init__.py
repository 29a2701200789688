"""Sheets and booklets of tracks."""
