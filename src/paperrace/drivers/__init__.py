"""The solver, the bots and the coach."""
