"""What every request passes first, one concern to a module."""
