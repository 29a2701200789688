"""A track by its reference, with its par; the tracks that come with the game; a browser's list."""
