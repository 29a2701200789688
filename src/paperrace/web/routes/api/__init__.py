"""The HTTP API, which `/docs` describes."""
