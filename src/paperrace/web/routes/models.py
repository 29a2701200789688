"""What requests may hold, and the shape of a refusal."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from paperrace.bots.bot import Level
from paperrace.core.options import Movement
from paperrace.formats.schema import GridPoint, Whole
from paperrace.game.challenges.campaign.cups import CUPS
from paperrace.game.players.names import Name
from paperrace.game.players.player import Car, Help, PlayerId
from paperrace.game.rooms.cup import Races
from paperrace.game.rooms.seats import MOST_SEATS, Entrant, Vectors
from paperrace.game.rooms.view import Emotion
from paperrace.tracks.typed_code import LONGEST_TYPED

Reference = Annotated[
    str,
    Field(
        max_length=64,
        description="A track code, a saved track's id, or the name of a stage or a lesson.",
    ),
]
TypedCode = Annotated[
    str, Field(max_length=LONGEST_TYPED, description="A track code as typed, or a track's link.")
]
RulesJson = Annotated[dict[str, Any], Field(description="A preset and options, as in a race file.")]
Timer = Annotated[int, Field(ge=1, le=7 * 24 * 3600, description="Seconds for each turn.")]
VectorMode = Annotated[
    Vectors, Field(description="Show vectors to everyone, or also have them type each change.")
]
ReversePicks = Annotated[bool, Field(description="Whoever moves last picks a start first.")]
RulesText = Annotated[str, Field(max_length=400, description="A preset's name, or rules as JSON.")]


class Refusal(BaseModel):
    code: str
    message: str


class _RaceSetUp(BaseModel):
    seats: Annotated[list[Entrant], Field(max_length=MOST_SEATS)]
    online: Annotated[bool, Field(description="Wait in the lobby for others to join.")] = False
    hints: bool = True
    reverse_picks: ReversePicks = False


class NewRoom(_RaceSetUp):
    track: Reference
    rules: RulesJson = {}
    timer: Timer | None = None
    vectors: VectorMode = "off"


class QuickRace(_RaceSetUp):
    movement: Movement = "compass"
    rules: Annotated[
        RulesJson | None, Field(description="In place of `family` with that movement.")
    ] = None
    races: Annotated[Races, Field(description="More than one make a family cup.")] = 1
    tracks_of: Annotated[
        Annotated[Whole, Field(ge=1, le=len(CUPS))] | None,
        Field(description="The campaign's cup whose tracks it has. They are otherwise by lot."),
    ] = None


class NewTutorial(BaseModel):
    movement: Movement
    name: Name = ""
    car: Car | None = None
    player: PlayerId | None = None


class RevisionedRequest(BaseModel):
    revision: Annotated[Whole, Field(description="The revision of the room that this answers.")]


class Pick(RevisionedRequest):
    point: GridPoint


class Play(RevisionedRequest):
    move: GridPoint | Literal["retire"]


class SeatChoice(RevisionedRequest):
    seat: Whole


class HelpChoice(SeatChoice):
    help: Help


class PlannedMove(SeatChoice):
    move: Annotated[GridPoint | None, Field(description="Null drops the plan.")]


class NewReaction(BaseModel):
    seat: Whole
    emotion: Emotion


class StandIn(SeatChoice):
    bot: Annotated[Level | None, Field(description="Null gives the seat back.")]


class RoomSettings(RevisionedRequest):
    track: Reference | None = None
    rules: RulesJson | None = None
    hints: bool
    timer: Timer | None
    reverse_picks: ReversePicks | None = None


class Vote(RevisionedRequest):
    agree: bool


class Rematch(RevisionedRequest):
    new_track: bool = False
