"""Track and race files: schemas, limits and versions."""
