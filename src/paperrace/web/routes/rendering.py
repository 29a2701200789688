"""Pages, in the visitor's language."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from paperrace.core.errors import printable
from paperrace.core.options import OFFERED_PRESETS, OPTIONS
from paperrace.drawing import cars, svg
from paperrace.game.players.names import LONGEST_NAME
from paperrace.language import phrases
from paperrace.language.catalog import Words, script_words
from paperrace.web.cookies import COOKIE
from paperrace.web.language import language_of

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals |= {"OPTIONS": OPTIONS, "PRESETS": OFFERED_PRESETS}
TEMPLATES.globals["PRESET_NAMES"] = {name: each.name for name, each in OFFERED_PRESETS.items()}
TEMPLATES.filters["worded"] = lambda names, _: [(value, _(name)) for value, name in names.items()]
TEMPLATES.filters["printable"] = printable
# Pages list things, such as the bots' levels, in the order that they are given.
TEMPLATES.policies["json.dumps_kwargs"] = {"sort_keys": False}


@cache
def _car_drawings() -> list[str]:
    return [svg.fragment(cars.car_shapes(style)) for style in range(len(cars.COLOURS))]


def page(
    request: HTTPConnection,
    name: str,
    data: dict[str, Any] | None = None,
    status: int = 200,
    **values: Any,
) -> Response:
    """`values` are for the template, and `data` for its script."""
    words = Words(language_of(request))
    static = request.app.state.settings.static
    shared = {
        "version": static and static.version,
        "words": script_words(words.language),
        "colours": cars.COLOURS,
        "cars": [words(name) for name in phrases.CAR_NAMES],
        "bots": {level: words(name) for level, name in phrases.BOT_NAMES.items()},
        "longestName": LONGEST_NAME,
        "root": f"{request.state.prefix}/",
        "isFirstVisit": COOKIE not in request.cookies,
    }
    html = TEMPLATES.get_template(f"{name}.html").render(
        _=words,
        plural=words.plural,
        phrases=phrases,
        car_drawings=_car_drawings(),
        base=request.state.base,
        page=name,
        has_server=not static,
        source=static and static.source,
        data=shared | (data or {}),
        **values,
    )
    # Or Back would show the page as it was, with a finished race as unfinished.
    return HTMLResponse(html, status, {"Cache-Control": "no-store"})
