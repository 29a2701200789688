"""Links that hold a track or a ghost."""

import asyncio
import base64
import json
import zlib

import pytest
from in_process import caller, drive, new_game
from locations import STORED
from visitors import EASY

from paperrace.core.errors import PaperraceError
from paperrace.core.rules import Rules
from paperrace.formats import link_text
from paperrace.game.rooms.seats import Entrant

LINKS = STORED / "links-1.json"
ANN, BOB = caller("ann"), caller("bob")


def stored(kind):
    return json.loads(LINKS.read_bytes())[kind]


async def test_stored_links_open():
    game = new_game()
    reference = await game.links.open_track(BOB, stored("track"))
    assert (await game.shelf.find(BOB, reference)).track.name == "Моя трасса"
    room = (await game.links.open_ghost(BOB, stored("ghost"), Entrant(name="Bob"))).room
    assert (room.ghost.name, room.course.track.code) == ("Аня", EASY)
    assert room.course.rules == Rules.preset("vector")
    assert len(room.ghost.path) - 1 == room.course.par


async def test_a_drive_is_sent_once_finished_and_is_then_a_short_link():
    game = new_game()
    live = await game.links.open_ghost(ANN, stored("ghost"), Entrant(name="Ann"))
    with pytest.raises(PaperraceError):
        await game.links.ghost_text(ANN, live.room.id, 0)
    rounds = await drive(game, ANN, live, "amateur")
    text = await game.links.ghost_text(ANN, live.room.id, 0)
    assert len(text) < 500
    ghost = (await new_game().links.open_ghost(BOB, text, Entrant(name="Bob"))).room.ghost
    assert (ghost.name, len(ghost.path) - 1) == ("Ann", rounds)
    assert ghost.path[1:] == tuple(turn.after.position for turn in live.room.race.turns)


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda race: race | {"moves": race["moves"][:-1]}, "bad-link"),
        (lambda race: race | {"ghost": 1}, "bad-link"),
        (lambda race: race | {"ghost": False}, "bad-link"),
        (lambda race: [race], "bad-link"),
        (lambda race: race | {"moves": [[9, 9], *race["moves"]]}, "acceleration"),
    ],
)
async def test_a_ghost_is_replayed_and_not_believed(change, code):
    text = link_text.pack(change(link_text.unpack(stored("ghost"))))
    with pytest.raises(PaperraceError) as refused:
        await new_game().links.open_ghost(BOB, text, Entrant(name="Bob"))
    assert refused.value.code == code


def test_a_cut_garbled_or_swelling_link_is_refused():
    swelling = base64.urlsafe_b64encode(zlib.compress(b" " * 10**8)).decode()
    for text in "", "é", stored("track")[:-9], stored("track")[1:], swelling:
        with pytest.raises(PaperraceError, match="cut short or damaged"):
            link_text.unpack(text)


async def test_a_ghost_that_is_opened_again_is_the_same_race_for_the_same_player():
    links = new_game().links
    bob, again, cy = await asyncio.gather(
        *(
            links.open_ghost(BOB, stored("ghost"), Entrant(name, player=name))
            for name in ("Bob", "Bob", "Cy")
        )
    )
    assert bob is again is not cy
