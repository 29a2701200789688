"""A room's seats in a race file, as each car's `driver`. They decide nothing about the race."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from paperrace.bots.bot import Level
from paperrace.core import limits
from paperrace.core.race import Race
from paperrace.formats.documents import race_to_json, to_bytes
from paperrace.game.players.names import tidy_name
from paperrace.game.players.player import Help
from paperrace.game.rooms.seats import HelpUsed, Seat
from paperrace.language.catalog import Words


class _Driver(BaseModel):
    car: Annotated[int, Field(ge=0, lt=limits.CARS)] | None = None
    bot: Level | None = None
    help: Help = "none"
    used: HelpUsed = HelpUsed()


def race_file(race: Race, seats: Sequence[Seat]) -> bytes:
    drivers = [
        {"car": seat.id, "help": seat.help, "used": asdict(seat.used)}
        if seat.owner or not seat.bot
        else {"car": seat.id, "bot": seat.bot}
        for seat in seats
    ]
    return to_bytes(race_to_json(race, drivers))


def with_clean_names(_: Words, race: Race) -> Race:
    """A file's names must pass the same check as typed ones. One that cannot is replaced."""
    names = [
        tidy_name(car.name) or _("Driver {number}", number=number)
        for number, car in enumerate(race.cars, 1)
    ]
    if names == [car.name for car in race.cars]:
        return race
    starts = [car.start for car in race.cars]
    return Race.start(race.track, race.rules, names, starts).play_all(race.moves)


def seats_for(race: Race, written: Sequence[object], owner: str) -> tuple[Seat, ...]:
    """The people's cars all become `owner`'s."""
    drivers = [_read(each) for each in written] or [_Driver()] * len(race.cars)
    cars = [driver.car for driver in drivers if driver.car is not None]
    ids = cars if len(set(cars)) == len(drivers) else range(len(drivers))
    return tuple(
        Seat(
            id=seat_id,
            name=car.name,
            owner=None if driver.bot else owner,
            bot=driver.bot,
            help=driver.help,
            used=driver.used,
        )
        for seat_id, car, driver in zip(ids, race.cars, drivers, strict=True)
    )


def _read(written: object) -> _Driver:
    """Another program may use the field for something else, and then it is ignored."""
    try:
        return _Driver.model_validate(written)
    except ValidationError:
        return _Driver()
