"""What the server does by itself: a bot's move, a planned one, a late one, or retiring."""

from dataclasses import replace

from paperrace.bots.bot import Bot
from paperrace.core.race import RETIRE, Race
from paperrace.core.track import Move
from paperrace.game.rooms import undo
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.seats import Plan
from paperrace.game.runtime.errors import Conflict
from paperrace.solver import MovesToGo


def without_driving(room: Room) -> Room | None:
    """The step that is due, if it needs no bot."""
    seat = room.active_seat
    if room.undo or seat is None:
        return undo.without_waiting(room)
    if room.race is None:
        return room.started_at(room.free_starts[0]) if seat.retiring else None
    if seat.retiring or room.is_full:
        return room.after(RETIRE)
    if seat.plan is None or seat.bot:
        return None
    move = seat.plan.move
    room = room.with_seat(replace(seat, plan=None))
    if seat.owner and seat.plan == _plan_of(room.started_race(), move) and move not in room.barred:
        return replace(room.play(seat.owner, move), late=room.late)
    return room.telling("plan-dropped", seat.name, seat.owner)


def drive(room: Room, table: MovesToGo) -> Room:
    """A bot's turn; or a careful move for someone whose time ran out."""
    seat = room.seats[room.active or 0]
    bot = Bot(seat.bot or "learner", room.seed)
    if not seat.bot:
        seat = replace(seat, timed_out=True)
        room = replace(room.with_seat(seat), late=room.active)
        room = room.telling("timed-out", seat.name, seat.owner)
    if room.race is None:
        return room.started_at(bot.start(table, room.starts))
    move = bot.move(table, room.race)
    if seat.owner:
        room = room.with_seat(replace(seat, used=seat.used.with_bot_moves(1)))
        room = replace(room, stood_in=(*room.stood_in, len(room.history)))
    return room.after(move)


def as_if_to_move(room: Room, actor: str, seat_id: int) -> Room:
    """The room as it would be if one of the actor's cars had its turn now."""
    seat = room.own_seat(actor, seat_id)
    race = room.started_race()
    index = room.seats.index(seat)
    if race.cars[index].status != "racing" or seat.bot or seat.retiring:
        raise Conflict("not-racing", "That car is not racing.")
    return replace(room, race=replace(race, to_move=index))


def plan(room: Room, actor: str, seat_id: int, move: Move | None) -> Room:
    """Keep a move for a car's next turn. It is played only if it then leads to the same."""
    seat = room.own_seat(actor, seat_id)
    if move is None:
        return room.with_seat(replace(seat, plan=None)) if seat.plan else room
    race = as_if_to_move(room, actor, seat_id).started_race()
    race.play(move)  # Which says what is wrong with an illegal one.
    used = seat.used.at_least(room.help_of(seat))
    return room.with_seat(replace(seat, plan=_plan_of(race, move), used=used))


def _plan_of(race: Race, move: Move) -> Plan | None:
    turn = race.outcomes.get(move)
    return None if turn is None else Plan(move, turn.event, turn.after.position, turn.hit)
