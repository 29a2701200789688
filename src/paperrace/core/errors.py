"""Errors as values: a stable code, and a message that a door can word in any language."""

import unicodedata
from collections.abc import Callable
from typing import Any, Self

_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufffe\uffff")


def printable(text: str) -> str:
    """Replace what would steer a terminal or break an XML file."""
    return "".join(
        "\ufffd"
        if unicodedata.category(char) in _UNPRINTABLE or char in _DIRECTION_OVERRIDES
        else char
        for char in text
    )


def one_line(text: str) -> str:
    """A name or a title, as it is kept."""
    return printable(" ".join(text.split()))


def excerpt(value: object) -> str:
    """A user's value, short enough to quote."""
    text = str(value)
    return text if len(text) <= 40 else text[:39] + "…"


class Message:
    """An English template, which is also its gettext id, and the values that fill it."""

    def __init__(self, template: str, /, **params: object) -> None:
        self.template = template
        self.params = params

    def worded(self, translate: Callable[[str], str], decimal_mark: str = ".") -> str:
        values = {key: _worded(each, translate, decimal_mark) for key, each in self.params.items()}
        return translate(self.template).format(**values)

    def __str__(self) -> str:
        return self.worded(str)


def _worded(value: object, translate: Callable[[str], str], decimal_mark: str) -> str:
    match value:
        case tuple((int(x) | float(x), int(y) | float(y))):
            # A point or a move, which each country's schools write in their own way.
            return Message("({x}, {y})", x=str(x), y=str(y)).worded(translate)
        case list():
            return ", ".join(_worded(each, translate, decimal_mark) for each in value)
        case Message():
            return value.worded(translate, decimal_mark)
        case float():
            return str(value).removesuffix(".0").replace(".", decimal_mark)
    return printable(str(value))


class PaperraceError(Exception):
    """Base of every error that paperrace raises on purpose. `code` names the cause."""

    def __init__(self, code: str, template: str, /, **params: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.message = Message(template, **params)

    def __str__(self) -> str:
        return str(self.message)

    def __reduce__(self) -> tuple[type[Self], tuple[Any, ...], dict[str, Any]]:
        return type(self), self.args, self.__dict__


class BadInput(PaperraceError, ValueError):
    """A file, an option or a track is malformed."""


class TooLarge(BadInput):
    """Input is past a stated limit."""


class BeyondSolver(TooLarge):
    """The track can be raced, but has too many states to solve."""


class IllegalMove(PaperraceError, ValueError):
    """A well-formed move that the rules do not allow here."""
