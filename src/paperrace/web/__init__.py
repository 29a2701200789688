"""The game in a browser: its routes and pages, on a server or as a static site."""
