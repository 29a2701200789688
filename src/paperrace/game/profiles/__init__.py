"""Players' pages, and changing, carrying and deleting what is theirs.

It knows no other feature's tables.
"""
