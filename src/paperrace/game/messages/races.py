"""Beginning a race by message, making its links, and opening those of others."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from paperrace.bots.bot import Bot
from paperrace.core.errors import BadInput, BeyondSolver
from paperrace.core.geometry import Point
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.formats import link_text
from paperrace.formats.documents import rules_from_json, rules_to_json
from paperrace.formats.packed_moves import pack_moves, play_packed
from paperrace.game.catalog.bundled import in_language
from paperrace.game.catalog.in_links import held_track, track_held
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.messages.link import (
    Driver,
    Follows,
    OtherDriver,
    RaceLink,
    Rewritten,
    standing_of,
)
from paperrace.game.messages.view import OpenedRace
from paperrace.game.rooms.hub import Hub, the_latest
from paperrace.game.rooms.live_room import LiveRoom
from paperrace.game.rooms.room import Mail, Room
from paperrace.game.rooms.seats import Entrant, Seat, check_seats, new_seat
from paperrace.game.rooms.setup import RoomSetup
from paperrace.game.runtime.errors import Conflict, NotFound
from paperrace.game.runtime.ids import id_from, new_id
from paperrace.game.runtime.ports import Caller
from paperrace.game.runtime.work import MeteredWork, cost_of_upload
from paperrace.language.catalog import Words
from paperrace.language.phrases import rules_title, track_title

Answer = Literal["join", "watch", "mine"] | int
"""A number is the place in turn order of the driver who is asking."""


@dataclass
class MessageRaces:
    hub: Hub
    shelf: Shelf
    setup: RoomSetup
    work: MeteredWork
    _opening: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def create(
        self,
        caller: Caller,
        reference: str,
        rules: Rules,
        entrant: Entrant,
        *,
        players: int,
        hints: bool = True,
    ) -> LiveRoom:
        """Its maker moves first. The starts are dealt, which saves a round of messages."""
        _, track = await self.shelf.find(caller, reference)
        check_seats(players, len(track.starts))
        room = await self.setup.new_room(caller, track, rules)
        mail = Mail(new_id(), joined=1)
        room = replace(
            room,
            id=id_from(caller.owner, mail.race),
            hints=hints,
            mail=mail,
            drawn=True,
            starts=await self._dealt(room, players),
        )
        room = _seated(caller.words, room, [_newcomer(caller, entrant, [])])
        return await self.hub.create(replace(room, race=room.lined_up()))

    async def link_text(self, caller: Caller, room_id: str, revision: int) -> str:
        """From then on, the moves in it cannot be taken back."""
        live = await self.hub.change(caller, room_id, revision, the_latest, _sent)
        room = live.room
        assert room.mail
        link = RaceLink(
            race=room.mail.race,
            track=await held_track(self.shelf, caller, room.course.track),
            rules=rules_to_json(room.course.rules),
            hints=room.hints,
            starts=[*room.starts],
            drivers=[
                Driver(name=seat.name, car=seat.id, used=seat.used)
                for seat in room.seats[: room.mail.joined]
            ],
            moves=await self.work.run(caller, 1, pack_moves, room.started_race()),
        )
        return link_text.write(link)

    async def open(
        self, caller: Caller, text: str, entrant: Entrant, answer: Answer | None = None
    ) -> OpenedRace:
        cost = cost_of_upload(text.encode())
        link = await self.work.run(caller, cost, link_text.read, RaceLink, text)
        track = await track_held(self.shelf, self.work, caller, link.track)
        blank = Room(
            id=id_from(caller.owner, link.race),
            host=caller.owner,
            course=await self.shelf.course(caller, track, rules_from_json(link.rules)),
            seed=0,
            hints=link.hints,
            mail=Mail(link.race, len(link.drivers)),
            drawn=True,
            starts=tuple(link.starts),
        )
        theirs = [Seat(each.car, each.name, None, used=each.used) for each in link.drivers]
        blank = _seated(caller.words, blank, theirs)
        race = await self.work.run(caller, cost, play_packed, blank.lined_up(), link.moves)
        _check_joined(race, len(theirs))
        sent = replace(blank, race=race, mail=Mail(link.race, len(theirs), race.played))
        await self.shelf.route(sent.course)  # The slow part, before others have to wait.
        async with self._opening:
            try:
                known = (await self.hub.open(sent.id)).room
            except NotFound:
                return await self._take(caller, sent, None, entrant, answer)
            return await self._update(caller, link, sent, known, entrant, answer)

    async def _update(
        self,
        caller: Caller,
        link: RaceLink,
        sent: Room,
        known: Room,
        entrant: Entrant,
        answer: Answer | None,
    ) -> OpenedRace:
        _ = caller.words
        here: OpenedRace = {"url": f"r/{known.id}"}
        tracks = [await held_track(self.shelf, caller, each.course.track) for each in (known, sent)]
        if tracks[0] != tracks[1] or _terms(known) != _terms(sent):
            raise Conflict(
                "rewritten",
                "That link changes the track, the rules or the starts of a race that has begun. "
                "Your race stays as it was.",
            )
        match standing_of(known, link, sent.started_race()):
            case OtherDriver(seat) if known.seats[seat].owner and _has_free_seat(sent):
                return await self._take(caller, sent, known, entrant, answer, keep_seats=False)
            case OtherDriver(seat) if known.seats[seat].owner:
                raise Conflict(
                    "seat-taken",
                    "{other} was sent the same link as you, and the race has gone on with them. "
                    "Begin a new race of your own.",
                    other=sent.seats[seat].name,
                )
            case OtherDriver(seat):
                raise Conflict(
                    "seat-taken",
                    "{one} and {other} have both taken the same place in this race, and you have "
                    "gone on with {one}. Begin a new race with {other}.",
                    one=known.seats[seat].name,
                    other=sent.seats[seat].name,
                )
            case Rewritten(seat, round_) if known.seats[seat].owner:
                raise Conflict(
                    "rewritten",
                    "That link changes your own move in round {round}. Your race stays as it "
                    "was. Send your last link again, and ask for a new answer.",
                    round=round_,
                )
            case Rewritten(seat, round_):
                raise Conflict(
                    "rewritten",
                    "That link changes a move that {name} has sent before, in round {round}. "
                    "Your race stays as it was.",
                    name=known.seats[seat].name,
                    round=round_,
                )
            case Follows(for_me=True) if answer != "mine":
                return here | _asking(_, "are-they-mine", sent)
            case Follows():
                return await self._take(caller, sent, known, entrant, answer, follows=True)
            case "old":
                return here | {
                    "notice": _("That link is an old one. This is the race as it stands.")
                }
        own = [seat for seat in known.seats if seat.owner]
        is_sibling = all(seat.player not in (None, entrant.player) for seat in own)
        if not own or (is_sibling and _has_free_seat(known) and not known.unsent):
            return await self._take(caller, sent, known, entrant, answer)
        if known.history[-1].owner and not known.unsent:
            return here | {
                "notice": _("That is your own link. Send it on, and wait for an answer.")
            }
        return here | {
            "notice": _("You have opened that link before. This is the race as it stands.")
        }

    async def _take(
        self,
        caller: Caller,
        sent: Room,
        known: Room | None,
        entrant: Entrant,
        answer: Answer | None,
        *,
        keep_seats: bool = True,
        follows: bool = False,
    ) -> OpenedRace:
        """Store the link's race, once it is known which of its cars are driven here."""
        assert sent.mail
        own = (
            {n: seat for n, seat in enumerate(known.seats) if seat.owner}
            if known and keep_seats
            else {}
        )
        seats = [own.get(n, seat) for n, seat in enumerate(sent.seats[: sent.mail.joined])]
        if answer == "join" and _has_free_seat(sent):
            seats.append(_newcomer(caller, entrant, seats))
        elif isinstance(answer, int) and not own and answer in range(len(seats)):
            seats[answer] = replace(
                seats[answer], owner=caller.owner, player=entrant.player, help=entrant.help
            )
        elif answer != "watch" and not (own and follows):
            return _asking(caller.words, "join" if _has_free_seat(sent) else "which-car", sent)
        room = _seated(
            caller.words, replace(sent, mail=replace(sent.mail, joined=len(seats))), seats
        )
        if known is None:
            self.setup.saves.spend(caller.client)
            await self.hub.create(room)
            return {"url": f"r/{room.id}#since-0"}

        def updated(now: Room, _actor: str) -> Room:
            return replace(now, seats=room.seats, race=room.race, mail=room.mail, hinted=None)

        await self.hub.change(caller, known.id, known.revision, the_latest, updated)
        seen = len(known.started_race().turns) if keep_seats else 0
        return {"url": f"r/{room.id}#since-{seen}"}

    async def _dealt(self, room: Room, players: int) -> tuple[Point, ...]:
        """The best ones, and the very best to whoever moves last."""
        if room.course.solvable:
            with suppress(BeyondSolver):
                table, taken = await self.shelf.moves_to_go(room.course), list[Point]()
                for _player in range(players):
                    taken.append(Bot("champion", room.seed).start(table, taken))
                return tuple(reversed(taken))
        return room.course.track.starts[:players]


def _sent(room: Room, actor: str) -> Room:
    room.check_host(actor)
    if room.mail is None:
        raise Conflict("not-by-message", "This is not a race by message.")
    if room.active_seat and room.active_seat.owner:
        raise Conflict("still-your-turn", "Finish your turn first.")
    shared = replace(room.mail, shared=room.started_race().played)
    return replace(room, mail=shared) if room.unsent else room


def _terms(room: Room) -> object:
    return room.course.rules, room.starts, room.hints


def _has_free_seat(room: Room) -> bool:
    return room.mail is not None and room.active == room.mail.joined


def _check_joined(race: Race, joined: int) -> None:
    """Everyone in a link has had a turn, and nobody else has."""
    if {turn.car for turn in race.turns} != set(range(joined)):
        raise link_text.damaged()


def _newcomer(caller: Caller, entrant: Entrant, others: Sequence[Seat]) -> Seat:
    if entrant.bot:
        raise BadInput("no-bots", "A race by message has no bots.")
    return new_seat(entrant, caller.owner, others)


def _seated(_: Words, room: Room, joined: Sequence[Seat]) -> Room:
    """The other cars wait for a friend."""
    seats = [*joined]
    while len(seats) < len(room.starts):
        seats.append(new_seat(Entrant(_("Friend")), None, seats))
    return room.with_seats(seats)


def _asking(
    _: Words, question: Literal["join", "which-car", "are-they-mine"], sent: Room
) -> OpenedRace:
    assert sent.mail
    return {
        "question": question,
        "track": track_title(_, in_language(_, sent.course.track)),
        "rules": rules_title(_, sent.course.rules),
        "drivers": [{"name": seat.name, "car": seat.id} for seat in sent.seats[: sent.mail.joined]],
    }
