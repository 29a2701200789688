"""All that decides a generated track, and the short code that spells it."""

import datetime
import random
import re
from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from paperrace.core.errors import BadInput, Message, excerpt
from paperrace.core.rules import bad_option
from paperrace.core.track import Track

Kind = Literal["circuit", "sprint"]
Difficulty = Literal["easy", "medium", "hard"]
KINDS: tuple[Kind, ...] = get_args(Kind)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)

STANDARD_SHEET = (38, 46)
SMALLEST_SIDE, LARGEST_SIDE = 18, 400
MOST_OIL = 8
MOST_SEED = 2**64 - 1
_SHORT_SEEDS = 1_000_000
"""Seeds below this give a code of at most eight characters on the standard sheet."""

GENERATOR_VERSION = 1
"""Any change to what a recipe makes needs a new version, with the old generator kept."""
_VERSIONS = 5

# 29 is prime, so the check character catches any one wrong character and any swap of two.
_ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
_LOOK_ALIKES = str.maketrans("OILUSZBАВЕЁЗКМНОРСТУХ", "011V528A8EE3KMH0PCTYX")
_SHORTEST_CODE = 5
_UNFIT_FOR_SCHOOL = re.compile("nazi|debil|moron|semen|sodom|retar|eba[ltn]|ebi|bone|anal|kal[oa]")
_SIDES = LARGEST_SIDE + 1


@dataclass(frozen=True)
class Recipe:
    seed: int
    kind: Kind = "circuit"
    difficulty: Difficulty = "medium"
    size: tuple[int, int] = STANDARD_SHEET
    oil: int = 0

    def __post_init__(self) -> None:
        _check_choice("kind", self.kind, KINDS)
        _check_choice("difficulty", self.difficulty, DIFFICULTIES)
        _check_range("seed", self.seed, 0, MOST_SEED)
        _check_range("oil", self.oil, 0, MOST_OIL)
        for side in self.size:
            _check_range("size", side, SMALLEST_SIDE, LARGEST_SIDE)

    @property
    def code(self) -> str:
        number, custom = self.seed, self.size != STANDARD_SHEET
        fields = [(side, _SIDES) for side in self.size if custom] + [
            (int(custom), 2),
            (self.oil, MOST_OIL + 1),
            (DIFFICULTIES.index(self.difficulty), len(DIFFICULTIES)),
            (KINDS.index(self.kind), len(KINDS)),
            (GENERATOR_VERSION, _VERSIONS),
        ]
        for value, base in fields:
            number = number * base + value
        digits: list[int] = []
        while number or len(digits) < _SHORTEST_CODE:
            number, digit = divmod(number, len(_ALPHABET))
            digits.append(digit)
        text = "".join(_ALPHABET[digit] for digit in [*digits, _check_digit(digits)])
        group = 3 if len(text) % 3 == 0 else 4
        return "-".join(text[index : index + group] for index in range(0, len(text), group))

    @classmethod
    def from_code(cls, code: str) -> Self:
        text = re.sub(r"[\s\-–—_]", "", code).upper().translate(_LOOK_ALIKES)
        *digits, check = [_ALPHABET.find(char) for char in text[:28]] or [-1]
        if len(digits) < _SHORTEST_CODE or -1 in digits or check != _check_digit(digits):
            raise _not_a_code(code)
        number = sum(digit * len(_ALPHABET) ** place for place, digit in enumerate(digits))
        number, version = divmod(number, _VERSIONS)
        if version != GENERATOR_VERSION:
            raise BadInput(
                "newer-code",
                "The code “{code}” has a typo, or was made by a newer paperrace.",
                code=excerpt(code),
            )
        number, kind = divmod(number, len(KINDS))
        number, difficulty = divmod(number, len(DIFFICULTIES))
        number, oil = divmod(number, MOST_OIL + 1)
        number, custom = divmod(number, 2)
        width, height = STANDARD_SHEET
        if custom:
            number, height = divmod(number, _SIDES)
            number, width = divmod(number, _SIDES)
        try:
            recipe = cls(number, KINDS[kind], DIFFICULTIES[difficulty], (width, height), oil)
        except BadInput:
            raise _not_a_code(code) from None
        if recipe.code.replace("-", "") != text:
            raise _not_a_code(code)
        return recipe

    @property
    def name(self) -> str:
        """Three syllables that read the same in English and Russian."""
        chance = random.Random(f"name {self.code}")
        while True:
            consonants, name = list("bdklmnrstvz"), ""
            for endings in ("aeio", "aeio", ("a", "o", "ia", "on", "ar")):
                name += consonants.pop(int(chance.random() * len(consonants)))
                name += endings[int(chance.random() * len(endings))]
            if not _UNFIT_FOR_SCHOOL.search(name):
                return name.capitalize()


def _check_digit(digits: list[int]) -> int:
    return (7 + sum(digit * place for place, digit in enumerate(digits, 1))) % len(_ALPHABET)


def _not_a_code(code: str) -> BadInput:
    return BadInput(
        "bad-code", "“{code}” is not a track code. Check it for a typo.", code=excerpt(code)
    )


def _check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise bad_option(name, value, ", ".join(choices))


def _check_range(name: str, value: object, least: int, most: int) -> None:
    if type(value) is not int or not least <= value <= most:
        allowed = Message("a whole number from {least} to {most}", least=least, most=most)
        raise bad_option(name, value, allowed)


def track_of_the_day(day: datetime.date) -> Recipe:
    return Recipe(day.toordinal())


def another_like(track: Track) -> Recipe:
    """A fresh seed with the options of a track's code, or else with its kind."""
    try:
        return replace(Recipe.from_code(track.code or ""), seed=fresh_seed())
    except BadInput:
        return Recipe(fresh_seed(), "circuit" if track.circuit else "sprint")


def fresh_seed() -> int:
    return random.SystemRandom().randrange(_SHORT_SEEDS)
