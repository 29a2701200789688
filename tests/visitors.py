"""Using the HTTP API as a browser does."""

import time

import httpx

EASY = "NM0-007"
SHORT = "cup-first-bend"


class Visitor(httpx.Client):
    """It speaks plain HTTP, so it skips the slow loading of certificates."""

    def __init__(self, url):
        super().__init__(base_url=url, timeout=60, trust_env=False, verify=False)
        self.get("/learn")

    def make_room(self, *seats, track=EASY, **more):
        """A seat is a name, or a bot's level in a list."""
        seats = [{"bot": seat[0]} if isinstance(seat, list) else {"name": seat} for seat in seats]
        answer = self.post("/api/rooms", json={"track": track, "seats": seats, **more})
        assert answer.status_code == 201, answer.text
        return answer.json()["id"]

    def view(self, room, tail=""):
        return self.get(f"/api/rooms/{room}{tail}").json()

    def act(self, room, action, **details):
        body = {"revision": self.view(room)["revision"], **details}
        return self.post(f"/api/rooms/{room}/{action}", json=body)

    def take_turn(self, room):
        view = self.view(room)
        if view["phase"] == "picking":
            return self.act(room, "pick", point=view["targets"][0]["to"])
        return self.act(room, "move", move=self.view(room, "/advice")["hint"])

    def wait(self, room, until):
        for _ in range(1200):
            if until(view := self.view(room)):
                return view
            time.sleep(0.05)
        raise AssertionError(f"It never came to pass: {view}")
