"""The `paperrace` command. Commands import what they need, so that each starts quickly."""
