"""The pages. Each has a template, and may have a script and a stylesheet in `static/`."""

from paperrace.web.routes.pages import (
    challenges,
    classroom,
    learn,
    play,
    profiles,
    puzzles,
    rooms,
    tracks,
)

PAGE_ROUTERS = [
    each.router for each in (play, tracks, rooms, challenges, puzzles, classroom, learn, profiles)
]
