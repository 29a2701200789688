"""Challenges that someone has made, each with a link and a table."""
