"""The campaign: named tracks in cups, with medals to win."""
