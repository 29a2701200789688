"""Who may do what, and what they see: every route, for every kind of person.

Each request is made in a fresh copy of one world:

host       hosts the rooms and made the challenge; has a medal, a drawn track and a race alone
linked     has followed the host's private link, and made a challenge of its own before that
player     has a seat in each room, and has used the first of two tries at the challenge
spectator  watches the rooms, and has entered the challenge but driven nothing
stranger   has only been given the addresses
withdrawn  followed a private link that the host has withdrawn
removed    was put out of the lobby, and off the challenge's table after finishing

A cell with a status is refused, and must change nothing. Any other is allowed. Its letters are
all of `SIGNS` that the answer shows, and a dot stands for none.
"""

import asyncio
import json
import re
from contextlib import ExitStack
from dataclasses import dataclass, replace
from unittest import mock

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from in_process import (
    PlainDatabase,
    RememberingWorkers,
    caller,
    drive,
    new_game,
    room_ids,
    run_in_a_loop,
)
from locations import STORED
from starlette.routing import Mount, compile_path
from support import field, field_json

from paperrace import Rules
from paperrace.game.classroom.class_lists import PaperLap
from paperrace.game.players.player import Player, WonCup
from paperrace.game.puzzles.making import PuzzleRecipe
from paperrace.game.rooms.seats import Entrant
from paperrace.web.server.middleware.identity import device_of

PEOPLE = "host", "linked", "player", "spectator", "stranger", "withdrawn", "removed"
SIGNS = {
    "g": "Secret Garden",  # The host's drawn track.
    "o": "alone",  # The address of the host's race alone.
    "b": "lobby",  # The lobby's.
    "m": '"medal":"star"',
    "d": '"history":{"20',  # Days driven.
    "u": '["campaign/',  # Tries under way.
    "c": "Class Cup",
    "t": "Tablet Cup",  # The linked device's own challenge.
    "n": "Polly",  # The player's name.
    "x": "Rexford",  # The removed one's.
    "l": '"path":[',  # An entrant's line, or one's own as a ghost.
    "f": '"fastest":[',
    "h": "hostsplayerid",
    "p": "pollysplayerid",
    "r": "rexsplayerid",
    "s": "samsplayerid",
    "v": '"plan":{"move',  # What a planned move is.
    "k": "token",
    "!": "-secret-",  # Anyone's cookie.
}

TABLE = """
                                                      host  linked player spect. strang. withdr. removed
GET  /                                                 gobnh gobnh  bn     s      .       .       .
GET  /races                                            gobn  gobn   bcn    c      .       .       c
GET  /tracks                                           g     g      .      .      .       .       .
GET  /device                                           .     .      .      .      .       .       .
GET  /players                                          .     .      .      .      .       .       .
GET  /players/hostsplayerid                            h     h      404    404    404     404     404
GET  /campaign                                         .     .      .      .      .       .       .
GET  /daily                                            .     .      .      .      .       .       .
GET  /daily/2026-12-25                                 .     .      .      .      .       .       .
GET  /challenges                                       gc    gct    .      .      .       .       .
GET  /c/{cup}                                          c     c      c      c      c       c       c
GET  /mark                                             c     c      .      .      .       .       .
GET  /mark?track={dash}                                c     c      .      .      .       .       .
GET  /mark?track={dash}&list={list}                    c     c      404    404    404     404     404
GET  /t/{garden}                                       g     g      g      g      g       g       g
GET  /draw?track={garden}                              g     g      g      g      g       g       g
GET  /r/{racing}                                       n     n      n      n      n       n       n
GET  /puzzles/again/{over}?race=0&car={slow}&round=1   n     n      n      n      n       n       n
GET  /puzzles/again/{tried}?race=0&car=0&round=1       404   404    404    404    404     404     404
GET  /puzzles?seed=1&rules=vector                      .     .      .      .      .       .       .
GET  /t?code=NM0-007                                   .     .      .      .      .       .       .
GET  /gallery                                          .     .      .      .      .       .       .
GET  /together                                         .     .      .      .      .       .       .
GET  /friend                                           n     n      n      .      .       .       .
GET  /cup                                              .     .      .      .      .       .       .
GET  /learn                                            .     .      .      .      .       .       .
GET  /print                                            .     .      .      .      .       .       .
GET  /class                                            .     .      .      .      .       .       .
GET  /diagrams/oil.svg                                 .     .      .      .      .       .       .
GET  /docs                                             .     .      .      .      .       .       .
GET  /openapi.json                                     .     .      .      .      .       .       .
GET  /health                                           .     .      .      .      .       .       .
GET  /api/time                                         .     .      .      .      .       .       .
GET  /static/icon.svg                                  .     .      .      .      .       .       .
GET  /fonts/Nunito-OFL.txt                             .     .      .      .      .       .       .

POST /api/rooms                             room       .     .      .      .      .       .       .
POST /api/play                              seats      .     .      .      .      .       .       .
POST /api/lessons                           vector     .     .      .      .      .       .       .
POST /api/rooms/{lobby}/join                name       bnx   bnx    bnx    bnx    bnx     bnx     bn
POST /api/rooms/{lobby}/join                bot        bnx   bnx    403    403    403     403     403
POST /api/rooms/{alone}/join                name       409   409    403    403    403     403     403
POST /api/rooms/{racing}/join               name       409   409    409    409    409     409     409
POST /api/rooms/{lobby}/leave               hosts      bnx   bnx    403    403    403     403     403
POST /api/rooms/{lobby}/leave               pollys     bnx   bnx    bx     403    403     403     403
POST /api/rooms/{lobby}/arrange             settings   bnx   bnx    403    403    403     403     403
POST /api/rooms/{trying}/arrange            settings   403   403    403    403    403     403     403
POST /api/rooms/{lobby}/draw                -          bnx   bnx    403    403    403     403     403
POST /api/rooms/{deserted}/draw             -          n     n      n      403    403     403     403
POST /api/rooms/{picking}/pick              point      403n  403n   n      403n   403n    403n    403n
POST /api/rooms/{racing}/move               move       n     n      403    403    403     403     403
POST /api/rooms/{alone}/move                move       o     o      403    403    403     403     403
POST /api/rooms/{tablets}/move              move       403   .      403    403    403     403     403
POST /api/rooms/{racing}/help               pollys     403   403    n      403    403     403     403
POST /api/rooms/{racing}/retire             pollys     403   403    n      403    403     403     403
POST /api/rooms/{racing}/plan               pollys     403   403    n      403    403     403     403
POST /api/rooms/{racing}/react              pollys     403   403    n      403    403     403     403
POST /api/rooms/{racing}/stand-in           pollys     n     n      n      403    403     403     403
POST /api/rooms/{racing}/stand-in           hosts      n     n      403    403    403     403     403
POST /api/rooms/{racing}/undo               -          n     n      n      409    409     409     409
POST /api/rooms/{tried}/undo                -          409   409    403    409    409     409     409
POST /api/rooms/{voting}/vote               agree      403   403    n      403    403     403     403
POST /api/rooms/{over}/rematch              -          n     n      403    403    403     403     403
POST /api/rooms/{tried}/rematch             -          403   403    403    403    403     403     403
GET  /api/rooms/{racing}                               n     n      n      n      n       n       n
GET  /api/rooms/{tried}                                np    np     np     np     np      np      np
GET  /api/rooms/{racing}/history                       n     n      n      n      n       n       n
WS   /api/rooms/{racing}/news                          n     n      n      n      n       n       n
GET  /api/rooms/{racing}/choices?seat=1                403   403    .      403    403     403     403
GET  /api/rooms/{racing}/advice                        .     .      .      .      .       .       .
GET  /api/rooms/{racing}/surroundings?car=0            .     .      .      .      .       .       .
GET  /api/rooms/{unaided}/advice                       403   403    403    403    403     403     403
GET  /api/rooms/{trying}/advice                        .     .      403    403    403     403     403
GET  /api/rooms/{racing}/review                        409   409    409    409    409     409     409
GET  /api/rooms/{over}/review                          f     f      f      f      f       f       f
GET  /api/rooms/{tried}/review                         403   403    403    403    403     403     403
GET  /api/rooms/{tried}/outcome                        403   403    .      403    403     403     403
GET  /api/rooms/{over}/motion                          .     .      .      .      .       .       .
GET  /api/rooms/{over}/motion.csv                      .     .      .      .      .       .       .
GET  /api/rooms/{over}/speed.svg                       .     .      .      .      .       .       .
GET  /api/rooms/{over}/ghost-link                      .     .      .      .      .       .       .
GET  /api/rooms/{racing}/race.json                     n     n      n      n      n       n       n
GET  /api/rooms/{racing}/qr.svg                        .     .      .      .      .       .       .

GET  /api/new-track?seed=1                             .     .      .      .      .       .       .
GET  /api/find-track?text=NM0-007                      .     .      .      .      .       .       .
GET  /api/tracks/{garden}                              g     g      g      g      g       g       g
GET  /api/tracks/{garden}/par                          .     .      .      .      .       .       .
GET  /api/tracks/{garden}/thumbnail.svg                g     g      g      g      g       g       g
GET  /api/tracks/{garden}/track.json                   g     g      g      g      g       g       g
POST /api/tracks/{garden}/mark              unmark     .     .      .      .      .       .       .
POST /api/tracks/{garden}/rename            name       .     .      409    409    409     409     409
GET  /api/sheets.svg?track={dash}                      .     .      .      .      .       .       .
GET  /api/puzzles.pdf                                  .     .      .      .      .       .       .
GET  /api/worksheets/lesson-adding.pdf                 .     .      .      .      .       .       .
POST /api/open                              track      .     .      .      .      .       .       .
POST /api/drafts/check                      checked    .     .      .      .      .       .       .
POST /api/drafts/save                       draft      .     .      .      .      .       .       .
POST /api/links/track                       track_link .     .      .      .      .       .       .
POST /api/links/ghost                       ghost_link .     .      .      .      .       .       .
POST /api/message-races                     by_message .     .      .      .      .       .       .
POST /api/rooms/{mailed}/message            -          .     .      403    403    403     403     403
POST /api/links/race                        race_link  .     .      .      .      .       .       .
GET  /api/challenges/{cup}/task-link                   .     .      403    403    403     403     403
POST /api/links/task                        task_link  .     .      .      .      .       .       .
GET  /api/challenges/{cup}/result-link?player=x        403   403    403    403    403     403     403
POST /api/links/results                     results    .     .      403    403    403     403     403
POST /api/check                             lap        f     f      f      f      f       f       f

GET  /api/campaign?player=hostsplayerid                m     m      .      .      .       .       .
GET  /api/daily/today?player=hostsplayerid             d     d      .      .      .       .       .
GET  /api/tries?player=hostsplayerid                   u     u      .      .      .       .       .
POST /api/tries                             as_polly   409n  409n   nlp    409n   409n    409n    409n
POST /api/tries                             as_rex     xr    xr     xr     xr     xr      xr      403
POST /api/challenges                        challenge  .     .      .      .      .       .       .
GET  /api/challenges/{cup}                             n     n      np     ns     n       n       nr
GET  /api/challenges/{cup}/lines/0                     l     l      l      .      .       .       .
GET  /api/challenges/{cup}/qr.svg                      .     .      .      .      .       .       .
GET  /api/challenges/{cup}/table.csv                   n     n      403    403    403     403     403
GET  /api/challenges/{tablet_cup}/table.csv            403   .      403    403    403     403     403
POST /api/challenges/{cup}/remove           entry      .     .      403    403    403     403     403
POST /api/challenges/{cup}/rename           title      .     .      403    403    403     403     403
POST /api/challenges/{cup}/delete           -          .     .      403    403    403     403     403
POST /api/challenges/{cup}/paper            laps       .     .      403    403    403     403     403
POST /api/challenges/{cup}/list             dash       .     .      403    403    403     403     403
POST /api/lists                             dash       .     .      .      .      .       .       .
GET  /api/lists/{list}                                 c     c      404    404    404     404     404
POST /api/lists/{list}                      name       .     .      404    404    404     404     404
POST /api/lists/{list}                      rules      409   409    404    404    404     404     404
POST /api/lists/{list}/table                no_table   c     c      404    404    404     404     404
POST /api/lists/{list}/table                tablet_cup 403   409    404    404    404     404     404
POST /api/lists/{list}/new-table            -          c     c      404    404    404     404     404
POST /api/lists/{list}/laps                 new_lap    c     c      404    404    404     404     404
POST /api/lists/{list}/laps/1               new_lap    c     c      404    404    404     404     404
POST /api/lists/{list}/laps/1/remove        -          c     c      404    404    404     404     404
POST /api/lists/{spare}/move                list       c     c      404    404    404     404     404
POST /api/lists/{list}/delete               -          .     .      404    404    404     404     404

GET  /api/players                                      h     h      np     s      .       .       xr
POST /api/players                           name       h     h      np     s      .       .       xr
GET  /api/players/hostsplayerid                        mh    mh     404    404    404     404     404
GET  /api/players/hostsplayerid/cups/won.pdf           .     .      404    404    404     404     404
POST /api/players/hostsplayerid             name       h     h      404    404    404     404     404
POST /api/players/hostsplayerid/pick        -          h     h      404    404    404     404     404
POST /api/players/hostsplayerid/merge       with_polly 404   404    404    404    404     404     404
POST /api/players/hostsplayerid/separate    -          h     h      404    404    404     404     404
POST /api/players/hostsplayerid/puzzles     -          .     .      404    404    404     404     404
POST /api/players/hostsplayerid/answer      answer     .     .      404    404    404     404     404
POST /api/bots                              -          h     h      np     s      .       .       xr
POST /api/bots/nobody                       no_level   h     h      np     s      .       .       xr

POST /api/me/move-in                        -          h     h      np     s      .       .       xr
POST /api/me/move-in-laps                   old_laps   .     .      .      .      .       .       .
POST /api/me/link                           -          .     403    .      .      .       .       .
POST /api/me/withdraw                       -          .     403    .      .      .       .       .
POST /api/me/follow                         token      .     .      .      .      .       .       .
POST /api/me/follow                         old_token  404   404    404    404    404     404     404
POST /api/me/disconnect                     -          .     .      .      .      .       .       .
POST /api/me/save                           -          gh    gh     np     s      .       .       xr
POST /api/me/open                           players    .     .      .      .      .       .       .
POST /api/me/delete                         -          .     .      .      .      .       .       .
"""  # noqa: E501
ROWS = [line.split() for line in TABLE.splitlines()[2:] if line]
RULES = Rules(movement="vector", max_crash_speed=None)
DASH = field(starts=[[2, 8], [2, 10], [2, 12], [2, 14]], gates=[[[8, 23], [8, 0]]])


def secret_of(person):
    return f"{person}-secret-".ljust(43, "0")


def as_person(person):
    return caller(device_of(secret_of(person)))


HOST, LINKED, PLAYER, SPECTATOR, _, WITHDRAWN, REMOVED = map(as_person, PEOPLE)
POLLY, REX = Player("pollysplayerid", "Polly"), Player("rexsplayerid", "Rexford")


@dataclass
class World:
    image: bytes
    ids: dict
    bodies: dict


async def online_room(game, until, **options):
    """Of the host and the player, who is slow at first. It is played until it is as wanted."""
    track = await game.my_tracks.add(HOST, DASH)
    live = await game.setup.create(HOST, track, RULES, [Entrant("Hal")], online=True, **options)
    await game.setup.join(PLAYER, live.room.id, Entrant("Polly"))
    while not until(room := live.room):
        at = caller(room.active_seat.owner) if room.drawn else HOST, room.id, room.revision
        if room.race:
            is_slow = room.race.round == 1 and room.active_seat.name == "Polly"
            await game.turns.move(*at, (room.race.car.velocity[0] + 1 - is_slow, 0))
        elif room.drawn:
            await game.turns.pick(*at, DASH.starts[len(room.starts)])
        else:
            await game.setup.draw_lots(*at)
    return room


def hosts_turn(room):
    return room.race and room.race.round > 1 and room.active_seat.name == "Hal"


async def make_rooms(game, garden):
    rooms = {
        "lobby": await online_room(game, lambda room: True),
        "deserted": await online_room(game, lambda room: True),
        "picking": await online_room(game, lambda room: room.active_seat and room.active_seat.id),
        "racing": await online_room(game, hosts_turn),
        "unaided": await online_room(game, hosts_turn, hints=False),
        "voting": await online_room(game, hosts_turn),
        "over": await online_room(game, lambda room: room.phase == "over"),
    }
    lobby = await game.setup.join(REMOVED, rooms["lobby"].id, Entrant("Rexford"))
    await game.setup.leave(HOST, lobby.room.id, lobby.room.revision, 2)
    await game.hub.store.save_away(rooms["deserted"].id, [HOST.owner])
    await game.turns.plan(PLAYER, rooms["racing"].id, rooms["racing"].revision, 1, (0, -1))
    await game.turns.ask_undo(HOST, rooms["voting"].id, rooms["voting"].revision)
    for name, who, track in ("alone", HOST, garden), ("tablets", LINKED, "NM0-007"):
        room = rooms[name] = (await game.setup.create(who, track, RULES, [Entrant("Al")])).room
        await game.turns.pick(who, room.id, room.revision, room.course.track.starts[0])
    slow = [seat.name for seat in rooms["over"].seats].index("Polly")
    return {name: room.id for name, room in rooms.items()} | {"slow": slow}


async def make_challenges(game, dash):
    cup = await game.challenges.create(HOST, [dash], RULES, title="Class Cup", attempts=2)
    tablet_cup = await game.challenges.create(LINKED, [dash], RULES, title="Tablet Cup")
    tried = await game.attempts.start(PLAYER, cup.course_keys[0], POLLY)
    await game.turns.pick(PLAYER, tried.room.id, 1, DASH.starts[0])
    await game.turns.move(PLAYER, tried.room.id, 2, (0, 0))
    await drive(game, PLAYER, tried)
    await drive(game, REMOVED, await game.attempts.start(REMOVED, cup.course_keys[0], REX))
    await game.challenges.remove(HOST, cup.id, 2)
    # The spectator has the name of a pupil whose lap was marked from paper.
    await game.class_lists.add_laps(HOST, cup.id, dash, [PaperLap("Sam", "2,8", "1,0 2,0 3,0")])
    await game.attempts.start(SPECTATOR, cup.course_keys[0], Player("samsplayerid", "Sam"))
    hal = Player("hostsplayerid", "Hal", cups=(WonCup("won", 0, ("cup-heart",), 2, 2),))
    await drive(game, HOST, await game.attempts.start(HOST, "campaign/first-bend/compass", hal))
    await drive(game, HOST, await game.attempts.start(HOST, "daily/2026-12-25", hal))
    trying = (await game.attempts.start(HOST, "campaign/first-bend/vector", hal)).room
    await game.turns.pick(HOST, trying.id, 1, trying.course.track.starts[0])
    return {"cup": cup.id, "tablet_cup": tablet_cup.id, "tried": tried.room.id, "trying": trying.id}


async def make_world():
    database = PlainDatabase()
    game = new_game(database, workers=RememberingWorkers())
    garden = await game.my_tracks.add(HOST, replace(DASH, name="Secret Garden"))
    dash = await game.my_tracks.add(HOST, DASH)
    old_token = await game.profiles.share(HOST)
    await game.profiles.follow(WITHDRAWN, old_token)
    await game.profiles.withdraw(HOST)
    ids = await make_rooms(game, garden) | await make_challenges(game, dash)
    token = await game.profiles.share(HOST)
    await game.profiles.follow(LINKED, token)
    draft = json.loads((await game.editor.draft_of(HOST, dash)).model_dump_json())
    puzzle = await game.puzzles.make(HOST, PuzzleRecipe(1, 1, Rules.preset("vector")))
    ids["list"] = (await game.class_lists.of_challenge(HOST, ids["cup"], dash)).id
    ids["spare"] = (await game.class_lists.create(HOST, dash, RULES, "Spare"))["id"]
    seats, lap = [{"name": "New"}], {"start": "2,8", "moves": "1,0 2,0 3,0"}
    mailed = await game.messages.create(
        HOST, dash, Rules.preset("classic"), Entrant("Mo"), players=2
    )
    await game.turns.move(HOST, mailed.room.id, mailed.room.revision, (1, 0))
    ids["mailed"] = mailed.room.id
    race_link = await game.messages.link_text(HOST, mailed.room.id, mailed.room.revision)
    for_a_seat = {"help": "rails", "move": [0, 0], "emotion": "wow", "bot": "pro"}
    bodies = {
        "-": {},
        "room": {"track": dash, "seats": seats},
        "seats": {"seats": seats},
        "vector": {"movement": "vector"},
        "name": seats[0],
        "bot": {"bot": "pro"},
        "hosts": {"seat": 0} | for_a_seat,
        "pollys": {"seat": 1} | for_a_seat,
        "settings": {"hints": False, "timer": None},
        "point": {"point": DASH.starts[-1]},
        "move": {"move": [1, 0]},
        "agree": {"agree": True},
        "unmark": {"mine": False},
        "track": field_json(),
        "checked": {"draft": draft},
        "draft": draft,
        "track_link": {"text": await game.links.track_text(HOST, dash)},
        "ghost_link": {
            "text": await game.links.ghost_text(HOST, ids["over"], 0),
            "seat": seats[0],
        },
        "by_message": {"track": dash, "seat": seats[0]},
        "race_link": {"text": race_link, "seat": seats[0], "answer": "join"},
        "task_link": {"text": await game.tasks.task_text(HOST, ids["cup"])},
        "results": {"text": "#result=cut", "challenge": ids["cup"]},
        "lap": {"track": dash, "rules": {"preset": "vector"}} | lap,
        "as_polly": {
            "challenge": f"link/{ids['cup']}/0",
            "player": {"id": POLLY.id, "name": POLLY.name},
        },
        "as_rex": {"challenge": f"link/{ids['cup']}/0", "player": {"id": REX.id, "name": REX.name}},
        "challenge": {"tracks": [dash]},
        "title": {"title": "New"},
        "list": {"list": ids["list"]},
        "entry": {"entry": 1},
        "laps": {"track": dash, "laps": [seats[0] | lap]},
        "dash": {"track": dash},
        "rules": {"rules": {"preset": "classic"}},
        "no_table": {"challenge": None},
        "tablet_cup": {"challenge": ids["tablet_cup"]},
        "new_lap": seats[0] | lap,
        "with_polly": {"other": POLLY.id},
        "answer": {"seed": 1, "level": 1, "rules": "vector", "move": puzzle.answers[0]},
        "no_level": {"level": None},
        "old_laps": {"track": dash, "laps": [seats[0] | lap]},
        "token": {"token": token},
        "old_token": {"token": old_token},
        "players": json.loads((STORED / "players-1.json").read_bytes()),
    }
    game.hub.close()
    ids |= {"garden": garden, "dash": dash, "token": token}
    return World(database.db.serialize(), ids, bodies)


@pytest.fixture(scope="module")
def world():
    with mock.patch("paperrace.game.rooms.setup._new_seed", return_value=1):
        return run_in_a_loop(make_world())


async def first_news(app, address, cookie):
    incoming, sent = asyncio.Queue(), asyncio.Queue()
    incoming.put_nowait({"type": "websocket.connect"})
    headers = [(b"host", b"game.test"), (b"cookie", cookie.encode())]
    scope = {"type": "websocket", "scheme": "ws", "path": address, "query_string": b""}
    task = asyncio.create_task(app(scope | {"headers": headers}, incoming.get, sent.put))
    _accepted, news = await sent.get(), await sent.get()
    incoming.put_nowait({"type": "websocket.disconnect", "code": 1000})
    await task
    return httpx.Response(200, text=news["text"])


async def ask(app, person, method, address, body):
    cookie = f"paperrace={secret_of(person)}"
    if method == "WS":
        return await first_news(app, address, cookie)
    async with httpx.AsyncClient(transport=httpx.ASGITransport(app), trust_env=False) as client:
        url = f"http://game.test{address}"
        return await client.request(method, url, json=body, headers={"cookie": cookie})


async def own_things(game, who):
    return (
        (await game.profiles.to_file(who)).data,
        await game.profiles.is_shared(who),
        {each.id for each in await game.challenges.listed(who)},
        set(await room_ids(game, who)),
        await game.class_lists.listed(who),
    )


async def cell_for(app, world, person, method, address, body):
    database = PlainDatabase(image=world.image)
    game = app.state.game = new_game(database, workers=RememberingWorkers())
    # A device that acts as the host may change what is the host's, but never by deleting.
    acts_as_host = person == "host" or (person == "linked" and "/me/delete" not in address)
    acts_as_host |= body == world.bodies["token"]
    hosts = await own_things(game, HOST)
    with ExitStack() as watching:
        if found := re.match(r"/api/rooms/(\w+)", address):
            live = await game.hub.open(found[1])
            watching.enter_context(game.hub.watching(live, SPECTATOR))
            body = body if body is None else body | {"revision": live.room.revision}
        stored = database.db.serialize()
        answer = await ask(app, person, method, address, body)
    game.hub.close()
    if answer.status_code >= 400:
        assert database.db.serialize() == stored
    if not acts_as_host:
        assert await own_things(game, HOST) == hosts
    text = answer.content.decode("latin-1")
    seen = "".join(key for key, sign in SIGNS.items() if world.ids.get(sign, sign) in text)
    return f"{answer.status_code}{seen}" if answer.status_code >= 400 else seen or "."


@pytest.mark.parametrize("row", ROWS, ids=lambda row: " ".join(row[: -len(PEOPLE)]))
async def test_who_may(application, world, row):
    method, address, *body = row[: -len(PEOPLE)]
    request = method, address.format(**world.ids), world.bodies[body[0]] if body else None
    found = {person: await cell_for(application, world, person, *request) for person in PEOPLE}
    assert found == dict(zip(PEOPLE, row[-len(PEOPLE) :], strict=True))


def test_every_route_has_a_row(application):
    """A row stands for the first route that matches it, as a request does."""
    routes = []
    for route in iter_route_contexts(application.routes):
        if isinstance(route.original_route, Mount):
            routes.append(("GET", route.path + "/{file}"))
        else:
            routes += [(each, route.path) for each in route.methods or ["WS"] if each != "HEAD"]
    asked = [(method, re.sub(r"\?.*|[{}]", "", address)) for method, address, *_ in ROWS]
    covered = {
        next(each for each in routes if each[0] == method and compile_path(each[1])[0].match(path))
        for method, path in asked
    }
    assert set(routes) - covered == set()
