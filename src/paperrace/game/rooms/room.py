"""A room: who sits where, and the race so far. Each change returns a new room, or raises.

An *actor* or an *owner* is a `Caller.owner`: it stands for one browser.
"""

import random
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from paperrace.bots.bot import Level
from paperrace.core.errors import BadInput
from paperrace.core.geometry import Point
from paperrace.core.race import RETIRE, Action, Race, check_start, is_full, may_not_fit
from paperrace.core.stints import RaceInStints
from paperrace.core.track import Move
from paperrace.game.catalog.course import Course
from paperrace.game.players.names import clean_name, name_key, name_taken
from paperrace.game.players.player import Help
from paperrace.game.rooms.cup import Cup, points_for, ranks_of
from paperrace.game.rooms.outlook import Outlook
from paperrace.game.rooms.seats import (
    Entrant,
    HelpUsed,
    Seat,
    Vectors,
    check_seats,
    most_seats,
    new_seat,
)
from paperrace.game.runtime.errors import Conflict, Forbidden

Phase = Literal["lobby", "picking", "racing", "over"]
NoticeKind = Literal[
    "undo-refused",
    "undo-lapsed",
    "undo-moved-on",
    "handed-over",
    "removed",
    "plan-dropped",
    "timed-out",
]

SLOW_SECONDS = 3600
"""With this long for a turn, a race is meant to last days."""
_NOTICES_KEPT = 8


@dataclass(frozen=True)
class Tag:
    """Left by a feature that keeps the result of one player's drive. It is told when that ends.

    So a room with a tag has a fixed track, rules and driver.
    """

    key: str
    player: str
    notes: dict[str, Any]
    """The feature's own. The room only carries them."""


@dataclass(frozen=True)
class GhostLap:
    """A finished drive, to be raced against."""

    name: str
    """Empty unless it is a friend's."""
    path: tuple[Point, ...]
    """Where the car is at the start, and after each round."""


@dataclass(frozen=True)
class Mail:
    """Of a race by message. Each device has a room of its own, whose other seats have no owner."""

    race: str
    """The id that they all know it by."""
    joined: int
    """So many seats have been taken. The rest wait for a friend."""
    shared: int = 0
    """So many moves have come or gone in a link, and can no longer be taken back."""


@dataclass(frozen=True)
class UndoRequest:
    asker: str
    waiting: tuple[str, ...]
    choices: int = 1
    """How many moves and starts it would take back."""
    revision: int = 0
    paused: float = 0
    """Up to here, the turn's clock has been put back for the wait."""
    lapses: float = 0
    stops_clock: bool = True
    """Only a turn's first request does, or asking again and again would hold the race up."""


@dataclass(frozen=True)
class Notice:
    """Something that one browser must be told."""

    kind: NoticeKind
    name: str
    to: str | None
    revision: int


@dataclass(frozen=True)
class Room:
    id: str
    host: str
    course: Course
    seed: int
    online: bool = False
    hints: bool = True
    timer: int | None = None
    guided: bool = False
    """Each turn has a tip."""
    cup: Cup | None = None
    vectors: Vectors = "off"
    """The least that everyone's page shows."""
    revision: int = 0
    seats: tuple[Seat, ...] = ()
    """In turn order, once that is drawn."""
    drawn: bool = False
    reverse_picks: bool = False
    """Whoever moves last picks a start first."""
    starts: tuple[Point, ...] = ()
    """In the order that they were picked."""
    race: Race | None = None
    deadline: float | None = None
    undo: UndoRequest | None = None
    undo_asked: bool = False
    """During this turn."""
    stood_in: tuple[int, ...] = ()
    """The places in `history` of the moves that a bot made for a person."""
    late: int | None = None
    """The seat whose time ran out, until a person next acts."""
    hinted: int | None = None
    """How long the history was at the last hint, so that asking twice counts once."""
    tag: Tag | None = None
    mail: Mail | None = None
    review: bool = True
    """False while the fastest line must stay a secret."""
    ghost: GhostLap | None = None
    turn_began: float = 0
    """In game time, as `deadline` is."""
    turn_revision: int = 0
    race_revision: int = 0
    """The revisions at which this turn, and this race, began."""
    notices: tuple[Notice, ...] = ()
    requests: tuple[str, ...] = ()
    """The latest that were applied, so that one sent again is not."""
    away: frozenset[str] = field(default=frozenset(), compare=False)
    """The members whom the others need no longer wait for. It is stored beside the room."""
    outlook: Outlook = field(default_factory=Outlook, compare=False)

    @property
    def phase(self) -> Phase:
        if self.race is None:
            return "picking" if self.drawn else "lobby"
        return "over" if self.race.is_over else "racing"

    @property
    def active(self) -> int | None:
        """The index of the seat whose turn it is."""
        if self.race is None:
            return self.picking_order[len(self.starts)] if self.drawn else None
        return self.race.to_move

    @property
    def picking_order(self) -> Sequence[int]:
        return range(len(self.seats))[:: -1 if self.reverse_picks else 1]

    @property
    def grid(self) -> list[Point | None]:
        """Each seat's start point, if it has one yet."""
        picked = dict(zip(self.picking_order, self.starts, strict=False))
        return [picked.get(index) for index in range(len(self.seats))]

    @property
    def forced_start(self) -> int | None:
        """The seat that gets the last start point, and so has nothing to pick."""
        is_packed = len(self.seats) == len(self.course.track.starts)
        return self.picking_order[-1] if is_packed else None

    def lined_up(self) -> Race:
        """The race before its first move. Everyone must have picked."""
        names = [seat.name for seat in self.seats]
        starts = [start for start in self.grid if start]
        kind = RaceInStints if self.mail and self.course.rules.contact == "ghost" else Race
        return kind.start(self.course.track, self.course.rules, names, starts)

    @property
    def active_seat(self) -> Seat | None:
        return None if self.active is None else self.seats[self.active]

    @property
    def unsent(self) -> int:
        """How many moves of a race by message the others have yet to be sent."""
        return self.race.played - self.mail.shared if self.mail and self.race else 0

    @property
    def due(self) -> float | None:
        """When the server must next act by itself."""
        if self.undo:
            return 0 if any(map(self.is_away, self.undo.waiting)) else self.undo.lapses
        return self.turn_due

    @property
    def turn_due(self) -> float | None:
        seat = self.active_seat
        if seat and (seat.bot or seat.retiring or seat.plan or self.is_full):
            return 0
        return self.deadline

    @property
    def is_slow(self) -> bool:
        return (self.timer or 0) >= SLOW_SECONDS

    @property
    def is_full(self) -> bool:
        return self.race is not None and is_full(self.race)

    @property
    def may_not_fit(self) -> bool:
        return may_not_fit(self.course.par, len(self.seats))

    @property
    def acting_host(self) -> str:
        """While the host is away, their powers pass to the first player who is not."""
        owners = [seat.owner for seat in sorted(self.seats, key=lambda seat: seat.id)]
        here = (owner for owner in (self.host, *owners) if owner and owner not in self.away)
        return next(here, self.host)

    @property
    def history(self) -> list[Seat]:
        """Who made each choice so far, of a start or of a move."""
        turns = self.race.turns if self.race else ()
        movers = [self.seats[turn.car] for turn in turns if turn.event != "missed"]
        return [*(self.seats[n] for n in self.picking_order[: len(self.starts)]), *movers]

    @property
    def members(self) -> set[str]:
        return {self.host, *(seat.owner for seat in self.seats if seat.owner)}

    @property
    def former_members(self) -> set[str]:
        """Those who have left the lobby, and of whom a trace remains."""
        askers = (request.partition("/")[0] for request in self.requests)
        return {*askers, *(each.to for each in self.notices if each.to)} - self.members

    @property
    def help(self) -> Help:
        """The help that is in force for whoever is to move."""
        return self.help_of(self.active_seat) if self.active_seat else "none"

    @property
    def barred(self) -> set[Move]:
        """The moves behind guard rails. When no move is safe, any may be chosen."""
        if self.help != "rails" or self.race is None or not self.outlook.within_rails:
            return set()
        return set(self.race.outcomes) - self.outlook.within_rails

    @property
    def score(self) -> list[int]:
        """Each seat's wins in this room, with this race's once it is over."""
        places = self._places
        return [seat.wins + (places[n] == 1) for n, seat in enumerate(self.seats)]

    @property
    def points(self) -> list[int]:
        """Each seat's points in the cup, likewise."""
        gained = points_for(self._places)
        return [seat.points + gained[n] for n, seat in enumerate(self.seats)]

    @property
    def is_between_races(self) -> bool:
        return self.phase == "over" and self.cup is not None and not self.cup.is_last

    @property
    def cup_winners(self) -> list[int]:
        """Their indexes, once its last race is over."""
        if not (self.cup and self.cup.is_last and self.phase == "over"):
            return []
        points = self.points
        return [n for n, rank in enumerate(ranks_of(points)) if rank == 1 and points[n]]

    @property
    def _places(self) -> Sequence[int | None]:
        return self.race.places if self.race and self.race.is_over else [None] * len(self.seats)

    def help_of(self, seat: Seat) -> Help:
        return seat.help if self.hints and self.course.solvable and not seat.bot else "none"

    def is_away(self, owner: str) -> bool:
        """In a race over days nobody need be there, so only running out of time counts."""
        if self.is_slow:
            return any(seat.timed_out for seat in self.seats if seat.owner == owner)
        return owner in self.away

    def name_of(self, owner: str) -> str:
        return ", ".join(seat.name for seat in self.seats if seat.owner == owner)

    def own_seat(self, actor: str, seat_id: int) -> Seat:
        seat = self._seat(seat_id)
        if seat.owner != actor:
            raise Forbidden("not-your-car", "That is someone else’s car.")
        return seat

    def started_race(self) -> Race:
        if self.race is None:
            raise Conflict("not-started", "The race has not started yet.")
        return self.race

    def join(self, actor: str, entrant: Entrant) -> "Room":
        """Seat the actor; or, if they are the host, a bot."""
        if entrant.bot or not self.online:
            self.check_host(actor)
        owner = None if entrant.bot else actor
        name = clean_name(entrant.name)
        taken = {name_key(seat.name): seat for seat in self.seats}
        twin = taken.get(name_key(name))
        if twin and owner and twin.owner == owner and self.revision:
            return self  # A double click or a retry.
        if self.phase != "lobby":
            raise Conflict("wrong-phase", "This race has begun. You can join the next one.")
        if twin and owner:
            raise name_taken(name)
        check_seats(len(self.seats) + 1, most_seats(self.course.track))
        return replace(self, seats=(*self.seats, new_seat(entrant, owner, self.seats)))._checked()

    def set_help(self, actor: str, seat_id: int, level: Help) -> "Room":
        seat = self.own_seat(actor, seat_id)
        if self.tag and self.phase == "over":
            self._check_open_to_change(actor)
        has_seen = self.phase == "racing" and seat is self._mover and self.help != "none"
        used = seat.used.at_least("warnings") if has_seen else seat.used
        return self.with_seat(replace(seat, help=level, used=used))

    def with_driver(self, actor: str, driver: Entrant) -> "Room":
        """A tagged room's lone seat follows its player's name, car and help."""
        (seat,) = self.seats
        car = seat.id if driver.car is None else driver.car
        if self.phase == "over" or (seat.name, seat.id, seat.help) == (
            driver.name,
            car,
            driver.help,
        ):
            return self
        room = self if driver.help == seat.help else self.set_help(actor, seat.id, driver.help)
        return room.with_seats([replace(room.seats[0], name=driver.name, id=car)])

    def with_seats(self, seats: Sequence[Seat]) -> "Room":
        """The race's record takes their names."""
        room, race = replace(self, seats=tuple(seats)), self.race
        if race and [seat.name for seat in seats] != [car.name for car in race.cars]:
            return replace(room, race=room.lined_up().play_all(race.moves))
        return room

    def count_hint(self, actor: str) -> "Room":
        """Only a driver's own hints count, and each position's once."""
        if self.phase != "racing" or self.hinted == len(self.history):
            return self
        seat = self._mover
        if not seat.is_driven_by(actor):
            return self
        used = replace(seat.used, hints=seat.used.hints + 1)
        return replace(self.with_seat(replace(seat, used=used)), hinted=len(self.history))

    def leave(self, actor: str, seat_id: int) -> "Room":
        seat = self._seat(seat_id)
        if seat.owner != actor:
            self.check_host(actor)
        self._check_phase("lobby")
        room = replace(self, seats=tuple(each for each in self.seats if each is not seat))
        return (
            room if seat.owner in (actor, None) else room.telling("removed", seat.name, seat.owner)
        )

    def configure(
        self,
        actor: str,
        course: Course,
        hints: bool,
        timer: int | None,
        reverse_picks: bool | None = None,
        present: Collection[str] = (),
    ) -> "Room":
        """`present` are those who are connected, and so would see their time cut short."""
        self._check_open_to_change(actor)
        picks = self.reverse_picks if reverse_picks is None else reverse_picks
        before = self.course.track_id, self.course.rules, self.reverse_picks
        if (course.track_id, course.rules, picks) != before:
            self._check_phase("lobby")
        if self.cup and (course.track_id != self.course.track_id or course.rules.laps > 1):
            raise Conflict("cup-track", "A cup’s tracks are fixed, and each race is one lap.")
        if (
            self.is_slow
            and self.phase in ("picking", "racing")
            and (timer or 0) < (self.timer or 0)
            and not self.members <= {actor, *present}
        ):
            raise Conflict(
                "slow-race", "A race over days can be made faster only while everyone is here."
            )
        return replace(
            self, course=course, hints=hints, timer=timer, reverse_picks=picks
        )._checked()

    def stand_in(self, actor: str, seat_id: int, bot: Level | None) -> "Room":
        """An owner may always; any player, for someone who is away; and the host, for anyone."""
        seat = self._seat(seat_id)
        is_player = any(each.owner == actor for each in self.seats)
        if self.tag or not (seat.owner == actor or (is_player and bot and seat.owner in self.away)):
            self._check_open_to_change(actor)
        if seat.owner is None:
            raise Conflict("bot-seat", "That car has always been a bot’s.")
        if seat.bot == bot:
            return self
        is_imposed = bot is not None and seat.owner != actor
        if is_imposed and self.is_slow and not seat.timed_out:
            raise Conflict("slow-race", "In a race over days, nobody’s time can be cut short.")
        room = replace(self.with_seat(replace(seat, bot=bot, plan=None)), undo=None)._checked()
        return room.telling("handed-over", seat.name, seat.owner) if is_imposed else room

    def retire(self, actor: str, seat_id: int) -> "Room":
        """In turn or out of it. The car leaves the road when its turn comes."""
        seat = self.own_seat(actor, seat_id)
        if self.phase != "picking":
            self._check_phase("racing")
        return replace(self.with_seat(replace(seat, retiring=True, bot=None)), undo=None)

    def draw_lots(self, actor: str) -> "Room":
        self.check_host(actor)
        self._check_phase("lobby")
        if not self.seats:
            raise Conflict("no-seats", "Nobody has taken a seat yet.")
        if self.cup and self.cup.number == 1 and len(self.seats) < 2:
            raise Conflict("lone-cup", "A cup takes two cars or more. Add a player or a bot.")
        order = random.Random(self.seed).sample(self.seats, len(self.seats))
        # Whoever trails in a cup moves first.
        order.sort(key=lambda seat: seat.points)
        return replace(self, seats=tuple(order), drawn=True)._with_forced_start()

    def rematch(self, actor: str, course: Course, seed: int, cup: Cup | None = None) -> "Room":
        self._check_open_to_change(actor)
        self._check_phase("over")
        goes_on = self.is_between_races
        seats = [
            replace(
                seat,
                bot=None if seat.owner else seat.bot,
                used=HelpUsed(),
                wins=wins,
                points=points if goes_on else 0,
                plan=None,
                retiring=False,
                timed_out=False,
            )
            for seat, wins, points in zip(self.seats, self.score, self.points, strict=True)
            if not seat.is_abandoned
        ]
        again = replace(
            self.rewound(0),
            course=course,
            ghost=self.ghost if course.track_id == self.course.track_id else None,
            seed=seed,
            cup=cup,
            seats=tuple(sorted(seats, key=lambda seat: seat.id)),
            drawn=False,
            notices=(),
        )._checked()
        return again if self.online and not goes_on else again.draw_lots(actor)

    def pick(self, actor: str, point: Point) -> "Room":
        self._check_turn(actor, "picking")
        room = self.with_seat(replace(self._mover, timed_out=False))
        return replace(room.started_at(point), late=None)

    def play(self, actor: str, move: Action) -> "Room":
        self._check_turn(actor, "racing")
        if move in self.barred:
            raise Conflict("guard-rails", "The guard rails stop that move.")
        seat = self._mover
        used = seat.used.at_least(self.help)
        leaves = self.online and move == RETIRE
        room = self.with_seat(replace(seat, used=used, plan=None, retiring=leaves, timed_out=False))
        if self.undo and self.undo.asker != actor:
            room = room.telling("undo-moved-on", seat.name, self.undo.asker)
        return replace(room.after(move), late=None)

    def after(self, move: Action) -> "Room":
        return replace(self, race=self.started_race().play(move), undo=None)

    def telling(self, kind: NoticeKind, name: str, to: str | None) -> "Room":
        notice = Notice(kind=kind, name=name, to=to, revision=self.revision + 1)
        others = (
            each for each in self.notices if replace(each, revision=notice.revision) != notice
        )
        return replace(self, notices=(*others, notice)[-_NOTICES_KEPT:])

    def seen_by(self, actor: str, revision: int) -> "Room":
        """Whoever acts on a revision has been told its notices, which are then no news."""
        kept = (each for each in self.notices if each.to != actor or each.revision > revision)
        return replace(self, notices=tuple(kept))

    def without_solver(self) -> "Room":
        """Par was within the solver's limit, but the whole table is not: the host drives on."""
        seats = tuple(
            replace(seat, bot=None, owner=seat.owner or self.host) if seat.bot else seat
            for seat in self.seats
        )
        return replace(self, seats=seats, timer=None, course=replace(self.course, solvable=False))

    def check_host(self, actor: str) -> None:
        if actor not in (self.host, self.acting_host):
            raise Forbidden("not-host", "Only the host can do that.")

    def _check_open_to_change(self, actor: str) -> None:
        self.check_host(actor)
        if self.tag:
            raise Forbidden("fixed", "A challenge’s track, rules and driver are fixed.")
        if self.mail:
            raise Forbidden("fixed", "The track and rules of a race by message are fixed.")

    def rewound(self, keep: int) -> "Room":
        """As it stood after so many choices."""
        race = self.race if keep >= len(self.seats) else None
        history = self.history
        race = race and race.undo(len(history) - keep)
        undone = Counter(history[each].id for each in self.stood_in if each >= keep)
        return replace(
            self,
            seats=tuple(
                replace(seat, plan=None, used=seat.used.with_bot_moves(-undone[seat.id]))
                for seat in self.seats
            ),
            stood_in=tuple(each for each in self.stood_in if each < keep),
            starts=self.starts[:keep],
            race=race,
            undo=None,
            late=None,
            hinted=None,
        )

    def started_at(self, point: Point) -> "Room":
        check_start(self.course.track, self._mover.name, point, self.starts)
        room = replace(self, starts=(*self.starts, point), undo=None)
        return replace(room, race=room.lined_up()) if all(room.grid) else room._with_forced_start()

    @property
    def free_starts(self) -> list[Point]:
        return [start for start in self.course.track.starts if start not in self.starts]

    def _with_forced_start(self) -> "Room":
        free = self.free_starts
        return self.started_at(free[0]) if len(free) == 1 else self

    @property
    def _mover(self) -> Seat:
        return self.seats[self.active or 0]

    def with_seat(self, seat: Seat) -> "Room":
        return replace(
            self, seats=tuple(seat if each.id == seat.id else each for each in self.seats)
        )

    def _seat(self, seat_id: int) -> Seat:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise Conflict("no-seat", "That seat is empty.")

    def _check_phase(self, phase: Phase) -> None:
        if self.phase != phase:
            raise Conflict("wrong-phase", "That cannot be done at this point of the race.")

    def _check_turn(self, actor: str, phase: Phase) -> None:
        self._check_phase(phase)
        seat = self._mover
        if not seat.is_driven_by(actor):
            raise Forbidden(
                "not-your-turn", "It is not your turn: {name} is to move.", name=seat.name
            )

    def _checked(self) -> "Room":
        check_seats(len(self.seats), len(self.course.track.starts))
        if not self.course.solvable and (self.timer or any(seat.bot for seat in self.seats)):
            raise BadInput(
                "needs-solver",
                "This track is too large for bots or a turn timer. People can still race on it.",
            )
        return self
