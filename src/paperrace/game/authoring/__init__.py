"""Tracks and races that people draw, bring as files, or send in links."""
