"""The shape of track and race files, and one clear message when a document has another."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from paperrace.core.errors import BadInput, Message, excerpt

Model = TypeVar("Model", bound=BaseModel)


def _whole(value: object) -> object:
    # Many JSON writers have only one kind of number, and save 2 as 2.0.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def fold_keys(data: Mapping[str, Any]) -> dict[str, Any]:
    """Field names in any letter case. An exact name wins over a look-alike."""
    exact = {key: value for key, value in data.items() if key == key.strip().lower()}
    return {key.strip().lower(): value for key, value in data.items()} | exact


def plain(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else _whole(value)


Whole = Annotated[int, Field(strict=True), BeforeValidator(_whole)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False)]
Text = Annotated[str, Field(strict=True, min_length=0)]
GridPoint = tuple[Whole, Whole]
Spot = tuple[Number, Number]
Rings = Annotated[list[Annotated[list[Spot], Field(fail_fast=True)]], Field(fail_fast=True)]


class Document(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, data: object) -> object:
        if not isinstance(data, dict):
            return data
        return {key: value for key, value in fold_keys(data).items() if value is not None}


class TrackDocument(Document):
    name: Text = ""
    size: GridPoint
    road: Rings
    starts: Annotated[list[GridPoint], Field(fail_fast=True)]
    gates: Annotated[list[tuple[Spot, Spot]], Field(fail_fast=True)] = []
    circuit: Annotated[bool, Field(strict=True)] = False
    oil: Rings = []
    finish_areas: Rings = []
    code: Text | None = None


class CarDocument(Document):
    name: Text
    start: GridPoint


class RaceDocument(Document):
    rules_name: Text = ""
    track: dict[str, Any]
    rules: dict[str, Any] = {}
    cars: Annotated[list[CarDocument], Field(fail_fast=True)]
    moves: list[Any] = []


_EXPECTED = {
    "finite_number": Message("a finite number"),
    "float_type": Message("a number"),
    "float_parsing": Message("a number"),
    "int_type": Message("a whole number"),
    "int_parsing": Message("a whole number"),
    "bool_type": Message("true or false"),
    "string_type": Message("text"),
    "string_unicode": Message("text"),
    "list_type": Message("a list"),
    "tuple_type": Message("a pair"),
    "dict_type": Message("an object"),
    "model_type": Message("an object"),
}
_BOUNDS = {"ge", "le", "max_length", "min_length"}


def explain(problem: Mapping[str, Any]) -> BadInput:
    """Word one of pydantic's findings."""
    if isinstance(own := problem.get("ctx", {}).get("error"), BadInput):
        return own
    place = "".join(f"[{each}]" if isinstance(each, int) else f".{each}" for each in problem["loc"])
    place = excerpt(place.lstrip("."))
    if problem["type"] == "missing":
        return BadInput("missing-field", "“{field}” is missing.", field=place)
    value = excerpt(problem["input"]).replace(
        "nan", "NaN" if "finite" in problem["type"] else "nan"
    )
    expected = _EXPECTED.get(problem["type"])
    context = problem.get("ctx", {})
    if context.get("field_type") == "Tuple":
        expected = Message("a pair")
    if expected:
        return BadInput(
            "wrong-type",
            "“{field}” must be {expected}, not “{value}”.",
            field=place,
            expected=expected,
            value=value,
        )
    for bound in _BOUNDS & context.keys():
        return BadInput(
            "out-of-range",
            "“{field}” is past its limit of {limit}.",
            field=place,
            limit=context[bound],
        )
    return BadInput("bad-value", "“{field}” cannot be “{value}”.", field=place, value=value)


def validate(model: type[Model], data: object) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise explain(error.errors()[0]) from None
