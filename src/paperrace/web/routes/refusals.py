"""Errors as answers: a status, and a message in the visitor's language."""

from urllib.parse import quote

from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, HTTPConnection
from starlette.responses import JSONResponse, RedirectResponse, Response

from paperrace.core.errors import BadInput, BeyondSolver, PaperraceError, TooLarge
from paperrace.formats.schema import explain
from paperrace.game.runtime.errors import Conflict, Forbidden, NotFound, Throttled, Unavailable
from paperrace.language.catalog import Words
from paperrace.web.language import language_of
from paperrace.web.routes.rendering import page

HANDLED = (PaperraceError, RequestValidationError, HTTPException, ClientDisconnect)

_STATUS = {
    Forbidden: 403,
    NotFound: 404,
    Conflict: 409,
    BeyondSolver: 422,
    TooLarge: 413,
    Throttled: 429,
    Unavailable: 503,
}


def refusal(request: HTTPConnection, error: PaperraceError, status: int | None = None) -> Response:
    status = status or next(
        (code for kind, code in _STATUS.items() if isinstance(error, kind)), 422
    )
    message = Words(language_of(request))(error.message)
    if "text/html" in request.headers.get("accept", ""):
        answer = page(request, "error", status=status, message=message)
    else:
        answer = JSONResponse({"code": error.code, "message": message}, status)
    if status == 429:
        answer.headers["Retry-After"] = "60"
    return answer


async def answer_error(request: HTTPConnection, error: Exception) -> Response:
    if isinstance(error, PaperraceError):
        return refusal(request, error)
    if isinstance(error, RequestValidationError):
        problem = error.errors()[0]
        if problem["type"] != "json_invalid":
            place = problem["loc"][1:] or problem["loc"]
            return refusal(request, explain(problem | {"loc": place}))
    status = error.status_code if isinstance(error, HTTPException) else 422
    if status == 413:
        raise error  # It is the body limit's own, which words it.
    path = request.scope["path"]
    if status == 404 and path.endswith("/") and not path.startswith("/api/"):
        # Relative, since a proxy may have stripped a prefix.
        name, query = quote(path[:-1].rpartition("/")[2]), request.url.query
        return RedirectResponse(f"../{name}{'?' * bool(query)}{query}")
    if status in (404, 405):
        return refusal(request, NotFound("no-page", "There is no such page."), status)
    return refusal(request, BadInput("bad-request", "The request could not be read."), status)
