"""What the game is handed, and the plumbing that every feature shares."""
