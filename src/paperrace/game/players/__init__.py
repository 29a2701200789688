"""The people who use a device: who they are, who is picked, and who races."""
