"""Ids for addresses, without the letters and digits that look alike."""

import secrets


def new_id() -> str:
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(12))
