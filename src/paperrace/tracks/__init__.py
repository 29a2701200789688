"""Making tracks."""
