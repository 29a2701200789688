"""The game's own terms in words, shared by the printed sheet and the pages."""

from paperrace.core.errors import Message, printable
from paperrace.core.rules import PRESETS, Rules
from paperrace.core.track import Track
from paperrace.language.catalog import Words
from paperrace.language.names import track_name

PRESET_NAMES = {
    "family": Message("Family"),
    "classic": Message("Classic"),
    "classic-strict": Message("Classic, strict"),
    "classic-vector": Message("Classic with nine points"),
    "vector": Message("Nine points, no mercy"),
}
PRESET_LINES = {
    "family": Message("Drive along lines and diagonals. A crash costs a turn, and nobody is out."),
    "classic": Message("The same, but a crash above speed 5 puts you out."),
    "classic-strict": Message("Classic, and no turn is sharper than a right angle."),
    "classic-vector": Message("Repeat your last move, or go to a point next to that one."),
    "vector": Message("The same nine points, but any crash puts you out, and cars never collide."),
}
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

_CONTACT = {
    "ghost": Message("Cars may share a point."),
    "block": Message("You may not stop on another car."),
    "ram": Message("Land on a car: you stop and miss a turn, and its next move is one cell."),
}
_TIES = {
    "shared": Message("Cars that finish in the same round share the place."),
    "order": Message("If cars finish in the same round, the first to move wins."),
    "photo": Message("If cars finish in the same round, the earliest in its move wins."),
}


def moves(_: Words, count: int) -> str:
    return _.plural("{n} move", "{n} moves", count)


def number(value: int) -> str:
    return str(value).replace("-", "−")


def pair(_: Words, value: tuple[int, int]) -> str:
    """A point or a vector, as the language's schools write it."""
    return _("({x}, {y})", x=number(value[0]), y=number(value[1]))


def decimal(_: Words, value: float) -> str:
    whole, _point, fraction = f"{value:.2f}".rstrip("0").partition(".")
    return _("{whole}.{fraction}", whole=whole, fraction=fraction) if fraction else whole


def track_title(_: Words, track: Track) -> str:
    return worded_name(_, track.name, track.code)


def worded_name(_: Words, name: str, code: str | None) -> str:
    return printable(track_name(_.language, name, code)) or _("Track")


def rules_title(_: Words, rules: Rules) -> str:
    preset, changed = rules.as_preset()
    parts = [_(PRESET_NAMES[preset])]
    changed.pop("laps", None)
    if changed == PRESETS["family"]:
        parts.append(_("nobody is out"))
    elif changed:
        parts.append(_("house rules"))
    if rules.laps > 1:
        parts.append(_.plural("{n} lap", "{n} laps", rules.laps))
    return ", ".join(parts)


def rules_in_brief(_: Words, rules: Rules, *, oil: bool, checkpoints: bool = False) -> list[str]:
    lines = [_moving(_, rules), _crashing(_, rules), _(_CONTACT[rules.contact])]
    if oil:
        lines.append(_("On oil, repeat your last move."))
    if checkpoints:
        lines.append(_("Cross the numbered checkpoints in order, the way their arrows point."))
    winning = _("The first over the finish wins. An edge beyond the finish does not count.")
    return [*lines, winning, _(_TIES[rules.ties])]


def _moving(_: Words, rules: Rules) -> str:
    if rules.movement == "vector":
        return _(
            "Repeat your last move, then stay on that point or pick one of the eight around it."
        )
    return " ".join(
        [
            _("Move along a line or a diagonal, starting with one cell."),
            _("Each turn keep your speed, or go one cell faster or slower.")
            if rules.hold_speed
            else _("Each turn go one cell faster or slower."),
            _("Never turn straight back.")
            if rules.max_turn == 135
            else _("Turn by at most {degrees}°.", degrees=rules.max_turn),
        ]
    )


def _crashing(_: Words, rules: Rules) -> str:
    if rules.max_crash_speed == 0:
        return _("Touch the edge and you are out.")
    text = (
        _("Touch the edge: stop on your last point on the road and miss a turn.")
        if rules.restart == "last-point"
        else _("Touch the edge: go back to where the move began, stop, and miss a turn.")
    )
    if rules.max_crash_speed is None:
        return text
    return text + " " + _("Above speed {speed} you are out.", speed=rules.max_crash_speed)
