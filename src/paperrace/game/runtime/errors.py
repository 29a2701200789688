"""Why the game may refuse something that is well-formed."""

from paperrace.core.errors import PaperraceError


class Forbidden(PaperraceError):
    pass


class NotFound(PaperraceError):
    pass


class Conflict(PaperraceError):
    pass


class Throttled(PaperraceError):
    pass


class Unavailable(PaperraceError):
    pass
