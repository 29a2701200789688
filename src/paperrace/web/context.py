"""What a route needs: the server's parts, and who is asking."""

import datetime
import re
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import urlsplit

from fastapi import Depends
from starlette.requests import HTTPConnection

from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.language.catalog import LANGUAGES, Language, Words
from paperrace.tracks.recipe import Recipe, track_of_the_day
from paperrace.web.bounded import Allowance, Crowd
from paperrace.web.hub import Hub
from paperrace.web.refusals import NotFound, Throttled
from paperrace.web.room import Course
from paperrace.web.settings import Reach, Settings, reach_of
from paperrace.web.store import Store
from paperrace.web.workshop import Workshop

LANGUAGE_COOKIE = "paperrace-language"


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        limits = settings.limits
        self.settings, self.store = settings, store
        self.workshop = Workshop(limits)
        self.hub = Hub(store, self.workshop, limits)
        self.new_rooms = Allowance(
            limits.rooms_per_hour,
            limits.rooms_per_hour / 3600,
            lambda: Throttled(
                "too-many-rooms",
                "Too many races and tracks were saved from here. Try again in a few minutes.",
            ),
        )
        self.connections = Crowd(
            limits.connections,
            lambda: Throttled("too-many-tabs", "Too many races are open from here."),
        )


def today() -> datetime.date:
    """In UTC, so that it is the same for everyone."""
    return datetime.datetime.now(datetime.UTC).date()


def language_of(request: HTTPConnection) -> Language:
    """The switch's choice, or else the browser's."""
    offers = re.findall(
        r"([a-z]+)[a-z0-9-]*\s*(?:;\s*q=([01](?:\.\d*)?))?",
        request.headers.get("accept-language", "")[:200].lower(),
    )
    offers.sort(key=lambda offer: -float(offer[1] or 1))
    for wanted in request.cookies.get(LANGUAGE_COOKIE), *(tag for tag, _ in offers):
        for language in LANGUAGES:
            if language == wanted:
                return language
    return "en"


@dataclass(frozen=True)
class Visit:
    request: HTTPConnection

    @property
    def services(self) -> Services:
        services: Services = self.request.app.state.services
        return services

    @property
    def owner(self) -> str:
        return str(self.request.state.owner)

    @property
    def client(self) -> str:
        return self.request.client.host if self.request.client else ""

    @property
    def words(self) -> Words:
        return Words(language_of(self.request))

    @property
    def site(self) -> tuple[str, Reach]:
        """The best address to give to friends, and how far it reaches."""
        settings, asked = self.services.settings, self.request.url
        url = settings.public_url or f"{asked.scheme}://{asked.netloc}"
        if reach_of(urlsplit(url).hostname or "") == "computer":
            url = settings.shared_url or url
        return url, reach_of(urlsplit(url).hostname or "")

    async def track(self, reference: str) -> tuple[str, Track]:
        """A track by its code or stored id, with that in its usual spelling."""
        if reference.startswith("own") and len(reference) > 20:
            track = await self.services.store.track(reference)
            if track is None:
                raise NotFound("no-track", "There is no such track on this server.")
            return reference, track
        recipe = Recipe.from_code(reference)
        return recipe.code, (await self.services.workshop.generated(self.client, recipe))[0]

    async def course(self, track: Track, rules: Rules) -> Course:
        track_id = await self.services.store.put_track(track, keep=False)
        best = await self.services.workshop.solution(self.client, track_id, track, rules)
        day = today().isoformat() if track.code == track_of_the_day(today()).code else None
        return Course(track_id, track, rules, best.par if best else None, best is not None, day)


async def _visit(request: HTTPConnection) -> Visit:
    return Visit(request)


Visitor = Annotated[Visit, Depends(_visit)]
