"""A room as everyone in it sees it. It holds codes, not words, and no secret."""

from collections.abc import Iterable
from typing import Any

from paperrace.core.car import is_sliding, standing_car
from paperrace.core.race import Race, Turn
from paperrace.core.rules import speed
from paperrace.core.track import Spot, lap_of
from paperrace.drawing.trails import stopping_place
from paperrace.game.outlook import Outlook
from paperrace.game.room import Room
from paperrace.game.seats import Seat

Json = dict[str, Any]


def setup_key(room: Room) -> str:
    """Changes when the page's own track or rules are out of date."""
    return f"{room.course.track_id} {' '.join(map(str, vars(room.course.rules).values()))}"


def room_view(room: Room, present: Iterable[str], behind: float = 0, first_turn: int = 0) -> Json:
    """`behind` is how far game time is behind the clock that a page reads.

    The turns before `first_turn` are left out.
    """
    race = room.race
    course = room.course
    is_paused = room.undo and room.undo.stops_clock
    view = {
        "id": room.id,
        "revision": room.revision,
        "phase": room.phase,
        "setup": setup_key(room),
        "host": room.host,
        "online": room.online,
        "hints": room.hints,
        "vectors": room.vectors,
        "timer": room.timer,
        "deadline": room.deadline + behind if room.deadline and not is_paused else None,
        "late": room.late,
        "par": course.par,
        "solvable": course.solvable,
        "seats": [_seat(seat) for seat in room.seats],
        "present": sorted(set(present)),
        "active": room.active,
        "starts": room.starts,
        "undo": room.undo
        and {"asker": room.undo.asker, "waiting": room.undo.waiting, "choices": room.undo.choices},
        "acting_host": room.acting_host,
        "away": sorted(room.away),
        "slow": room.is_slow,
        "notices": [vars(notice) for notice in room.notices],
        "may_not_fit": room.may_not_fit,
        "full": room.is_full,
        "round": race.round if race else 0,
        "next": _next_up(room),
        "help": room.help,
        "attempt": room.attempt and vars(room.attempt),
        "ghost": room.ghost and vars(room.ghost),
        "score": room.score,
        "road_ahead": room.outlook.road_ahead,
        "run_up": room.outlook.run_up,
        "tip": room.outlook.tip and vars(room.outlook.tip),
        "checkpoint": room.outlook.checkpoint and vars(room.outlook.checkpoint),
        "slides": _slides(race, first_turn) if race else [],
        "cars": [],
        "turns": [],
        "targets": [],
    }
    if race:
        doomed = room.outlook.doomed if room.help != "none" else ()
        barred = room.barred
        view["cars"] = [_car(race, room.outlook, index) for index in range(len(race.cars))]
        view["turns"] = [turn_json(turn) for turn in race.turns[first_turn:]]
        view["targets"] = [
            target_json(race, turn) | {"doomed": move in doomed, "barred": move in barred}
            for move, turn in race.outcomes.items()
        ]
    elif room.drawn:
        view["targets"] = [
            {"to": point, "stop": point, "event": "start", "hit": [], "next": []}
            for point in course.track.starts
            if point not in room.starts
        ]
    return view


def _seat(seat: Seat) -> Json:
    """Others may know that a move is planned, but not which."""
    return vars(seat) | {"used": vars(seat.used), "plan": seat.plan is not None}


def _next_up(room: Room) -> int | None:
    """Who moves after the seat whose turn it is, unless this move changes that."""
    if room.active is None:
        return None
    others = [*range(room.active + 1, len(room.seats)), *range(room.active)]
    if room.race:
        cars = room.race.cars
        others = [
            n
            for n in others
            if cars[n].status == "racing" and not cars[n].misses_turn and not room.seats[n].retiring
        ]
    return others[0] if others else None


def _slides(race: Race, first: int) -> list[int]:
    """The indexes of the turns that oil decided."""
    cars = [standing_car(car.start) for car in race.cars]
    found = []
    # Two rounds before are enough to know each car's state.
    since = max(first - 2 * len(cars), 0)
    for index, turn in enumerate(race.turns[since:] if race.track.oil else (), since):
        if index >= first and any(turn.move) and is_sliding(race.track, cars[turn.car]):
            found.append(index)
        cars[turn.car] = turn.after
        for victim in turn.hit:
            cars[victim] = cars[victim]._replace(was_hit=True)
    return found


def _car(race: Race, outlook: Outlook, index: int) -> Json:
    car = race.cars[index]
    place = race.places[index]
    return {
        "position": car.position,
        "velocity": car.velocity,
        "speed": speed(car.velocity),
        "status": car.status,
        "place": place,
        "rank": outlook.ranks[index] if outlook.ranks else place,
        "shortcut": outlook.shortcuts[index] if outlook.shortcuts else None,
        "finished_in": car.finished_in,
        "lap": lap_of(race.track, race.rules.laps, car.progress),
        "wrong_way": car.progress < 0,
        "misses_turn": car.misses_turn,
        "was_hit": car.was_hit,
        "sliding": is_sliding(race.track, car),
    }


def _stop(turn: Turn) -> Spot:
    x, y = stopping_place(turn)
    return round(x, 2), round(y, 2)


def turn_json(turn: Turn) -> list[object]:
    """A list, not an object: a long race sends thousands. See `readTurn` in view.js."""
    stop = _stop(turn)
    end = stop if turn.event in ("crashed-out", "finished") else turn.after.position
    return [turn.car, turn.round, turn.event, turn.origin, turn.move, stop, end, turn.hit]


def target_json(race: Race, turn: Turn) -> Json:
    (x, y), (dx, dy), after = turn.origin, turn.move, turn.after
    following = race.moves_open_to(after) if turn.event == "moved" else ()
    return {
        "move": turn.move,
        "to": (x + dx, y + dy),
        "stop": _stop(turn),
        "event": turn.event,
        "hit": turn.hit,
        "oil": is_sliding(race.track, after),
        "next": [(x + dx + nx, y + dy + ny) for nx, ny in following],
    }
