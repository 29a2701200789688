"""The track and rules that a set-up page may be given in its address."""

from typing import Annotated, Any, NamedTuple

from fastapi import Depends, Query

from paperrace.core.track import Track
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import Reference, RulesText
from paperrace.web.routes.pages.named_rules import named_rules


class _Given(NamedTuple):
    reference: str | None
    track: Track | None
    rules: dict[str, Any]
    """As the page's data."""


async def _given(
    ctx: Context,
    track: Annotated[Reference, Query()] = "",
    rules: Annotated[RulesText, Query()] = "",
) -> _Given:
    reference, found = await ctx.game.shelf.find(ctx.caller, track) if track else (None, None)
    return _Given(reference, found, named_rules(reference or "", rules))


GivenTrack = Annotated[_Given, Depends(_given)]
