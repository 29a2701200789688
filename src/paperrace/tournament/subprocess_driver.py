"""A user's driver, in a process of its own: only so can one that stalls be stopped."""

import multiprocessing
from contextlib import suppress
from multiprocessing.process import BaseProcess

from paperrace.core.errors import BadInput
from paperrace.core.race import Action, Race
from paperrace.formats import disk
from paperrace.tournament.driver_process import Place, Reply, is_file, serve

_LOADING_SECONDS = 120
_PROBING_SECONDS = 1


class Forfeit(Exception):
    """The text is the reason."""


def located(reason: object, place: Place | None) -> str:
    return f"{reason} ({place.file}:{place.line})" if place else str(reason)


class SubprocessDriver:
    """`name` is `path/to/file.py:callable`, or `module:callable`.

    A module is looked for in the current folder first.
    """

    def __init__(self, name: str, seconds: float) -> None:
        self._name = name
        self._seconds = seconds
        self._process: BaseProcess | None = None
        self._definition: Place | None = None
        self.place: Place | None = None
        """Where it last returned, raised or stalled. Failing that, where it is defined."""
        source = name.rpartition(":")[0]
        if is_file(source):
            disk.read_bytes(source)  # For its plain words on a file that cannot be read.
        try:
            self._start()
        except Forfeit as reason:
            raise BadInput(
                "bad-driver",
                "Cannot load the driver {name}: it {reason}.",
                name=name,
                reason=located(reason, self.place),
            ) from None

    def __call__(self, race: Race) -> Action:
        if self._process is None:
            self._start()
        with suppress(OSError):  # Reading then finds that the process has ended.
            self._pipe.send(race)
        return self._answer(self._seconds)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.join()
            self._pipe.close()
            self._probe.close()
        self._process = None

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, their_pipe = context.Pipe()
        self._probe, their_probe = context.Pipe()
        self._process = context.Process(target=serve, args=(self._name, their_pipe, their_probe))
        self._process.start()
        their_pipe.close()
        their_probe.close()
        try:
            self._answer(_LOADING_SECONDS)
        except Forfeit:
            self.close()
            raise
        self._definition = self.place

    def _answer(self, seconds: float) -> Action:
        self.place = self._definition
        try:
            if not self._pipe.poll(seconds):
                self.place = self._stalled_at() or self.place
                self.close()
                raise Forfeit(f"took more than {seconds:g} s")
            reply: Reply = self._pipe.recv()
        except (EOFError, OSError):
            self.close()
            raise Forfeit("ended its process") from None
        self.place = reply.place or self.place
        if reply.fault:
            raise Forfeit(reply.fault)
        return reply.move

    def _stalled_at(self) -> Place | None:
        """None if it is stuck in native code that lets no other thread run."""
        self._probe.send(None)
        place: Place | None = self._probe.recv() if self._probe.poll(_PROBING_SECONDS) else None
        return place
