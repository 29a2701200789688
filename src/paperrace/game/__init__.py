"""What people do with the game, a folder to a feature. `game.Game` wires them together."""
