"""One-move puzzles, to play and to print."""
