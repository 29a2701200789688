"""A track's name in the reader's alphabet."""

import re

from paperrace.core.errors import Message
from paperrace.language.catalog import Words

_INVENTED = re.compile(r"([bdklmnrstvz][aeio]){2}[bdklmnrstvz](a|o|ia|on|ar)")
# Translators: the sounds of invented names. Spell each in your alphabet, in this order.
SOUNDS = Message("b d k l m n r s t v z a e i o ia")


def track_name(_: Words, name: str, code: str | None) -> str:
    """Only a name that the generator invented is respelled. People's own stay as they are."""
    if not code or not _INVENTED.fullmatch(name.lower()) or _(SOUNDS) == str(SOUNDS):
        return name
    spelling = dict(zip(str(SOUNDS).split(), _(SOUNDS).split(), strict=False))
    sounds = re.findall("ia|.", name.lower())
    return "".join(spelling.get(each, each) for each in sounds).capitalize()
