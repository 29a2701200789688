"""All the players of one owner, and their line-up.

A *person* is a player who has not been merged into another. The id of any of their records finds
them, so a page or a file that is out of date still means the same child.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace

from paperrace.bots.bot import Level
from paperrace.core.errors import TooLarge
from paperrace.game.players.names import free_names, name_key
from paperrace.game.players.player import CARS, Car, Player, PlayerId
from paperrace.game.runtime.errors import Conflict, NotFound
from paperrace.game.runtime.ids import new_id
from paperrace.language.catalog import Words
from paperrace.language.phrases import COLOUR_NAMES

MOST_PLAYERS = 1000


@dataclass(frozen=True)
class Opponent:
    id: PlayerId
    level: Level
    car: Car | None = None


@dataclass
class Roster:
    players: dict[str, Player] = field(default_factory=dict)
    racing: list[str] = field(default_factory=list)
    bots: list[Opponent] = field(default_factory=list)
    is_set_up: bool = False
    """Until a page has set it up, an older version's browser may know better."""
    pick: str = ""
    """Each device's own, so it is stored apart."""

    @property
    def people(self) -> list[Player]:
        return [each for each in self.players.values() if not each.same_as]

    @property
    def present(self) -> list[Player]:
        return [each for each in self.people if not each.removed]

    @property
    def picked(self) -> Player | None:
        wanted = (self.find(each) for each in (self.pick, *self.racing))
        return next((each for each in (*wanted, *self.people) if each and not each.removed), None)

    @property
    def line_up(self) -> list[str]:
        """The people in it. A lone one is whoever is picked."""
        return [self.picked.id] if len(self.racing) == 1 and self.picked else [*self.racing]

    def find(self, player_id: str) -> Player | None:
        player = self.players.get(player_id)
        return self.players[player.same_as] if player and player.same_as else player

    def person(self, player_id: str) -> Player:
        if person := self.find(player_id):
            return person
        raise NotFound("no-player", "That player is not on this device.")

    def driver(self, player_id: str) -> Player:
        """Pick someone, who is about to play."""
        person = self.person(player_id)
        if person.removed:
            raise Conflict("player-removed", "That player has been removed. Pick another.")
        self.pick = person.id
        return person

    def ids_of(self, player_id: str) -> list[str]:
        """Of all the records of that person, their own first."""
        own = person.id if (person := self.find(player_id)) else player_id
        return [own, *(each.id for each in self.players.values() if each.same_as == own)]

    def labels(self, _: Words) -> dict[str, str]:
        """What each person is called, by id. Namesakes get a number, so no two are alike."""
        people = sorted(self.people, key=lambda each: (each.removed, not each.name))
        reserved = {name_key(called(_, each)) for each in people}
        numbered: dict[str, Iterator[str]] = {}
        labels = {}
        for person in people:
            name = called(_, person)
            if (key := name_key(name)) in numbered:
                name = next(numbered[key])
                reserved.add(name_key(name))
            else:
                numbered[key] = free_names(name, reserved)
            labels[person.id] = name
        return labels

    def namesakes(self, _: Words) -> list[tuple[Player, Player]]:
        """Pairs who may be one person. The first of each is present."""
        first: dict[str, Player] = {}
        pairs = []
        for person in sorted(self.people, key=lambda each: (each.removed, not each.name)):
            other = first.setdefault(name_key(called(_, person)), person)
            if other is not person and not other.removed and (person.name or not person.removed):
                pairs.append((other, person))
        return pairs

    def free_car(self) -> int:
        """By lot, or a class's lines would all be red."""
        taken = {each.car for each in self.present}
        return random.choice([car for car in range(CARS) if car not in taken] or range(CARS))

    def put(self, player: Player) -> None:
        if player.id not in self.players and len(self.players) >= MOST_PLAYERS:
            raise too_many_players()
        self.players[player.id] = player

    def check_name_is_free(self, name: str) -> None:
        key = name_key(name)
        if key and any(name_key(each.name) == key for each in self.present):
            raise Conflict(
                "player-exists",
                "“{name}” is already a player here. For someone else, add a letter to the name.",
                name=name,
            )

    def set_racing(self, player_id: str, is_racing: bool) -> None:
        person = self.person(player_id)
        self.racing = self.line_up
        if is_racing and person.id not in self.racing and not person.removed:
            self._check_grid_has_room()
            self.racing.append(person.id)
        elif not is_racing and person.id in self.racing:
            self.racing.remove(person.id)
        if len(self.racing) == 1:
            self.pick = self.racing[0]

    def add_bot(self, level: Level) -> None:
        self._check_grid_has_room()
        self.bots.append(Opponent(new_id(), level))

    def set_bot(self, bot_id: str, level: Level | None) -> None:
        self.bots = [
            replace(each, level=level) if level and each.id == bot_id else each
            for each in self.bots
            if level or each.id != bot_id
        ]

    def merge(self, kept_id: str, other_id: str) -> None:
        kept, other = self.person(kept_id), self.person(other_id)
        if kept.id == other.id:
            return
        for each in self.ids_of(other.id):
            self.put(replace(self.players[each], same_as=kept.id))
        removed = kept.removed and other.removed
        self.put(
            replace(kept.with_progress_of(other), name=kept.name or other.name, removed=removed)
        )

    def separate(self, player_id: str) -> None:
        """They get back what they had won before the merge."""
        kept = self.person(player_id)
        if kept.id != player_id:
            own = replace(self.players[player_id], same_as=None, removed=False)
            self.put(own)
            self.put(replace(kept, cups=tuple(cup for cup in kept.cups if cup not in own.cups)))

    def separate_as_in(self, other: "Roster") -> None:
        """Undo the merges that the other has undone."""
        for each in [*self.players.values()]:
            one, two = other.find(each.id), other.find(each.same_as or "")
            if one and two and one is not two:
                self.separate(each.id)

    def take_in(self, arrivals: Iterable[Player]) -> None:
        """From a file or another device. Nobody loses progress, and whoever is there comes back."""
        for new in sorted(arrivals, key=lambda each: bool(each.same_as)):
            if known := self.find(new.id):
                removed = known.removed and bool(new.removed or new.same_as)
                name = known.name or new.name
                self.put(replace(known.with_progress_of(new), name=name, removed=removed))
            else:
                other = self.find(new.same_as or "")
                self.put(replace(new, same_as=other.id if other else None))

    def set_up(self, racing: Sequence[str], bots: Sequence[Opponent]) -> None:
        """A newcomer gets a gentle opponent."""
        self.racing, self.bots, self.is_set_up = [*racing], [*bots], True
        if not (racing or bots):
            self.racing, self.bots = [self._somebody().id], [Opponent(new_id(), "learner")]

    def tidy(self) -> None:
        """Somebody is always there, and the line-up is never empty."""
        if not self.is_set_up:
            return
        somebody = self._somebody()
        found = (self.find(each) for each in self.racing)
        racing = [*dict.fromkeys(each.id for each in found if each and not each.removed)]
        self.racing = racing or ([somebody.id] if self.racing or not self.bots else [])

    def _somebody(self) -> Player:
        somebody = self.picked or Player(new_id(), help="warnings")
        self.put(somebody)
        return somebody

    def _check_grid_has_room(self) -> None:
        if len(self.racing) + len(self.bots) >= CARS:
            raise Conflict("line-up-full", "A race has up to {count} cars.", count=CARS)


def too_many_players() -> TooLarge:
    return TooLarge("too-many-players", "A device holds up to {count} players.", count=MOST_PLAYERS)


def called(_: Words, player: Player) -> str:
    return player.name or _(COLOUR_NAMES[player.car])
