"""Pages, in the visitor's language."""

from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any

import jinja2
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, Response

from paperrace.core import limits
from paperrace.core.options import PRESETS
from paperrace.core.rules import Rules
from paperrace.drawing import cars, svg
from paperrace.game.players.names import LONGEST_NAME
from paperrace.language import phrases, rule_questions
from paperrace.language.catalog import Words, language_names, script_words
from paperrace.web.cookies import COOKIE
from paperrace.web.language import language_of

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_PRESETS = {name: asdict(Rules.preset(name)) for name in PRESETS}


@cache
def _rules_form() -> dict[str, Any]:
    from paperrace.drawing import answer_pictures

    pictures = answer_pictures.answer_pictures()
    return {
        "questions": rule_questions.QUESTIONS,
        "details": rule_questions.DETAILS,
        "pictures": {name: svg.fragment(shapes) for name, shapes in pictures.items()},
        "size": answer_pictures.SIZE,
        "usual": {name: PRESETS[name].name for name in ("family-vector", "family")},
        "longest_name": limits.RULES_NAME,
    }


TEMPLATES.globals |= {"rules_form": _rules_form, "language_names": language_names}
TEMPLATES.filters["worded"] = lambda names, _: [(value, _(name)) for value, name in names.items()]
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
        "usualNames": {name: words(usual) for name, usual in phrases.usual_names().items()},
        "presets": _PRESETS,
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
