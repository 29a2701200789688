"""A room as everyone in it sees it. It holds codes, not words, and no secret."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from paperrace.bots import coach
from paperrace.bots.bot import Level
from paperrace.core.car import Status, is_sliding
from paperrace.core.geometry import Point
from paperrace.core.race import Race
from paperrace.core.rules import speed
from paperrace.core.stints import STINT, RaceInStints
from paperrace.core.track import Move, lap_of
from paperrace.game.players.player import Help
from paperrace.game.rooms.co_driver import PaceNotes
from paperrace.game.rooms.cup import ranks_of
from paperrace.game.rooms.outlook import Checkpoint, Outlook
from paperrace.game.rooms.race_view import TargetView, TurnView, start_view, target_view, turns_from
from paperrace.game.rooms.room import GhostLap, Notice, Phase, Room, Tag, UndoRequest
from paperrace.game.rooms.seats import HelpUsed, Seat, Vectors
from paperrace.game.rooms.tips import Tip
from paperrace.game.runtime.views import view

Emotion = Literal["good", "bravo", "wow", "oops", "waiting"]


class Reaction(TypedDict):
    number: int
    seat: int
    emotion: Emotion


class SeatView(TypedDict):
    id: int
    """What a request names as `seat`. It never changes."""
    name: str
    """No two in a room are alike, so find yours by it."""
    owner: str | None
    """Stands for one cookie. Null for a bot, a friend by message, or someone who has left."""
    player: str | None
    bot: Level | None
    """With an owner too, the bot is standing in."""
    help: Help
    used: HelpUsed
    plan: bool
    """Others may know that a move is planned, but not which."""
    retiring: bool
    timed_out: bool
    has_usual_name: bool


class CarView(TypedDict):
    position: Point
    """x runs right and y up, in cells."""
    velocity: Move
    """Its last move, or (0, 0) if it stands."""
    speed: int
    """The larger of its velocity's two sizes."""
    status: Status
    place: int | None
    """From 1, once it has finished."""
    rank: int | None
    shortcut: coach.Cause | None
    """The mishap by which it beat par."""
    finished_in: int | None
    """The round in which it finished."""
    lap: int
    wrong_way: bool
    turns_to_miss: int
    was_hit: bool
    sliding: bool


class UndoView(TypedDict):
    asker: str
    waiting: Sequence[str]
    """The owners who have yet to `vote`."""
    choices: int


class MailView(TypedDict):
    joined: int
    """How many seats have been taken."""
    unsent: int
    """How many moves the others have yet to be sent."""
    moves_left: int | None
    """In this stint, where a message carries several."""


class FamilyCupView(TypedDict):
    number: int
    """Of the race that is on, from 1."""
    races: int
    points: list[int]
    """Each seat's, with this race's once it is over."""
    gained: list[int]
    ranks: list[int]
    winners: list[int]
    trophies: list[str]
    """The id of each seat's, should it win."""


@view
class ChoicesView(TypedDict):
    # Not as docstrings, which `RoomView` would not inherit.
    revision: Annotated[int, Field(description="Rises with each change. Send it with yours.")]
    active: Annotated[int | None, Field(description="Whose turn: an index of `seats` and `cars`.")]
    targets: Annotated[list[TargetView], Field(description="Its free starts, or legal moves.")]
    blocked: Annotated[list[Move], Field(description="The moves that other cars rule out.")]
    road_ahead: Sequence[Point]
    checkpoint: Checkpoint | None
    pace_notes: PaceNotes | None


@view
class RoomView(ChoicesView):
    """A room as it stands. A field that has no description serves the game's own page."""

    id: str
    """The room's page is `/r/{id}`."""
    phase: Phase
    """`join` in the lobby, `pick` while picking, `move` while racing."""
    seats: list[SeatView]
    """In turn order, once the lobby closes."""
    cars: list[CarView]
    """Empty until everyone has picked a start."""
    turns: list[TurnView]
    """The latest. `history` has them all."""
    first_turn: int
    """How many turns are left out of `turns`."""
    rewound_at: int
    """Turns from a revision before this may have been taken back."""
    round: int
    """From 1. It is 0 before the race."""
    par: int | None
    """The fewest moves to a clean finish, if known."""
    deadline: float | None
    """When this turn's time runs out, by `/api/time`."""
    undo: UndoView | None
    """A request to take back a move."""
    cup: FamilyCupView | None
    """After each of its races, `rematch` starts the next."""
    mail: MailView | None
    """In a race by message. `message` gives the link to send."""
    setup: str
    host: str
    acting_host: str
    present: list[str]
    away: list[str]
    watchers: int
    """Browsers that are connected, and neither host nor drive."""
    online: bool
    hints: bool
    review: bool
    solvable: bool
    vectors: Vectors
    timer: int | None
    slow: bool
    late: int | None
    next: int | None
    reverse_picks: bool
    starts: Sequence[Point | None]
    forced_start: int | None
    notices: Sequence[Notice]
    reactions: Sequence[Reaction]
    may_not_fit: bool
    full: bool
    help: Help
    tag: Tag | None
    ghost: GhostLap | None
    score: list[int]
    run_up: bool
    tip: Tip | None


def choices_view(room: Room) -> ChoicesView:
    return {
        "revision": room.revision,
        "active": room.active,
        "targets": _targets(room),
        "blocked": _blocked(room.race) if room.race and not room.race.is_over else [],
        "road_ahead": room.outlook.road_ahead,
        "checkpoint": room.outlook.checkpoint,
        "pace_notes": room.outlook.pace_notes,
    }


def room_view(
    room: Room,
    *,
    present: Iterable[str] = (),
    watchers: int = 0,
    behind: float = 0,
    reactions: Sequence[Reaction] = (),
    first_turn: int = 0,
    rewound_at: int = 0,
) -> RoomView:
    """`behind` is how far game time is behind the clock that a page reads."""
    race, course, undo = room.race, room.course, room.undo
    is_paused = undo and undo.stops_clock
    return {
        **choices_view(room),
        "id": room.id,
        "phase": room.phase,
        "seats": [*map(_seat, room.seats)],
        "cars": [_car(race, room.outlook, n) for n in range(len(race.cars))] if race else [],
        "turns": [*turns_from(race, first_turn)] if race else [],
        "first_turn": first_turn,
        "rewound_at": rewound_at,
        "round": race.round if race else 0,
        "par": course.par,
        "deadline": room.deadline + behind if room.deadline and not is_paused else None,
        "undo": _undo(undo) if undo else None,
        "cup": _cup(room),
        "mail": _mail(room),
        # It changes when the page's own track or rules are out of date.
        "setup": "/".join(map(str, [course.track_id, *vars(course.rules).values()])),
        "host": room.host,
        "acting_host": room.acting_host,
        "present": sorted(present),
        "away": sorted(room.away),
        "watchers": watchers,
        "online": room.online,
        "hints": room.hints,
        "review": room.review,
        "solvable": course.solvable,
        "vectors": room.vectors,
        "timer": room.timer,
        "slow": room.is_slow,
        "late": room.late,
        "next": _next_up(room),
        "reverse_picks": room.reverse_picks,
        "starts": room.grid,
        "forced_start": room.forced_start,
        "notices": room.notices,
        "reactions": reactions,
        "may_not_fit": room.may_not_fit,
        "full": room.is_full,
        "help": room.help,
        "tag": room.tag,
        "ghost": room.ghost,
        "score": room.score,
        "run_up": room.outlook.run_up,
        "tip": room.outlook.tip,
    }


def _targets(room: Room) -> list[TargetView]:
    if room.race is None:
        return [*map(start_view, room.free_starts)] if room.drawn else []
    doomed = room.outlook.doomed if room.help != "none" else ()
    barred = room.barred
    return [
        {
            **target_view(room.race, turn),
            "doomed": move in doomed,
            "barred": move in barred,
            "slip": room.outlook.slips.get(move),
            "gain": room.outlook.gains.get(move),
        }
        for move, turn in room.race.outcomes.items()
    ]


def _blocked(race: Race) -> list[Move]:
    return [move for move in race.moves_open_to(race.car) if move not in race.outcomes]


def _cup(room: Room) -> FamilyCupView | None:
    if room.cup is None:
        return None
    points = room.points
    return {
        "number": room.cup.number,
        "races": len(room.cup.tracks),
        "points": points,
        "gained": [points[n] - seat.points for n, seat in enumerate(room.seats)],
        "ranks": ranks_of(points),
        "winners": room.cup_winners,
        "trophies": [room.cup.trophy_id(seat.id) for seat in room.seats],
    }


def _mail(room: Room) -> MailView | None:
    if room.mail is None:
        return None
    left = STINT - (room.race.round - 1) % STINT if isinstance(room.race, RaceInStints) else None
    return {"joined": room.mail.joined, "unsent": room.unsent, "moves_left": left}


def _undo(request: UndoRequest) -> UndoView:
    return {"asker": request.asker, "waiting": request.waiting, "choices": request.choices}


def _seat(seat: Seat) -> SeatView:
    return {
        "id": seat.id,
        "name": seat.name,
        "owner": seat.owner,
        "player": seat.player,
        "bot": seat.bot,
        "help": seat.help,
        "used": seat.used,
        "plan": seat.plan is not None,
        "retiring": seat.retiring,
        "timed_out": seat.timed_out,
        "has_usual_name": seat.has_usual_name,
    }


def _next_up(room: Room) -> int | None:
    """Who moves after the seat whose turn it is, unless this move changes that."""
    if room.active is None:
        return None
    if room.race is None:
        # The last to pick is followed by the first to move.
        following = [*room.picking_order[len(room.starts) + 1 :], 0][0]
        return None if following == room.active else following
    cars = room.race.cars
    others = [
        n
        for n in (*range(room.active + 1, len(room.seats)), *range(room.active))
        if cars[n].status == "racing" and not cars[n].misses_turn and not room.seats[n].retiring
    ]
    return others[0] if others else None


def _car(race: Race, outlook: Outlook, index: int) -> CarView:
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
        "turns_to_miss": car.turns_to_miss,
        "was_hit": car.was_hit,
        "sliding": is_sliding(race.track, car),
    }
