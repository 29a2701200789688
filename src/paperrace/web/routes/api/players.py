"""A device's players. Each change is answered with all of them as they then are."""

from typing import Annotated

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from paperrace.bots.bot import Level
from paperrace.drawing.paper import Paper
from paperrace.formats.schema import GridPoint
from paperrace.game.challenges.by_link.challenge import MOST_ENTRIES
from paperrace.game.challenges.results import UtcOffset
from paperrace.game.players.names import Name
from paperrace.game.players.player import Car, Help, PlayerId, PuzzleLevel, PuzzleSeed
from paperrace.game.players.view import PuzzleProgressView, RosterView
from paperrace.game.profiles.view import TrophiesView
from paperrace.web.routes.answers import file_answer
from paperrace.web.routes.context import Context
from paperrace.web.routes.models import RulesText

router = APIRouter(prefix="/api", tags=["players"])


class NewPlayer(BaseModel):
    name: Name = ""
    car: Car | None = None
    racing: Annotated[bool, Field(description="Join the line-up, in place of being picked.")] = (
        False
    )
    taken: Annotated[
        list[str],
        Field(
            max_length=MOST_ENTRIES, description="Refuse a name that is the same as one of these."
        ),
    ] = []


class PlayerChange(BaseModel):
    name: Name | None = None
    car: Car | None = None
    help: Help | None = None
    racing: Annotated[bool | None, Field(description="Whether they are in the line-up.")] = None
    removed: Annotated[bool | None, Field(description="False brings them back, whole.")] = None


class Merge(BaseModel):
    other: PlayerId


class NewBot(BaseModel):
    level: Level = "learner"


class BotChange(BaseModel):
    level: Annotated[Level | None, Field(description="Null takes it out.")]


class PuzzleChoice(BaseModel):
    level: PuzzleLevel | None = None
    rules: RulesText | None = None


class PuzzleAnswer(BaseModel):
    seed: PuzzleSeed
    level: PuzzleLevel
    rules: RulesText
    move: GridPoint


@router.get("/players")
async def players(ctx: Context) -> RosterView:
    """Your players, who is picked, and the line-up."""
    return await ctx.game.people.view(ctx.caller)


@router.post("/players", status_code=201)
async def add_player(body: NewPlayer, ctx: Context) -> RosterView:
    """Add a player, and pick them."""
    return await ctx.game.people.add(
        ctx.caller, body.name, body.car, racing=body.racing, taken=body.taken
    )


@router.get("/players/{player}")
async def trophies(player: str, ctx: Context) -> TrophiesView:
    """What they have won."""
    return await ctx.game.trophies.of_player(ctx.caller, player)


@router.get("/players/{player}/cups/{cup}.pdf")
async def diploma(
    player: str, cup: str, ctx: Context, paper: Paper = "a4", utc_offset: UtcOffset | None = None
) -> Response:
    """The diploma for a family cup that they have won."""
    return file_answer(await ctx.game.trophies.diploma(ctx.caller, player, cup, paper, utc_offset))


@router.post("/players/{player}")
async def change_player(player: str, body: PlayerChange, ctx: Context) -> RosterView:
    """Change what is given, and nothing else."""
    return await ctx.game.people.change(ctx.caller, player, **body.model_dump())


@router.post("/players/{player}/pick")
async def pick_player(player: str, ctx: Context) -> RosterView:
    """Make them the one who drives alone on this device."""
    return await ctx.game.people.pick(ctx.caller, player)


@router.post("/players/{player}/merge")
async def merge_players(player: str, body: Merge, ctx: Context) -> RosterView:
    """The other is the same person, who then has the results of both and the higher level."""
    return await ctx.game.people.merge(ctx.caller, player, body.other)


@router.post("/players/{player}/separate")
async def separate_player(player: str, ctx: Context) -> RosterView:
    """Undo the merging of this player into another."""
    return await ctx.game.people.separate(ctx.caller, player)


@router.post("/players/{player}/puzzles")
async def resume_puzzles(player: str, body: PuzzleChoice, ctx: Context) -> PuzzleProgressView:
    """The puzzle that they have got to, perhaps at another level or under other rules."""
    return await ctx.game.solving.resume(ctx.caller, player, body.level, body.rules)


@router.post("/players/{player}/answer")
async def answer_puzzle(player: str, body: PuzzleAnswer, ctx: Context) -> PuzzleProgressView:
    """Their answer to a puzzle. Only the first counts."""
    return await ctx.game.solving.answer(ctx.caller, player, **body.model_dump())


@router.post("/bots", status_code=201)
async def add_bot(body: NewBot, ctx: Context) -> RosterView:
    """Add a bot to the line-up."""
    return await ctx.game.people.add_bot(ctx.caller, body.level)


@router.post("/bots/{bot}")
async def change_bot(bot: str, body: BotChange, ctx: Context) -> RosterView:
    """Change a bot in the line-up."""
    return await ctx.game.people.set_bot(ctx.caller, bot, body.level)
