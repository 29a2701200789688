"""The game's own terms in words, shared by the printed sheet and the pages."""

from dataclasses import replace
from functools import cache

from paperrace.core.errors import Message, printable
from paperrace.core.options import OPTIONS, PRESETS, Topic
from paperrace.core.rules import Rules
from paperrace.core.track import Track
from paperrace.language.catalog import Words, in_every_language
from paperrace.language.names import track_name
from paperrace.language.rule_questions import QUESTIONS

KIND_NAMES = {
    "circuit": Message("Circuit"),
    "sprint": Message("Sprint"),
    "eight": Message("Figure of eight"),
}
DIFFICULTY_NAMES = {"easy": Message("Easy"), "medium": Message("Medium"), "hard": Message("Hard")}
CHARACTER_NAMES = {
    "sweepers": Message("Fast sweepers"),
    "hairpins": Message("Straights and hairpins"),
    "esses": Message("Esses"),
    "fork": Message("A fork round an island"),
    "chicane": Message("A chicane"),
    "neck": Message("A narrow neck"),
}
BOT_NAMES = {
    "learner": Message("Learner"),
    "amateur": Message("Amateur"),
    "pro": Message("Pro"),
    "champion": Message("Champion"),
}
CAR_NAMES = (
    Message("Red racer"),
    Message("Blue coupé"),
    Message("Green tractor"),
    Message("Orange lorry"),
    Message("Violet rocket"),
    Message("Teal bus"),
    Message("Pink ladybird"),
    Message("Brown buggy"),
)
COLOUR_NAMES = (
    Message("Red"),
    Message("Blue"),
    Message("Green"),
    Message("Orange"),
    Message("Violet"),
    Message("Teal"),
    Message("Pink"),
    Message("Brown"),
)
"""What a player with no name is called, by their car."""
USUAL_NAMES = (*BOT_NAMES.values(), *COLOUR_NAMES)
ON_OIL = Message("On oil, repeat your last move.")


@cache
def usual_names() -> dict[str, Message]:
    """What a bot or a nameless player may be called, in any language."""
    return {worded: name for name in USUAL_NAMES for worded in in_every_language(name)}


def usual_name(name: str) -> Message | None:
    """A namesake's number is passed over."""
    return usual_names().get(name.rstrip(" 0123456789"))


def in_own_words(_: Words, name: str) -> str:
    usual = usual_name(name)
    return _(usual) + name.removeprefix(name.rstrip(" 0123456789")) if usual else name


def moves(_: Words, count: int) -> str:
    return _.plural("{n} move", "{n} moves", count)


def number(value: int) -> str:
    return str(value).replace("-", "−")


def pair(_: Words, value: tuple[int, int]) -> str:
    """A point or a vector, as the language's schools write it."""
    return _("({x}, {y})", x=number(value[0]), y=number(value[1]))


def decimal(_: Words, value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".").replace(".", _.decimal_mark)


def track_title(_: Words, track: Track) -> str:
    return worded_name(_, track.name, track.code)


def worded_name(_: Words, name: str, code: str | None) -> str:
    return printable(track_name(_, name, code)) or _("Track")


def rules_title(_: Words, rules: Rules) -> str:
    preset, changed = rules.as_preset()
    parts = [rules.name or _(PRESETS[preset].name)]
    if changed.keys() - {"laps"} and not rules.name:
        moving = (
            each
            for each in QUESTIONS["moving"].answers
            if each.options.items() <= vars(rules).items()
        )
        parts = [_(next(moving).label), _("house rules")]
    if rules.laps > 1:
        parts.append(_.plural("{n} lap", "{n} laps", rules.laps))
    return ", ".join(parts)


def rules_in_brief(_: Words, rules: Rules, *, oil: bool, checkpoints: bool = False) -> list[str]:
    lines = [rules_on(_, rules, topic) for topic in ("moving", "crashing", "contact")]
    if oil:
        lines.append(_(ON_OIL))
    if checkpoints:
        lines.append(_("Cross the numbered checkpoints in order, the way their arrows point."))
        lines.append(_("If you drive back through one, you must cross it again."))
    winning = _("The first over the finish wins. An edge beyond the finish does not count.")
    return [*lines, winning, rules_on(_, rules, "ties")]


def rules_on(_: Words, rules: Rules, topic: Topic) -> str:
    if rules.max_speed and rules.survives((rules.max_speed, 0)):
        rules = replace(rules, max_crash_speed=None)  # No car is fast enough to go out.
    values = [
        value
        for name, option in OPTIONS.items()
        if option.topic == topic and option.only_for in (None, rules.movement)
        if (value := option.find(getattr(rules, name)))
    ]
    said = [each for each in values if each.says_all] or values
    return " ".join(_(each.printed) for each in said if each.printed)
