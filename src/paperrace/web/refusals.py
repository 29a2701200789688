"""Errors that only a server has, and the status of each kind."""

from paperrace.core.errors import BeyondSolver, PaperraceError, TooLarge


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


_STATUS = {
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    BeyondSolver: 422,
    TooLarge: 413,
    Throttled: 429,
    Unavailable: 503,
}


def status_of(error: PaperraceError) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(error, kind)), 422)
