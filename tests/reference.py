"""The rules once more, as slowly and literally as can be, sharing no code with the engine."""

from fractions import Fraction
from functools import cache
from itertools import product

COMPASS = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


@cache
def _exact(value):
    return Fraction(str(value))


def exact(spot):
    return tuple(map(_exact, spot))


def side(a, b, p):
    return (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])


def on_segment(a, b, p):
    return side(a, b, p) == 0 and min(a, b) <= p <= max(a, b)


def edges(rings):
    return [(exact(ring[n - 1]), exact(ring[n])) for ring in rings for n in range(len(ring))]


def in_ring(ring, p):
    if any(on_segment(a, b, p) for a, b in edges([ring])):
        return True
    crossed = [
        a[1] + (b[1] - a[1]) * (p[0] - a[0]) / (b[0] - a[0])
        for a, b in edges([ring])
        if (a[0] <= p[0]) != (b[0] <= p[0])
    ]
    return sum(y > p[1] for y in crossed) % 2 == 1


def at(origin, move, moment):
    return origin[0] + move[0] * moment, origin[1] + move[1] * moment


def touches(origin, move, segments):
    """Every moment at which a move may begin to touch one of the segments."""
    moments = set()
    for a, b in segments:
        before, after = side(a, b, origin), side(a, b, at(origin, move, 1))
        axis = 0 if move[0] else 1
        tries = [(end[axis] - origin[axis]) / move[axis] for end in (a, b) if move[axis]]
        tries += [before / (before - after)] if before != after else []
        moments |= {t for t in tries if 0 <= t <= 1 and on_segment(a, b, at(origin, move, t))}
    return moments


def speed(move):
    return max(map(abs, move))


class Reference:
    def __init__(self, track, rules, starts):
        self.track, self.rules, self.round, self.turn = track, rules, 1, 0
        self.walls = edges(track.road)
        self.cars = [
            {"home": at, "at": at, "v": (0, 0), "gates": 0, "status": "racing", "skip": 0, "hit": 0}
            for at in starts
        ]

    def others_on(self, point):
        me = self.cars[self.turn]
        return [
            c for c in self.cars if c is not me and c["status"] == "racing" and c["at"] == point
        ]

    def drive(self, car, move):
        """Progress after the move, the moment of finishing, and the moment of crashing."""
        track, origin, progress = self.track, car["at"], car["gates"]
        count, end = len(track.gates), at(car["at"], move, 1)
        wall = min(touches(origin, move, self.walls), default=None)
        events = []
        for index, gate in enumerate(track.gates):
            left, right = map(exact, gate)
            was, now = side(left, right, origin) >= 0, side(left, right, end) >= 0
            if was != now:
                events += [(t, index, now) for t in touches(origin, move, [(left, right)])]

        def in_area(t):
            point = at(origin, move, t)
            return progress == count and any(in_ring(ring, point) for ring in track.finish_areas)

        area_moments = touches(origin, move, edges(track.finish_areas))
        for t in sorted({Fraction(0), *area_moments, *(event[0] for event in events)}):
            if wall is not None and wall <= t:
                break
            done = in_area(t)
            for _, index, forwards in sorted(event for event in events if event[0] == t):
                wanted = progress if forwards else progress - 1
                if index == (wanted % count if track.circuit else wanted):
                    progress += 1 if forwards else -1
                done = done or (
                    in_area(t) if track.finish_areas else progress == count * self.rules.laps
                )
            if done:
                return progress, t, None
        return progress, None, wall

    def allowed(self, car, move):
        rules, last = self.rules, car["v"]
        if rules.max_speed is not None and speed(move) > rules.max_speed:
            return False
        if car["hit"] and speed(move) != 1:
            return False
        if (
            not car["hit"]
            and speed(last)
            and any(in_ring(ring, car["at"]) for ring in self.track.oil)
        ):
            return move == last
        if rules.movement == "vector":
            change = move if car["hit"] else (move[0] - last[0], move[1] - last[1])
            return speed(change) <= 1 and (rules.neighbours == 8 or 0 in change)
        if speed(last) == 0 or speed(move) == 0:
            return speed(last) + speed(move) == 1
        if move not in [(x * speed(move), y * speed(move)) for x, y in COMPASS]:
            return False
        old, new = (COMPASS.index((m[0] // speed(m), m[1] // speed(m))) for m in (last, move))
        change = abs(speed(move) - speed(last))
        return min((old - new) % 8, (new - old) % 8) * 45 <= rules.max_turn and (
            car["hit"] or change == 1 or (change == 0 and rules.hold_speed)
        )

    def meets_a_car(self, car, move):
        _, finish, wall = self.drive(car, move)
        moments = [Fraction(n, speed(move)) for n in range(1, speed(move) + 1)]
        early = [t for t in moments if all(end is None or t < end for end in (finish, wall))]
        return any(self.others_on(at(car["at"], move, t)) for t in early)

    def is_free(self, point):
        return self.rules.contact not in ("block", "solid") or not self.others_on(point)

    def legal(self):
        if self.turn is None:
            return []
        car = self.cars[self.turn]
        reach = range(-speed(car["v"]) - 1, speed(car["v"]) + 2)
        moves = [move for move in product(reach, reach) if self.allowed(car, move)]
        if self.rules.contact == "solid":
            moves = [move for move in moves if not self.meets_a_car(car, move)]
        if self.rules.contact in ("block", "solid"):
            moves = [
                move
                for move in moves
                if not self.others_on(at(car["at"], move, 1))
                or self.drive(car, move)[1:] != (None, None)
            ]
        return moves or [(0, 0)]

    def crash(self, car, move, wall):
        if self.rules.max_crash_speed is not None and speed(move) > self.rules.max_crash_speed:
            car["status"] = "out"
            return
        skip = speed(move) if self.rules.missed_turns == "speed" else self.rules.missed_turns
        if self.rules.restart == "start":
            free = [point for point in self.track.starts if self.is_free(point)]
            car.update(
                at=car["home"] if car["home"] in free else free[0], gates=0, v=(0, 0), skip=skip
            )
            return
        part = (0, 0)
        for t in (Fraction(n, speed(move)) for n in range(speed(move))):
            dx, dy = at((0, 0), move, t)
            free = self.is_free(at(car["at"], move, t))
            if self.rules.restart == "last-point" and t < wall and dx % 1 == dy % 1 == 0 and free:
                part = int(dx), int(dy)
        car.update(gates=self.drive(car, part)[0], at=at(car["at"], part, 1), v=(0, 0), skip=skip)

    def play(self, move):
        car = self.cars[self.turn]
        car["hit"] = False
        progress, finish, wall = (0, None, None) if move == "retire" else self.drive(car, move)
        if move == "retire":
            car["status"] = "out"
        elif finish is not None:
            tie = {"shared": 0, "order": self.turn, "photo": finish}[self.rules.ties]
            car.update(status="finished", rank=(self.round, tie))
        elif wall is not None:
            self.crash(car, move, wall)
        else:
            car.update(at=at(car["at"], move, 1), v=move, gates=progress)
            if self.rules.contact == "ram" and speed(move):
                for other in self.others_on(car["at"]):
                    other["hit"] = True
                    car.update(v=(0, 0), skip=1)
        self.pass_the_turn()

    def pass_the_turn(self):
        while any(car["status"] == "racing" for car in self.cars):
            self.turn += 1
            if self.turn == len(self.cars):
                self.turn, self.round = 0, self.round + 1
            car = self.cars[self.turn]
            if car["status"] == "racing" and not car["skip"]:
                return
            car["skip"] = max(car["skip"] - 1, 0)
        self.turn = None

    def standing(self, names):
        ranks = sorted(car["rank"] for car in self.cars if "rank" in car)
        cars = []
        for name, car in zip(names, self.cars, strict=True):
            cars.append({"name": name, "status": car["status"]})
            if car["status"] == "racing":
                cars[-1].update(position=car["at"], velocity=car["v"])
            elif car["status"] == "finished":
                cars[-1].update(place=ranks.index(car["rank"]) + 1, finished_in=car["rank"][0])
        return {
            "round": self.round,
            "to_move": self.turn,
            "legal": tuple(self.legal()),
            "cars": cars,
        }
