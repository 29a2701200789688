"""Words in English and Russian."""
