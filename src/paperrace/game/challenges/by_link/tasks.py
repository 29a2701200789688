"""A challenge with no server: it goes out as a link, and each result comes back as one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from sqlite3 import Connection

from paperrace.core.errors import BadInput, PaperraceError, one_line
from paperrace.core.race import Race
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.formats import link_text
from paperrace.formats.documents import rules_from_json, rules_to_json
from paperrace.formats.packed_moves import pack_moves, play_packed
from paperrace.game.catalog.in_links import held_track, track_held
from paperrace.game.catalog.shelf import Shelf
from paperrace.game.challenges.by_link import store
from paperrace.game.challenges.by_link.actions import Challenges
from paperrace.game.challenges.by_link.challenge import (
    LONGEST_TITLE,
    Challenge,
    Entry,
    Origin,
    check_not_full,
)
from paperrace.game.challenges.by_link.task_links import (
    HandedDrive,
    ResultLink,
    TaskLink,
    results_in_text,
)
from paperrace.game.challenges.by_link.view import CollectedView, Receipt
from paperrace.game.challenges.results import Drive, Result, best_of, drive_of
from paperrace.game.challenges.store import replace_results, results_in
from paperrace.game.players.names import clean_name, free_names, name_key, tidy_name
from paperrace.game.players.player import Player
from paperrace.game.players.store import read_roster
from paperrace.game.rooms.seats import HelpUsed
from paperrace.game.runtime.errors import Conflict, Forbidden
from paperrace.game.runtime.ids import id_from
from paperrace.game.runtime.ports import Caller, Database
from paperrace.game.runtime.work import MeteredWork, cost_of_upload
from paperrace.language.catalog import Words


@dataclass
class Tasks:
    database: Database
    shelf: Shelf
    challenges: Challenges
    work: MeteredWork

    async def task_text(self, caller: Caller, challenge_id: str) -> str:
        challenge = await self.challenges.made_by(caller, challenge_id)
        return link_text.write(await self._task_of(caller, challenge))

    async def open_task(self, caller: Caller, text: str) -> str:
        """Gives the id of the challenge: the caller's own copy, unless they made it."""
        cost = cost_of_upload(text.encode())
        task = await self.work.run(caller, cost, link_text.read, TaskLink, text)
        origin = Origin(task.task, task.terms)
        copy_id = id_from(caller.owner, origin.id, origin.terms)
        title = one_line(task.title) or caller.words("Challenge")

        def find_own(db: Connection) -> Challenge | None:
            for each in task.task, copy_id:
                known = store.find_challenge(db, each)
                if known and known.maker in caller.owners:
                    if known.origin and known.title != title:
                        store.put_challenge(db, replace(known, title=title))
                    return known
            return None

        if own := await self.database.transaction(find_own):
            return own.id
        self.challenges.saves.spend(caller.client)
        tracks = [await track_held(self.shelf, self.work, caller, each) for each in task.tracks]
        copy = Challenge(
            id=copy_id,
            maker=caller.owner,
            title=title,
            track_ids=(),
            rules=rules_from_json(task.rules),
            help=task.help,
            attempts=task.tries,
            closes=task.closes,
            vectors=task.vectors,
            origin=origin,
        )
        return (await self.challenges.add(caller, copy, tracks)).id

    async def result_text(self, caller: Caller, challenge_id: str, player: str) -> str:
        """One player's best on each track, of the attempts that count."""
        copy = await self.challenges.find(challenge_id)
        if not (copy.origin and copy.maker in caller.owners):
            raise Forbidden("not-a-task", "Only a task that came as a link is handed in.")

        def read(db: Connection) -> tuple[Entry | None, list[list[Result]]]:
            ids = read_roster(db, caller.owner).ids_of(player)
            entry = store.find_entry(db, copy.id, copy.maker, ids)
            return entry, [
                [
                    each
                    for each in results_in(db, key)
                    if entry and (each.owner, each.player) == (entry.owner, entry.player)
                    if copy.attempt_counts(each.number, each.finished)
                ]
                for key in copy.course_keys
            ]

        entry, results = await self.database.transaction(read)
        if not (entry and any(results)):
            raise Conflict("nothing-driven", "Drive first, and then hand in your result.")
        tracks = await self._tracks(caller, copy)
        result = ResultLink(
            task=copy.origin.id,
            terms=copy.origin.terms,
            title=copy.title[:LONGEST_TITLE],
            pupil=id_from(copy.id, entry.player)[:8],
            name=entry.name,
            car=entry.car,
            drives=await self.work.run(caller, 1, _handed, tracks, copy.rules, results),
        )
        return link_text.write(result)

    async def collect(self, caller: Caller, text: str, challenge_id: str | None) -> CollectedView:
        """Every result in the text, for that challenge; or else each for its own."""
        only = await self.challenges.made_by(caller, challenge_id) if challenge_id else None
        _, url = caller.words, None
        receipts: list[Receipt] = []
        terms: dict[Challenge, str] = {}
        found = await self.work.run(caller, cost_of_upload(text.encode()), results_in_text, text)
        for number, result in enumerate(found, 1):
            try:
                if isinstance(result, BadInput):
                    raise result
                challenge = await self._challenge_for(caller, result, only)
                if challenge not in terms:
                    terms[challenge] = (await self._task_of(caller, challenge)).terms
                _check_terms(result, terms[challenge])
                receipts.append(await self._add(caller, challenge, result))
                url = f"c/{challenge.id}"
            except PaperraceError as error:
                who = "" if isinstance(result, BadInput) else tidy_name(result.name)
                who = who or (_("Link {number}", number=number) if len(found) > 1 else "")
                message = f"{who}: {_(error.message)}" if who else _(error.message)
                receipts.append({"status": "refused", "message": message})
        return {"url": url, "receipts": receipts}

    async def _challenge_for(
        self, caller: Caller, result: ResultLink, only: Challenge | None
    ) -> Challenge:
        title = one_line(result.title)
        if only and only.id != result.task:
            raise Conflict("other-task", "That result is for another task, “{title}”.", title=title)
        challenge = await self.database.transaction(store.find_challenge, result.task)
        if not (challenge and challenge.is_made_by(caller.owners)):
            raise Conflict(
                "other-task",
                "That result is for “{title}”. Open it in the browser in which the teacher made "
                "that task. If the task was deleted, it cannot be added.",
                title=title,
            )
        return challenge

    async def _add(self, caller: Caller, challenge: Challenge, result: ResultLink) -> Receipt:
        tracks = await self._tracks(caller, challenge)
        if len(result.drives) != len(tracks) or not any(result.drives):
            raise link_text.damaged()
        for each in filter(None, result.drives):
            if not challenge.attempt_counts(each.tries, each.finished):
                raise Conflict("too-late", "That result is past the task’s tries or closing time.")
        drives = await self.work.run(
            caller, 1, _driven_again, tracks, challenge.rules, result.drives
        )
        return await self.database.transaction(_enter, caller.words, challenge, result, drives)

    async def _tracks(self, caller: Caller, challenge: Challenge) -> list[Track]:
        return [(await self.shelf.find(caller, each)).track for each in challenge.track_ids]

    async def _task_of(self, caller: Caller, challenge: Challenge) -> TaskLink:
        tracks = await self._tracks(caller, challenge)
        return TaskLink(
            task=challenge.id,
            title=challenge.title[:LONGEST_TITLE],
            tracks=[await held_track(self.shelf, caller, track) for track in tracks],
            rules=rules_to_json(challenge.rules),
            help=challenge.help,
            tries=challenge.attempts,
            closes=challenge.closes,
            vectors=challenge.vectors,
        )


def _handed(
    tracks: Sequence[Track], rules: Rules, results: Sequence[Sequence[Result]]
) -> list[HandedDrive | None]:
    def best(track: Track, some: Sequence[Result]) -> HandedDrive:
        chosen = best_of(some) or some[-1]
        drive, used = chosen.drive, chosen.used
        race = Race.start(track, rules, starts=[drive.start]).play_all(drive.moves)
        return HandedDrive(
            drive.start,
            pack_moves(race),
            len(some),
            int(chosen.finished),
            used.level,
            used.hints,
            used.undos,
        )

    return [
        best(track, some) if some else None for track, some in zip(tracks, results, strict=True)
    ]


def _driven_again(
    tracks: Sequence[Track], rules: Rules, handed: Sequence[HandedDrive | None]
) -> list[Drive | None]:
    def drive(track: Track, claimed: HandedDrive) -> Drive:
        if claimed.start not in track.starts:
            raise link_text.damaged()
        race = play_packed(Race.start(track, rules, starts=[claimed.start]), claimed.moves)
        if not race.is_over:
            raise link_text.damaged()
        return drive_of(race)

    return [each and drive(track, each) for track, each in zip(tracks, handed, strict=True)]


def _enter(
    db: Connection, _: Words, challenge: Challenge, link: ResultLink, drives: Sequence[Drive | None]
) -> Receipt:
    if store.read_challenge(db, challenge.id) != challenge:
        raise Conflict("stale", "The task has just been changed. Try again.")
    owner, given = f"link/{link.pupil}", clean_name(link.name)
    entry = store.find_entry(db, challenge.id, owner, [link.pupil])
    if entry and entry.removed:
        raise Forbidden("removed", "The maker of this challenge has removed that entry.")
    name = entry.name if entry else given
    if not entry:
        entries = store.entries_in(db, challenge.id)
        check_not_full(entries)
        name = next(
            free_names(given, {name_key(each.name) for each in entries if not each.removed})
        )
        store.add_entry(db, challenge.id, owner, Player(id=link.pupil, name=name, car=link.car))
    is_news = False
    courses = zip(challenge.course_keys, challenge.track_ids, link.drives, drives, strict=True)
    for key, track_id, handed, drive in courses:
        tries = sum(each.stands_for for each in results_in(db, key) if each.owner == owner)
        if handed and drive and handed.tries > tries:
            is_news = True
            result = Result(
                course_key=key,
                track_id=track_id,
                owner=owner,
                player=link.pupil,
                number=1,
                started=handed.finished,
                finished=handed.finished,
                drive=drive,
                par=None,
                used=HelpUsed(handed.help, handed.hints, handed.undos),
                source="link",
                stands_for=handed.tries,
            )
            replace_results(db, result)
    if not is_news:
        return {"status": "known", "message": _("{name} is in the table already.", name=name)}
    if not entry and name != given:
        added = _(
            "Another {given} is in the table, so this one is “{name}”.", given=given, name=name
        )
        return {"status": "added", "message": added}
    return {"status": "added", "message": _("{name} is in the table.", name=name)}


def _check_terms(result: ResultLink, terms: str) -> None:
    if result.terms != terms:
        raise Conflict(
            "other-terms",
            "That result was driven under other rules than the task has now. Show the task again.",
        )
