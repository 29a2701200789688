"""The game in a browser: pages, rooms and storage."""
