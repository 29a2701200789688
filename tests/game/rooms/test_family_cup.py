import json
import random
from itertools import count

import pypdfium2
import pytest
from guard_rails import wins_cup
from in_process import caller, new_game, settle, stored_players
from locations import STORED

from paperrace import Bot, Rules
from paperrace.game.profiles.browser_storage import BrowserStorage
from paperrace.game.rooms import setup
from paperrace.game.rooms.cup import points_for, ranks_of
from paperrace.game.rooms.seats import Entrant
from paperrace.game.runtime.clock import DAY
from paperrace.game.runtime.errors import Conflict, Forbidden, NotFound

HOME, AWAY = caller("home"), caller("away")
RULES = Rules.preset("family-vector", contact="ghost")
TRACKS = "cup-first-bend", "cup-puddles", "cup-full-throttle"


async def entrant(game, who, name, **more):
    await game.people.move_in(who, BrowserStorage())
    person = (await game.people.add(who, name))["people"][-1]
    return Entrant(name, player=person["id"], **more)


async def begin(game, *entrants, online=False):
    cup = game.setup.new_cup(3, TRACKS)
    return await game.setup.create(HOME, cup.track, RULES, entrants, online=online, cup=cup)


async def race(game, live, winner):
    """The others stand still for three rounds, and then drive as well as the winner."""
    table, bot = await game.shelf.moves_to_go(live.room.course), Bot("pro")
    while (room := live.room).phase != "over":
        seat = room.active_seat
        at = caller(seat.owner), room.id, room.revision
        if room.race is None:
            await game.turns.pick(*at, bot.start(table, room.starts))
        else:
            waits = seat.name != winner and room.race.round <= 3
            await game.turns.move(*at, (0, 0) if waits else bot.move(table, room.race))


async def go_on(game, live):
    await game.setup.rematch(HOME, live.room.id, live.room.revision, new_track=False)


async def run(game, live, *winners):
    for number, winner in enumerate(winners):
        if number:
            await go_on(game, live)
        await race(game, live, winner)


def standings(live):
    view = json.loads(live.news())
    names = [seat["name"] for seat in view["seats"]]
    return dict(zip(names, view["cup"]["points"], strict=True))


async def cups_of(game, who, player):
    return (await game.trophies.of_player(who, player.player))["cups"]


def test_points_and_ranks():
    assert points_for([1, 1, 3, None]) == [4, 4, 2, 0]
    assert ranks_of([5, 7, 7, 0]) == [3, 1, 1, 4]


async def test_a_cup_lasts_across_days_and_ends_in_a_trophy_and_a_diploma():
    game = new_game()
    masha, dad = (
        await entrant(game, HOME, "Маша", help="warnings"),
        await entrant(game, HOME, "Dad"),
    )
    live = await begin(game, masha, dad)
    await race(game, live, "Dad")
    assert standings(live) == {"Маша": 1, "Dad": 2}

    game.clock.time += 3 * DAY
    game = new_game(game.database, game.clock)
    [waiting] = (await game.setup.listed(HOME, waiting=True)).lines
    assert waiting.room.card.cup == (2, 3)
    live = await game.hub.open(waiting.room.id)
    await go_on(game, live)
    assert (live.room.course.track.name, live.room.seats[0].name) == ("Puddles", "Маша")
    await run(game, live, "Маша", "Маша")
    assert standings(live) == {"Маша": 5, "Dad": 4}
    assert (await game.setup.listed(HOME, waiting=True)).lines == []
    with pytest.raises(Forbidden, match="cup has been won"):
        await game.turns.ask_undo(HOME, live.room.id, live.room.revision)

    await go_on(game, live)
    assert (standings(live), live.room.cup.number) == ({"Маша": 0, "Dad": 0}, 1)
    await game.hub.store.purge(-1)
    [cup] = await cups_of(game, HOME, masha)
    assert (cup.tracks, cup.points, await cups_of(game, HOME, dad)) == (TRACKS, 5, ())
    file = await game.trophies.diploma(HOME, masha.player, cup.id, "a4", 13 * 60)
    [page] = pypdfium2.PdfDocument(file.data)
    for words in "Маша", "3 races · 2 cars · 5 points", "Puddles", "29 December 2026":
        assert words in page.get_textpage().get_text_range()
    with pytest.raises(NotFound):
        await game.trophies.diploma(HOME, dad.player, cup.id, "a4", 0)


async def test_over_a_link_the_trophy_goes_to_the_guests_device_and_no_lobby_comes_between():
    game = new_game()
    ann, bob = await entrant(game, HOME, "Ann"), await entrant(game, AWAY, "Bob")
    live = await begin(game, ann, online=True)
    with pytest.raises(Conflict, match="two cars"):
        await game.setup.draw_lots(HOME, live.room.id, 1)
    with pytest.raises(Conflict, match="fixed"):
        await game.setup.configure(
            HOME, live.room.id, 1, reference="cup-heart", rules=None, hints=True, timer=None
        )
    await game.setup.join(AWAY, live.room.id, bob)
    await game.setup.draw_lots(HOME, live.room.id, 2)
    await run(game, live, "Bob", "Ann", "Bob")
    assert [len(await cups_of(game, *each)) for each in ((HOME, ann), (AWAY, bob))] == [0, 1]


async def test_an_earlier_race_of_a_cup_cannot_carry_it_on_a_second_time():
    game = new_game()
    live = await begin(game, Entrant("Ann"), Entrant("Bob"))
    await run(game, live, "Ann", "Ann")
    cups = [line.room.card.cup for line in (await game.setup.listed(HOME)).lines]
    assert cups == [(3, 3), None]


async def test_a_trophy_follows_a_merge_and_its_undoing_and_travels_in_a_file():
    game = new_game()
    ann, bob = await entrant(game, HOME, "Ann"), await entrant(game, HOME, "Bob")
    await run(game, await begin(game, ann, bob), "Ann", "Ann", "Bob")
    [cup] = await cups_of(game, HOME, ann)
    await game.people.merge(HOME, bob.player, ann.player)
    assert await cups_of(game, HOME, bob) == (cup,)
    await game.people.separate(HOME, ann.player)
    assert (await cups_of(game, HOME, ann), await cups_of(game, HOME, bob)) == ((cup,), ())
    file = await game.profiles.to_file(HOME)
    assert json.loads(file.data)["version"] == 3
    for _ in range(2):
        await game.profiles.from_file(AWAY, file.data)
    assert await cups_of(game, AWAY, ann) == (cup,)


async def test_the_sample_with_a_cup_and_a_nine_point_daily_opens_whole():
    game = new_game()
    await game.profiles.from_file(HOME, (STORED / "players-3.json").read_bytes())
    ann, _bob = await stored_players(game, HOME)
    assert [(cup.tracks, cup.points) for cup in ann.cups] == [(TRACKS, 5)]
    assert (await game.daily.of_player(HOME, "today", ann.id, "vector"))["first"]["rounds"]


async def test_a_child_with_guard_rails_can_win_against_a_fair_driver(monkeypatch):
    monkeypatch.setattr(setup, "_new_seed", count().__next__)
    monkeypatch.setattr(random, "sample", random.Random(1).sample)
    game = new_game()
    assert any([await wins_cup(game, "rails", "amateur") for _ in range(2)])
    await settle()


async def test_two_who_shared_a_cup_each_keep_their_trophy_when_a_merge_is_undone():
    game = new_game()
    ann, bob = await entrant(game, HOME, "Ann"), await entrant(game, HOME, "Bob")
    live = await begin(game, ann, bob)
    await run(game, live, "Ann", "Bob")
    await go_on(game, live)
    for seat in live.room.seats:
        await game.turns.retire(HOME, live.room.id, live.room.revision, seat.id)
    await settle()
    assert standings(live) == {"Ann": 3, "Bob": 3}

    before = [await cups_of(game, HOME, each) for each in (ann, bob)]
    await game.people.merge(HOME, bob.player, ann.player)
    await game.people.separate(HOME, ann.player)
    assert [await cups_of(game, HOME, each) for each in (ann, bob)] == before
    view = json.loads(live.news())
    linked = dict(zip((s["name"] for s in view["seats"]), view["cup"]["trophies"], strict=True))
    assert [[cup.id for cup in own] for own in before] == [[linked["Ann"]], [linked["Bob"]]]


async def test_a_new_name_reaches_the_next_race_and_the_last_keeps_its_day():
    game = new_game()
    mia = await entrant(game, HOME, "Mia")
    live = await begin(game, mia, await entrant(game, HOME, "Leo"))
    await race(game, live, "Mia")
    (first,) = (await game.trophies.of_player(HOME, mia.player))["races"]
    assert first["is_over"]
    await game.people.change(HOME, mia.player, name="Mia Rocket")
    game.clock.time += DAY
    await go_on(game, live)
    assert sorted(seat.name for seat in live.room.seats) == ["Leo", "Mia Rocket"]
    assert (await game.trophies.of_player(HOME, mia.player))["races"][1]["when"] == first["when"]
