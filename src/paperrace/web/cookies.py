"""Reading and setting cookies, where one name may be kept under several paths."""

from starlette.requests import HTTPConnection, cookie_parser

COOKIE = "paperrace"
"""It holds a browser's secret."""
_LONGEST_SECONDS = 400 * 24 * 3600


def nearest(request: HTTPConnection, name: str) -> str | None:
    """Browsers send the cookie with the longest path first. `request.cookies` keeps the last."""
    for pair in ";".join(request.headers.getlist("cookie")).split(";"):
        if (value := cookie_parser(pair).get(name)) is not None:
            return value
    return None


def header(
    request: HTTPConnection, name: str, value: str, path: str, *, for_scripts: bool = False
) -> str:
    """A `Set-Cookie` value, which lasts as long as browsers allow. An empty `value` deletes."""
    parts = [f"{name}={value}", f"Path={path}", f"Max-Age={_LONGEST_SECONDS if value else 0}"]
    if for_scripts:
        return "; ".join([*parts, "SameSite=Lax"])
    secure = ["Secure"] if request.scope["scheme"] == "https" else []
    return "; ".join([*parts, "HttpOnly", "SameSite=Lax", *secure])
