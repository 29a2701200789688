import pytest


def test_a_booklets_address_carries_its_seed_and_gives_the_same_pages(visitor):
    asked = "/api/puzzles.pdf?count=2&rules=vector&answers=on"
    first = visitor().get(asked, headers={"Accept-Language": "ru"}, follow_redirects=True)
    assert first.content.startswith(b"%PDF")
    assert {"seed", "lang"} <= set(first.url.params)
    assert visitor().get(first.url).content == first.content


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("/api/puzzles.pdf?seed=1&count=37", 413),
        ("/api/puzzles.pdf?seed=1&copies=601", 413),
        ("/api/puzzles.pdf?seed=-1", 422),
        ("/api/puzzles.pdf?count=0", 422),
        ("/puzzles?seed=1&level=6", 422),
        ("/puzzles?rules=chess", 422),
        ("/puzzles/again/nothing?race=0&car=0&round=1", 404),
    ],
)
def test_bad_requests_are_refused(visitor, address, status):
    answer = visitor().get(address)
    assert (answer.status_code, set(answer.json())) == (status, {"code", "message"})


def test_only_a_costly_move_of_the_finished_race_can_be_tried_again(visitor):
    ann = visitor()
    room = ann.make_room("Ann")
    again = f"/puzzles/again/{room}?race={{}}&car={{}}&round={{}}".format
    ann.take_turn(room)
    ann.take_turn(room)
    ann.act(room, "move", move=[0, 0])
    assert ann.get(again(0, 0, 2)).status_code == 404
    while ann.view(room)["phase"] != "over":
        ann.take_turn(room)
    review = ann.view(room, "/review")
    race, losses = review["race"], review["cars"][0]["losses"]
    assert [loss["round"] for loss in losses if loss["try_again"]] == [2]
    assert f"r/{room}#review-0" in ann.get(again(race, 0, 2)).text
    for wrong in again(race, 0, 3), again(race, 1, 2), again(race + 1, 0, 2):
        assert ann.get(wrong).json()["code"] == "no-second-try"
