import http.client
import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect
from visitors import EASY

pytestmark = pytest.mark.server_only


@pytest.fixture
def proxied(server):
    """The game's address behind a proxy that strips /race, and says nothing of it."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            with closing(http.client.HTTPConnection("127.0.0.1", server.port)) as game:
                game.request("GET", self.path.removeprefix("/race"), headers=dict(self.headers))
                answer = game.getresponse()
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(answer.read())

    class Listener(ThreadingHTTPServer):
        request_queue_size = 64

    with Listener(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever).start()
        yield f"http://127.0.0.1:{proxy.server_port}/race"
        proxy.shutdown()


def secrets_after_a_visit(page, root):
    page.goto(f"{root}/t/{EASY}", wait_until="commit")
    expect(page.get_by_text("Par:")).to_be_visible()
    assert page.get_by_label("Link to this track").input_value().startswith(f"{root}/t/{EASY}")
    cookies = page.context.cookies()
    return {each["path"]: each["value"] for each in cookies if each["name"] == "paperrace"}


def test_a_first_visit_finds_the_prefix_and_keeps_the_secret_under_it(blank_page, proxied):
    assert list(secrets_after_a_visit(blank_page(), proxied)) == ["/race"]


def test_a_secret_for_the_whole_host_keeps_its_owner(blank_page, proxied):
    page, secret = blank_page(), "a" * 43
    page.context.add_cookies(
        [{"name": "paperrace", "value": secret, "domain": "127.0.0.1", "path": "/"}]
    )
    assert secrets_after_a_visit(page, proxied) == {"/": secret, "/race": secret}
