"""What players do during a race."""

from paperrace.bots.bot import Level
from paperrace.core.geometry import Point
from paperrace.core.race import Action
from paperrace.core.track import Move
from paperrace.game.players.player import Help
from paperrace.game.rooms import autopilot, undo
from paperrace.game.rooms.hub import Hub, the_latest, this_race, this_turn, this_vote
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.room import Room
from paperrace.game.rooms.view import ChoicesView, Emotion, choices_view
from paperrace.game.runtime.errors import Throttled
from paperrace.game.runtime.limits import RateLimiter
from paperrace.game.runtime.ports import Caller, Clock

_REACTIONS_AT_ONCE = 5
_REACTIONS_PER_SECOND = 0.25


class Turns:
    def __init__(self, hub: Hub, clock: Clock) -> None:
        self._hub = hub
        self._reactions = RateLimiter(
            clock,
            _REACTIONS_AT_ONCE,
            _REACTIONS_PER_SECOND,
            lambda: Throttled("too-many-reactions", "That is enough for now. Wait a little."),
        )

    async def pick(self, caller: Caller, room_id: str, revision: int, point: Point) -> LiveRoom:
        return await self._hub.change(caller, room_id, revision, this_turn, Room.pick, point)

    async def move(self, caller: Caller, room_id: str, revision: int, move: Action) -> LiveRoom:
        return await self._hub.change(caller, room_id, revision, this_turn, Room.play, move)

    async def retire(self, caller: Caller, room_id: str, revision: int, seat: int) -> LiveRoom:
        return await self._hub.change(caller, room_id, revision, this_race, Room.retire, seat)

    async def choices(self, caller: Caller, room_id: str, seat: int) -> ChoicesView:
        """What one of the caller's cars could do if it were to move now."""
        room = (await self._hub.visit(caller, room_id)).room
        imagined = await self._hub.with_outlook(autopilot.as_if_to_move(room, caller.owner, seat))
        return choices_view(imagined)

    async def plan(
        self, caller: Caller, room_id: str, revision: int, seat: int, move: Move | None
    ) -> LiveRoom:
        return await self._hub.change(
            caller, room_id, revision, this_turn, autopilot.plan, seat, move
        )

    async def set_help(
        self, caller: Caller, room_id: str, revision: int, seat: int, level: Help
    ) -> LiveRoom:
        return await self._hub.change(
            caller, room_id, revision, this_race, Room.set_help, seat, level
        )

    async def stand_in(
        self, caller: Caller, room_id: str, revision: int, seat: int, bot: Level | None
    ) -> LiveRoom:
        return await self._hub.change(
            caller, room_id, revision, this_race, Room.stand_in, seat, bot
        )

    async def ask_undo(self, caller: Caller, room_id: str, revision: int) -> LiveRoom:
        return await self._hub.change(caller, room_id, revision, the_latest, undo.ask)

    async def vote(self, caller: Caller, room_id: str, revision: int, agree: bool) -> LiveRoom:
        return await self._hub.change(caller, room_id, revision, this_vote, undo.answer, agree)

    async def react(self, caller: Caller, room_id: str, seat: int, emotion: Emotion) -> LiveRoom:
        """A reaction is passed on, and not stored."""
        live = await self._hub.visit(caller, room_id)
        live.room.own_seat(caller.owner, seat)
        self._reactions.spend(caller.owner)
        live.react(seat, emotion)
        return live
