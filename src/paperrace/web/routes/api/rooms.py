"""Making rooms, and changing them. Each change is answered with the room as it then stands."""

from fastapi import APIRouter, Response

from paperrace.formats.documents import rules_from_json
from paperrace.game.challenges.campaign.cups import CUPS
from paperrace.game.rooms.seats import Entrant
from paperrace.game.tutorial import start_tutorial
from paperrace.web.routes import models
from paperrace.web.routes.answers import ROOM, room_answer
from paperrace.web.routes.context import Context

router = APIRouter(prefix="/api", tags=["rooms"])
changes = APIRouter(prefix="/api/rooms/{room_id}", tags=["rooms"], responses={200: ROOM})


@router.post("/rooms", status_code=201, responses={201: ROOM})
async def make_room(body: models.NewRoom, ctx: Context) -> Response:
    """Make a room. The cookie that you send, or get back, is the host's secret."""
    live = await ctx.game.setup.create(
        ctx.caller,
        body.track,
        rules_from_json(body.rules),
        body.seats,
        online=body.online,
        hints=body.hints,
        timer=body.timer,
        vectors=body.vectors,
        reverse_picks=body.reverse_picks,
    )
    return room_answer(live, 201)


@router.post("/play", status_code=201, responses={201: ROOM})
async def play(body: models.QuickRace, ctx: Context) -> Response:
    """Make a room on a new, short and easy track; or for a family cup."""
    usual = {"preset": "family", "movement": body.movement}
    rules = rules_from_json(usual if body.rules is None else body.rules)
    stages = CUPS[body.tracks_of - 1].stages if body.tracks_of else []
    tracks = [stage.reference for stage in stages]
    cup = ctx.game.setup.new_cup(body.races, tracks) if body.races > 1 else None
    live = await ctx.game.setup.create(
        ctx.caller,
        cup.track if cup else await ctx.game.setup.quick_track(ctx.caller, rules),
        rules,
        body.seats,
        online=body.online,
        hints=body.hints,
        reverse_picks=body.reverse_picks,
        cup=cup,
    )
    return room_answer(live, 201)


@router.post("/lessons", status_code=201, responses={201: ROOM})
async def make_tutorial(body: models.NewTutorial, ctx: Context) -> Response:
    """Make a room that teaches one kind of movement."""
    learner = Entrant(name=body.name, car=body.car, player=body.player)
    live = await start_tutorial(ctx.game.setup, ctx.caller, body.movement, learner)
    return room_answer(live, 201)


@changes.post("/join")
async def join(room_id: str, body: Entrant, ctx: Context) -> Response:
    """Take a seat; or, as the host, add a bot. Joining twice under one name gives one seat."""
    return room_answer(await ctx.game.setup.join(ctx.caller, room_id, body))


@changes.post("/leave")
async def leave(room_id: str, body: models.SeatChoice, ctx: Context) -> Response:
    """In the lobby, free your own seat; or, as the host, any seat."""
    return room_answer(await ctx.game.setup.leave(ctx.caller, room_id, body.revision, body.seat))


@changes.post("/help")
async def set_help(room_id: str, body: models.HelpChoice, ctx: Context) -> Response:
    """Choose the help for a seat of yours. With `rails`, a target that is `barred` is refused."""
    live = await ctx.game.turns.set_help(ctx.caller, room_id, body.revision, body.seat, body.help)
    return room_answer(live)


@changes.post("/arrange")
async def arrange(room_id: str, body: models.RoomSettings, ctx: Context) -> Response:
    """Host: set hints and the timer; in the lobby, also the track, rules and picking order."""
    live = await ctx.game.setup.configure(
        ctx.caller,
        room_id,
        body.revision,
        reference=body.track,
        rules=None if body.rules is None else rules_from_json(body.rules),
        hints=body.hints,
        timer=body.timer,
        reverse_picks=body.reverse_picks,
    )
    return room_answer(live)


@changes.post("/draw")
async def draw(room_id: str, body: models.RevisionedRequest, ctx: Context) -> Response:
    """Host: close the lobby and draw the turn order."""
    return room_answer(await ctx.game.setup.draw_lots(ctx.caller, room_id, body.revision))


@changes.post("/pick")
async def pick(room_id: str, body: models.Pick, ctx: Context) -> Response:
    """Put your car on a start point: the `to` of one of the room's `targets`."""
    return room_answer(await ctx.game.turns.pick(ctx.caller, room_id, body.revision, body.point))


@changes.post("/move")
async def move(room_id: str, body: models.Play, ctx: Context) -> Response:
    """Play the `move` of one of the room's `targets`, or retire. It is stored at once."""
    return room_answer(await ctx.game.turns.move(ctx.caller, room_id, body.revision, body.move))


@changes.post("/retire")
async def retire(room_id: str, body: models.SeatChoice, ctx: Context) -> Response:
    """Take a car of yours out of the race, in turn or not."""
    return room_answer(await ctx.game.turns.retire(ctx.caller, room_id, body.revision, body.seat))


@changes.post("/plan")
async def plan(room_id: str, body: models.PlannedMove, ctx: Context) -> Response:
    """Choose a car's next move ahead. It is played if it is still legal and leads to the same."""
    live = await ctx.game.turns.plan(ctx.caller, room_id, body.revision, body.seat, body.move)
    return room_answer(live)


@changes.post("/react")
async def react(room_id: str, body: models.NewReaction, ctx: Context) -> Response:
    """Show the others one of a few fixed reactions."""
    return room_answer(await ctx.game.turns.react(ctx.caller, room_id, body.seat, body.emotion))


@changes.post("/undo")
async def undo(room_id: str, body: models.RevisionedRequest, ctx: Context) -> Response:
    """Take back your last move. Players at other devices are asked first."""
    return room_answer(await ctx.game.turns.ask_undo(ctx.caller, room_id, body.revision))


@changes.post("/vote")
async def vote(room_id: str, body: models.Vote, ctx: Context) -> Response:
    """Agree to an undo, or refuse it."""
    return room_answer(await ctx.game.turns.vote(ctx.caller, room_id, body.revision, body.agree))


@changes.post("/stand-in")
async def stand_in(room_id: str, body: models.StandIn, ctx: Context) -> Response:
    """Hand a car to a bot, or give it back: your own, one whose owner is `away`, or as host any."""
    live = await ctx.game.turns.stand_in(ctx.caller, room_id, body.revision, body.seat, body.bot)
    return room_answer(live)


@changes.post("/rematch")
async def rematch(room_id: str, body: models.Rematch, ctx: Context) -> Response:
    """Host: once the race is over, race again, or go on with the cup. The old race is kept."""
    live = await ctx.game.setup.rematch(
        ctx.caller, room_id, body.revision, new_track=body.new_track
    )
    return room_answer(live)
