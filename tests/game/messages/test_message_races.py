"""A race by message, between devices that share nothing."""

import asyncio
import json

import pytest
import segno
from in_process import RememberingWorkers, caller, new_game, room_ids, settle
from link_fuzz import cut_short, edited, spoiled
from locations import STORED
from support import field
from visitors import EASY

from paperrace.bots.bot import Bot
from paperrace.core.errors import PaperraceError
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.formats import link_text
from paperrace.formats.documents import race_from_json
from paperrace.formats.packed_moves import pack_moves
from paperrace.game.rooms.seats import Entrant
from paperrace.tracks.recipe import Recipe

SOLID, GHOSTS = Rules.preset("family-vector"), Rules.preset("family-vector", contact="ghost")
SAMPLES = STORED / "sent-links-1.json"


class Phone:
    def __init__(self, name, game=None, **limits):
        self.game = game or new_game(workers=RememberingWorkers(), **limits)
        self.who, self.seat = caller(name), Entrant(name=name, car=0, player=name)

    async def begin(self, rules=GHOSTS, players=2, track=EASY):
        live = await self.game.messages.create(self.who, track, rules, self.seat, players=players)
        self.id = live.room.id
        return await self.take_turn()

    async def room(self):
        return (await self.game.hub.open(self.id)).room

    async def open(self, text, answer=None):
        found = await self.game.messages.open(self.who, text, self.seat, answer)
        if "url" in found:
            self.id = found["url"][2:14]
        return found

    async def move(self, level="amateur"):
        room = await self.room()
        table = await self.game.shelf.moves_to_go(room.course)
        move = Bot(level).move(table, room.race) if isinstance(level, str) else level
        await self.game.turns.move(self.who, room.id, room.revision, move)

    async def send(self):
        return await self.game.messages.link_text(self.who, self.id, (await self.room()).revision)

    async def take_turn(self, level="amateur"):
        while (seat := (await self.room()).active_seat) and seat.owner:
            await self.move(level)
        return await self.send()

    async def answer(self, text, level="amateur"):
        if "question" in await self.open(text):
            await self.open(text, "join")
        return await self.take_turn(level)


async def race_on(phones, text):
    """Gives every link that was sent."""
    links, room = [text], await phones[0].room()
    while room.active is not None:
        links.append(await phones[room.active].answer(links[-1]))
        room = await phones[room.active].room()
    return links


@pytest.mark.parametrize(("rules", "count"), [(GHOSTS, 2), (GHOSTS, 4), (SOLID, 3)])
async def test_everyone_ends_with_the_same_race_in_their_list(rules, count):
    phones = [Phone(name) for name in ["Ann", "Боб", "Cy", "<i>Di"][:count]]
    links = await race_on(phones, await phones[0].begin(rules, count))
    files = []
    for phone in phones:
        await phone.open(links[-1])
        assert await room_ids(phone.game, phone.who) == [phone.id]
        file = await phone.game.reports.race_file(phone.who, phone.id, "json")
        files.append(race_from_json(json.loads(file.data)))
        assert len((await phone.game.coaching.review(phone.id))["cars"]) == count
    assert all(each == files[0] for each in files)
    rounds = [car.finished_in for car in files[0].cars]
    assert [car.name for car in files[0].cars] == [phone.seat.name for phone in phones]
    assert len({seat.id for seat in (await phones[0].room()).seats}) == count
    if rules == GHOSTS:
        assert len(links) <= sum(-(-each // 5) for each in rounds)
    else:
        assert len(links) > 2 * max(rounds)


async def test_ten_laps_of_four_slow_cars_fit_a_qr_code():
    ann, rules = Phone("А" * 24), Rules.preset("family", laps=10)
    first = await ann.begin(rules, 4, Recipe(5, "eight", "hard").code)
    room = await ann.room()
    table, race = await ann.game.shelf.moves_to_go(room.course), room.race
    while not race.is_over:
        race = race.play(Bot("learner").move(table, race))
    drivers = [{"name": f"{'Ж' * 23}{n}", "car": n} for n in range(4)]
    last = edited(first, lambda link: link.update(moves=pack_moves(race), drivers=drivers))
    assert race.played > 1500
    assert segno.make_qr(f"https://someone.example/games/paperrace/#race={last}").version <= 33


async def test_a_link_that_is_old_or_opened_twice_changes_nothing():
    ann, bob = Phone("Ann"), Phone("Bob")
    first = await ann.begin()
    assert "your own link" in (await ann.open(first))["notice"]
    second = await bob.answer(first)
    both = await asyncio.gather(ann.open(second), ann.open(second))
    assert sorted("notice" in each for each in both) == [False, True]
    await ann.move()
    before = await ann.room()
    assert "opened that link before" in (await ann.open(second))["notice"]
    assert "an old one" in (await ann.open(first))["notice"]
    assert "an old one" in (await bob.open(first))["notice"]
    assert await ann.room() == before


async def test_a_move_can_be_taken_back_until_it_is_sent():
    ann, bob = Phone("Ann"), Phone("Bob")
    await ann.open(await bob.answer(await ann.begin()))

    async def undo():
        await ann.game.turns.ask_undo(ann.who, ann.id, (await ann.room()).revision)

    async def is_listed_as_hers():
        return (await ann.game.setup.listed(ann.who)).lines[0].room.your_turn

    with pytest.raises(PaperraceError, match="has been sent"):
        await undo()
    with pytest.raises(PaperraceError, match="Finish your turn"):
        await ann.send()
    for _ in range(5):
        await ann.move()
    assert await is_listed_as_hers()
    await undo()
    assert (await ann.room()).unsent == 4
    await ann.take_turn()
    assert not await is_listed_as_hers()
    with pytest.raises(PaperraceError, match="has been sent"):
        await undo()
    with pytest.raises(PaperraceError, match="not your turn"):
        await ann.move()


async def test_a_link_that_rewrites_the_race_is_refused_by_what_it_changes():
    ann, bob = Phone("Ann"), Phone("Bob")
    await ann.open(second := await bob.answer(await ann.begin(SOLID)))
    last = await bob.answer(await ann.take_turn())
    before, race = await ann.room(), (await bob.room()).race

    def with_other_move(number):
        early = race.undo(race.played - number)
        other = next(move for move in early.legal_moves if move != race.moves[number])
        forged = early.play(other)
        forged = forged.play(forged.legal_moves[0])
        return edited(last, lambda link: link.update(moves=pack_moves(forged)))

    for text, words in [
        (with_other_move(2), "your own move in round 2"),
        (with_other_move(1), "a move that Bob has sent before, in round 1"),
        (edited(second, lambda link: link["rules"].update(ties="order")), "the rules"),
        (edited(second, lambda link: link["drivers"][1].update(name="Cy")), "Bob and Cy have both"),
    ]:
        with pytest.raises(PaperraceError, match=words):
            await ann.open(text)
    assert await ann.room() == before


async def test_a_friend_whose_seat_was_taken_is_told_or_gets_the_next():
    for players in 2, 3:
        ann, bob, cy = Phone("Ann"), Phone("Bob"), Phone("Cy")
        first = await ann.begin(players=players)
        await cy.answer(first)
        second = await bob.answer(first)
        if players == 2:
            with pytest.raises(PaperraceError, match="Bob was sent the same link as you"):
                await cy.open(second)
    await ann.open(await cy.answer(second))
    assert [seat.name for seat in (await ann.room()).seats] == ["Ann", "Bob", "Cy"]


async def test_moves_of_mine_from_another_browser_are_taken_only_if_i_say_so():
    ann, bob, laptop = Phone("Ann"), Phone("Bob"), Phone("Ann")
    second = await bob.answer(await ann.begin())
    assert (await laptop.open(second))["question"] == "which-car"
    assert await room_ids(laptop.game, laptop.who) == []
    await laptop.open(second, 0)
    fourth = await bob.answer(await laptop.take_turn())
    assert (await ann.open(fourth))["question"] == "are-they-mine"
    assert (await ann.room()).race.played == 5
    await ann.open(fourth, "mine")
    assert (await ann.room()).active_seat.owner == "Ann"
    assert (await ann.room()).race.moves == (await bob.room()).race.moves


async def test_a_second_child_on_one_tablet_and_friends_on_one_server_each_get_a_car():
    ann = Phone("Ann")
    sister, bob = Phone("Ann", ann.game), Phone("Bob", ann.game)
    sister.seat = Entrant(name="Eve", player="eve")
    third = await bob.answer(await sister.answer(await ann.begin(players=3)))
    await ann.open(third)
    assert [seat.owner for seat in (await ann.room()).seats] == ["Ann", "Ann", None]
    assert [seat.owner for seat in (await bob.room()).seats] == [None, None, "Bob"]
    await bob.game.profiles.delete(bob.who)
    assert await room_ids(bob.game, bob.who) == []
    assert [seat.name for seat in (await ann.room()).seats] == ["Ann", "Eve", "Bob"]


async def test_a_drawn_track_travels_whole_and_retiring_out_of_turn_is_sent():
    ann, bob = Phone("Ann"), Phone("Bob")
    first = await ann.begin(SOLID, track=await ann.game.my_tracks.add(ann.who, field()))
    room = await ann.room()
    await ann.game.turns.retire(ann.who, room.id, room.revision, room.seats[0].id)
    await ann.open(await bob.answer(first))
    await settle()
    await bob.answer(await ann.send())
    assert [car.status for car in (await bob.room()).race.cars] == ["out", "finished"]
    assert (await bob.room()).course.track == field()


async def test_stored_links_open():
    samples = json.loads(SAMPLES.read_bytes())
    for kind, rounds in samples["finished_in"].items():
        phone = Phone("Cy")
        await phone.open(samples[kind], "watch")
        race = (await phone.room()).race
        assert {car.name: car.finished_in for car in race.cars} == rounds
        assert (type(race) is Race) == (kind == "race")


async def test_a_damaged_link_gets_a_message_and_spoils_no_race():
    ann = Phone("Ann", rooms_per_hour=10**6, work_burst=10**6)
    text = await Phone("Bob").answer(await ann.begin(track="cup-first-bend"))
    await ann.open(text)
    before = (await ann.room()).race
    for short in cut_short(text):
        with pytest.raises(PaperraceError, match="cut short"):
            await ann.open(short)
    with pytest.raises(PaperraceError, match="newer paperrace"):
        await ann.open(edited(text, lambda link: link.update(v=2)))
    with pytest.raises(PaperraceError, match="damaged"):
        await ann.open(link_text.pack({"v": 1, "race": "a" * 5_000_000}))
    own, outcomes = ann.id, set()
    for each in spoiled(text, 400):
        try:
            outcomes |= (await ann.open(each, "watch")).keys()
        except PaperraceError as error:
            outcomes.add(error.code)
    assert {"bad-link", "seat-taken", "notice"} <= outcomes
    assert (await ann.game.hub.open(own)).room.race.moves[: before.played] == before.moves


async def test_a_watcher_who_then_takes_a_car_is_listed_as_its_driver():
    bob, first = Phone("Bob"), await Phone("Ann").begin()
    await bob.open(first, "watch")
    await bob.open(first, "join")
    query = "SELECT role FROM members"
    assert await bob.game.database.transaction(lambda db: [*db.execute(query)]) == [("driver",)]
