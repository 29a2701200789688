"""A room under any order of anyone's actions, beside a small model of what must be true of it."""

import json
from dataclasses import replace

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule
from support import field

from paperrace.core.errors import PaperraceError
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.game.catalog.course import Course
from paperrace.game.rooms import autopilot, undo
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.seats import Entrant
from paperrace.game.rooms.state import room_from, state_of
from paperrace.game.rooms.view import room_view
from paperrace.solver import MovesToGo

TRACK = field(starts=[[2, 8], [2, 9], [2, 10]], gates=[[[5, 23], [5, 0]]])
COURSE = Course(track_id="short", track=TRACK, rules=Rules(), par=2, solvable=True)
TABLE = MovesToGo(TRACK, COURSE.rules)
HOST = "ann"
PEOPLE = [HOST, "bob", "eve"]
people = st.sampled_from(PEOPLE)
mostly_the_host = st.sampled_from([HOST, *PEOPLE, HOST])
numbers = st.integers(0, 20)


def in_phase(*phases):
    return precondition(lambda machine: machine.room.phase in phases)


class RoomMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.room = Room(id="room", host=HOST, course=COURSE, seed=0, online=True, revision=1)
        self.choices = []
        """Each start and move so far, with the seat that it was for."""
        self.awaited = None
        self.asker = None
        self.retired = set()
        """The seats that stay retired, whatever others undo."""

    def attempt(self, allowed, action, *arguments):
        """The room must accept just what the model allows."""
        if allowed:
            self.room = action(*arguments)
        else:
            with pytest.raises(PaperraceError):
                action(*arguments)
        return allowed

    def driver(self, seat_id):
        seat = next((each for each in self.room.seats if each.id == seat_id), None)
        return seat.owner if seat and not seat.bot else None

    def chose(self, seat, choice):
        self.choices.append((seat.id, choice))
        if len(self.choices) == len(self.room.seats) - 1 == len(TRACK.starts) - 1:
            (last,) = set(TRACK.starts) - {start for _, start in self.choices}
            self.choices.append((None, last))  # Nobody chose it.
        self.awaited = None

    def losing_by_undo(self, actor):
        undone = set()
        for seat_id, _ in reversed(self.choices):
            undone.add(seat_id)
            if self.driver(seat_id) == actor:
                break
        for index, seat in enumerate(self.room.seats):
            status = self.room.race.cars[index].status if self.room.race else "racing"
            loses = status == "racing" or (status == "finished" and seat.id in undone)
            if loses and seat.id not in self.retired:
                yield seat.id

    def rewind_if_agreed(self):
        if self.awaited == set():
            while self.driver(seat_id := self.choices.pop()[0]) != self.asker:
                pass
            self.retired.discard(seat_id)
            self.awaited = None

    @initialize(guests=st.lists(people, max_size=2), under_way=st.booleans())
    def begin(self, guests, under_way):
        """Chance alone would spend nearly every step in the lobby."""
        for name, actor in zip("ABC", [HOST, *guests], strict=False):
            self.join(actor, name, None)
        if under_way:
            self.draw_lots(HOST)
            self.take_turns([0, 1, 2, 3], retire=False)

    @rule(actor=people, name=st.sampled_from("AaBC"), bot=st.sampled_from([None, None, "pro"]))
    def join(self, actor, name, bot):
        before = self.room
        twin = next((seat for seat in before.seats if seat.name.lower() == name.lower()), None)
        if twin and not bot and twin.owner == actor:
            assert before.join(actor, Entrant(name)) is before
            return
        has_room = before.phase == "lobby" and len(before.seats) < len(TRACK.starts)
        if self.attempt(
            has_room and (actor == HOST if bot else not twin),
            before.join,
            actor,
            Entrant(name, bot),
        ):
            assert self.room.seats[:-1] == before.seats
            assert (self.room.seats[-1].owner, self.room.seats[-1].bot) == (
                None if bot else actor,
                bot,
            )

    @rule(actor=people, seat_id=st.integers(0, 2))
    def leave(self, actor, seat_id):
        before = self.room
        mine = [seat for seat in before.seats if seat.id == seat_id and actor in (HOST, seat.owner)]
        if self.attempt(before.phase == "lobby" and bool(mine), before.leave, actor, seat_id):
            assert set(self.room.seats) == set(before.seats) - set(mine)

    @rule(actor=mostly_the_host)
    def draw_lots(self, actor):
        before = self.room
        allowed = actor == HOST and before.phase == "lobby" and bool(before.seats)
        self.attempt(allowed, before.draw_lots, actor)
        assert set(self.room.seats) == set(before.seats)

    @in_phase("picking", "racing")
    @rule(numbers=st.lists(numbers, min_size=1, max_size=6), retire=st.sampled_from([0, 0, 0, 1]))
    def take_turns(self, numbers, retire):
        for number in numbers:
            if self.room.phase != "over":
                self.take_turn(number, retire)

    def take_turn(self, number, retire):
        before = self.room
        seat = before.seats[before.active]
        if seat.id in self.retired and not before.undo:
            self.room = autopilot.without_driving(before)
            return self.chose(
                seat, "retire" if before.race else self.room.starts[len(before.starts)]
            )
        if before.race:
            moves = before.race.legal_moves
            choice = "retire" if retire else moves[number % len(moves)]
        else:
            free = [start for start in TRACK.starts if start not in before.starts]
            choice = free[number % len(free)]
        for actor in PEOPLE:
            action = before.play if before.race else before.pick
            self.attempt(actor == self.driver(seat.id), action, actor, choice)
        if seat.bot:
            self.room = autopilot.drive(before, TABLE)
            choice = (
                self.room.race.moves[-1] if before.race else self.room.starts[len(before.starts)]
            )
        elif choice == "retire":
            self.retired.add(seat.id)
        elif before.race:
            self.retired.discard(seat.id)
        return self.chose(seat, choice)

    @in_phase("picking", "racing", "over")
    @rule(actor=people)
    def ask_undo(self, actor):
        has_chosen = any(self.driver(seat_id) == actor for seat_id, _ in self.choices)
        stand_to_lose = has_chosen and {self.driver(each) for each in self.losing_by_undo(actor)}
        if self.attempt(has_chosen, undo.ask, self.room, actor):
            self.asker = actor
            self.awaited = stand_to_lose - {None, actor}
            self.rewind_if_agreed()

    @precondition(lambda machine: machine.awaited)
    @rule(actor=people, agree=st.booleans())
    def vote(self, actor, agree):
        allowed = actor in self.awaited or (actor == self.asker and not agree)
        if self.attempt(allowed, undo.answer, self.room, actor, agree):
            self.awaited = self.awaited - {actor} if agree else None
            self.rewind_if_agreed()

    @in_phase("picking", "racing")
    @rule(actor=mostly_the_host, number=numbers, bot=st.sampled_from(["amateur", None]))
    def stand_in(self, actor, number, bot):
        seat = self.room.seats[number % len(self.room.seats)]
        allowed = actor in (HOST, seat.owner) and seat.owner is not None
        if self.attempt(allowed, self.room.stand_in, actor, seat.id, bot):
            assert self.driver(seat.id) == (None if bot else seat.owner)
            self.awaited = self.awaited if bot == seat.bot else None

    @in_phase("racing")
    @rule()
    def everyone_retires(self):
        self.take_turns(range(len(self.room.seats)), retire=True)

    @rule(actor=mostly_the_host, change_rules=st.booleans())
    def configure(self, actor, change_rules):
        before = self.room
        course = replace(COURSE, rules=Rules(ties="photo")) if change_rules else COURSE
        allowed = actor == HOST and (before.phase == "lobby" or not change_rules)
        if self.attempt(allowed, before.configure, actor, course, False, 30):
            assert (self.room.course, self.room.hints, self.room.timer) == (course, False, 30)
            self.room = before

    @in_phase("racing", "over")
    @rule(actor=mostly_the_host)
    def rematch(self, actor):
        before = self.room
        allowed = actor == HOST and before.phase == "over"
        if self.attempt(allowed, before.rematch, actor, COURSE, before.seed + 1):
            assert self.room.phase == "lobby"
            assert {seat.name for seat in self.room.seats} == {seat.name for seat in before.seats}
            assert all(self.driver(seat.id) == seat.owner for seat in self.room.seats)
            self.choices = []
            self.retired = set()
            self.awaited = None

    @invariant()
    def the_race_is_the_choices_that_stand(self):
        names = [seat.name for seat in self.room.seats]
        made = [choice for _, choice in self.choices]
        starts = made[: len(names)]
        assert list(self.room.starts) == starts
        if names and len(starts) == len(names):
            expected = Race.start(TRACK, COURSE.rules, names, starts).play_all(made[len(names) :])
            assert self.room.race == expected
        else:
            assert self.room.race is None

    @invariant()
    def an_undo_waits_for_just_those_who_have_not_agreed(self):
        assert (self.room.undo and set(self.room.undo.waiting)) == self.awaited

    @invariant()
    def no_two_seats_are_alike(self):
        seats = self.room.seats
        assert len({seat.id for seat in seats}) == len(seats)
        assert len({seat.name.lower() for seat in seats}) == len(seats)

    @invariant()
    def it_is_the_same_once_saved_and_loaded(self):
        state = json.loads(json.dumps(state_of(self.room)))
        loaded = room_from(state, room_id="room", revision=1, track_id="short", track=TRACK)
        assert loaded == replace(self.room, revision=1)
        assert room_view(loaded) == room_view(self.room)


TestRoom = RoomMachine.TestCase
TestRoom.settings = settings(max_examples=80, stateful_step_count=40)


def test_the_lots_give_every_turn_order():
    room = Room(id="room", host=HOST, course=COURSE, seed=0)
    for name in "ABC":
        room = room.join(HOST, Entrant(name))
    assert len({replace(room, seed=seed).draw_lots(HOST).seats for seed in range(40)}) == 6


def test_someone_whose_car_a_bot_is_driving_is_not_asked_about_an_undo():
    room = Room(id="room", host=HOST, course=COURSE, seed=0, online=True)
    room = room.join(HOST, Entrant("A")).join("bob", Entrant("B"))
    room = replace(room, drawn=True).pick(HOST, (2, 8)).stand_in(HOST, 1, "pro")
    assert undo.ask(room, HOST).starts == ()


def test_starts_can_be_picked_in_the_reverse_of_the_turn_order():
    room = Room(id="room", host=HOST, course=COURSE, seed=0, online=True, reverse_picks=True)
    for owner in PEOPLE:
        room = room.join(owner, Entrant(owner))
    room = replace(room, drawn=True).pick("eve", (2, 8))
    assert [room_view(room)[each] for each in ("active", "next", "starts")] == [
        1,
        0,
        [None, None, (2, 8)],
    ]
    with pytest.raises(PaperraceError, match="cannot be done"):
        room.configure(HOST, COURSE, True, None, False)
    room = room.pick("bob", (2, 10)).play(HOST, (1, 0))
    assert [car.start for car in room.race.cars] == [(2, 9), (2, 10), (2, 8)]
    state = json.loads(json.dumps(state_of(room)))
    assert room_from(state, room_id="room", revision=0, track_id="short", track=TRACK) == room
    undone = undo.answer(undo.answer(undo.ask(room, "bob"), HOST, True), "eve", True)
    assert (undone.active_seat.name, undone.grid) == ("bob", [None, None, (2, 8)])
