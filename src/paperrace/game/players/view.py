"""A device's players, as pages and programs are sent them."""

from collections import defaultdict
from collections.abc import Sequence

from typing_extensions import TypedDict

from paperrace.bots.bot import Level
from paperrace.core.options import Movement
from paperrace.game.players.player import CARS, Help, Player, PuzzleProgress
from paperrace.game.players.roster import Roster
from paperrace.game.runtime.views import view
from paperrace.language.catalog import Words
from paperrace.language.phrases import BOT_NAMES


class PersonView(TypedDict):
    id: str
    ids: list[str]
    """With those of the players who were merged into them."""
    name: str
    """No two are alike."""
    is_named: bool
    """Or else they go by their car's colour."""
    car: int
    help: Help
    tutorials: Sequence[Movement]


class RacerView(TypedDict):
    id: str
    name: str
    bot: Level | None
    car: int
    """Their own, unless someone before them in the line-up has it."""
    help: Help


@view
class RosterView(TypedDict):
    is_set_up: bool
    """By `/api/me/move-in` or a new player. From then on, somebody is always there."""
    people: list[PersonView]
    removed: list[PersonView]
    is_fresh: bool
    """Its only player has no name and has done nothing, so the first name takes their place."""
    picked: str | None
    """Who drives alone on this device."""
    line_up: list[RacerView]
    namesakes: list[tuple[str, str]]
    """Pairs of ids who may be one person."""
    free_car: int
    """To offer to a new player."""


@view
class PuzzleProgressView(TypedDict):
    puzzles: PuzzleProgress


def roster_view(_: Words, roster: Roster, *, is_fresh: bool) -> RosterView:
    labels = roster.labels(_)
    merged = defaultdict(list)
    for each in roster.players.values():
        merged[each.same_as].append(each.id)

    def person_view(person: Player) -> PersonView:
        return {
            "id": person.id,
            "ids": [person.id, *merged[person.id]],
            "name": labels[person.id],
            "is_named": bool(person.name),
            "car": person.car,
            "help": person.help,
            "tutorials": person.tutorials,
        }

    people = [*map(roster.person, roster.line_up)]
    cars = iter(_cars_for([each.car for each in people] + [each.car for each in roster.bots]))
    line_up: list[RacerView] = [
        {"id": each.id, "name": labels[each.id], "bot": None, "car": next(cars), "help": each.help}
        for each in people
    ]
    for bot in roster.bots:
        name = _(BOT_NAMES[bot.level])
        line_up.append(
            {"id": bot.id, "name": name, "bot": bot.level, "car": next(cars), "help": "none"}
        )
    return {
        "is_set_up": roster.is_set_up,
        "people": [*map(person_view, roster.present)],
        "removed": [person_view(each) for each in roster.people if each.removed],
        "is_fresh": is_fresh,
        "picked": roster.picked.id if roster.picked else None,
        "line_up": line_up,
        "namesakes": [(one.id, other.id) for one, other in roster.namesakes(_)],
        "free_car": roster.free_car(),
    }


def _cars_for(wishes: Sequence[int | None]) -> list[int]:
    spare = (car for car in range(CARS) if car not in wishes)
    return [
        next(spare) if wish is None or wish in wishes[:index] else wish
        for index, wish in enumerate(wishes)
    ]
