"""The game's words, in each language that has a `.po` file here."""
