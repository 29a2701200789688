"""Gates that a car could miss: which they are, how they are drawn, and what a driver is told."""

import json
from dataclasses import replace

import pytest
from in_process import caller, new_game
from support import box, field

from paperrace import Rules, draw, generate
from paperrace.game.rooms.seats import Entrant
from paperrace.solver import checkpoints

FINISH = [[40, 23], [40, 0]]
ISLAND = [box(0.5, 0.5, 42.5, 22.5), box(15.5, 8.5, 25.5, 14.5)]
SLALOM = field(gates=[[[6, 23], [6, 0]], [[10, 23], [10, 14.5]], [[30, 6.5], [30, 0]], FINISH])


@pytest.mark.parametrize(
    ("track", "expected"),
    [
        (field(), ()),
        (field(gates=[[[20, 23], [20, 0]], FINISH]), ()),
        (SLALOM, (1, 2)),
        # From wall to island: the other lane goes round it.
        (field(road=ISLAND, gates=[[[20, 23], [20, 12]], FINISH]), (0,)),
        (field(road=ISLAND, gates=[[[20, 23], [20, 0]], FINISH]), ()),
        # A detour: the finish comes first on the road, and this gate beyond it.
        (field(gates=[[[41, 23], [41, 0]], FINISH]), (0,)),
        (field(gates=[[[20, 23], [20, 0]]], finish_areas=[box(38, 1, 42, 22)]), ()),
        (field(gates=[[[20, 23], [20, 0]]], finish_areas=[box(8, 1, 12, 22)]), (0,)),
    ],
)
def test_a_gate_is_a_checkpoint_if_it_could_be_missed(track, expected):
    assert checkpoints(track) == expected
    assert draw(track).count('class="checkpoint"') == len(expected)


def test_a_circuit_has_none_unless_a_gate_stops_short():
    track = generate(1)
    assert checkpoints(track) == ()
    (left, right), finish = track.gates
    middle = tuple(round((a + b) / 2, 2) for a, b in zip(left, right, strict=True))
    assert checkpoints(replace(track, gates=((left, middle), finish))) == (0,)


async def test_the_next_checkpoint_is_marked_and_a_car_that_drives_past_it_is_told():
    game = new_game()
    ann = caller("ann")
    reference = await game.my_tracks.add(ann, SLALOM)
    live = await game.setup.create(ann, reference, Rules(movement="vector"), [Entrant("Ann")])
    await game.turns.pick(ann, live.room.id, live.room.revision, (2, 10))

    async def after(*moves):
        for move in moves:
            await game.turns.move(ann, live.room.id, live.room.revision, move)
        mark = json.loads(live.news())["checkpoint"]
        return mark["number"], mark["missed"]

    assert await after((1, 0), (2, 0), (2, 0), (2, 0)) == (1, False)
    assert await after((2, 0), (2, 0), (1, 0)) == (1, True)
    assert await after((0, 1), (-1, 2), (-2, 2), (-2, 1), (-1, 0)) == (1, False)
    assert await after((0, 0), (1, 0), (2, 0)) == (2, False)
