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
    expect(page.locator("#par")).to_contain_text("Par")
    assert page.input_value("#link").startswith(f"{root}/t/{EASY}")
    cookies = page.context.cookies()
    return {each["path"]: each["value"] for each in cookies if each["name"] == "paperrace"}


def test_a_first_visit_finds_the_prefix_and_keeps_the_secret_under_it(new_page, proxied):
    assert list(secrets_after_a_visit(new_page(), proxied)) == ["/race"]


def test_a_secret_for_the_whole_host_keeps_its_owner(new_page, proxied):
    page, secret = new_page(), "a" * 43
    page.context.add_cookies(
        [{"name": "paperrace", "value": secret, "domain": "127.0.0.1", "path": "/"}]
    )
    assert secrets_after_a_visit(page, proxied) == {"/": secret, "/race": secret}


def test_failures_are_worded_truly_without_what_safari_15_lacks(new_page, server):
    page = new_page()
    page.add_init_script("delete AbortSignal.timeout")
    page.goto(f"{server.url}/learn")

    def refusal(answer, patience=20_000):
        page.route("**/api/thing", answer, times=1)
        return page.evaluate(
            """(patience) => import("./static/js/lib/api.js")
                .then(({ request }) => request("thing", undefined, { patience }))
                .catch(({ code, message }) => `${code}: ${message}`)""",
            patience,
        )

    for status, body, wanted in [
        (502, "<h1>Bad Gateway</h1>", "offline: The site answers"),
        (504, '{"message": "Timed out"}', "offline: The site answers"),
        (503, '{"code": "busy", "message": "Ours."}', "busy: Ours."),
        (413, "<h1>Too Large</h1>", "body-too-large: That is more data"),
        (403, "null", "strange-answer: The site gave an unexpected answer (code 403)"),
        (200, "<h1>Sign in to the Wi-Fi</h1>", "strange-answer"),
    ]:
        said = refusal(lambda route, _, s=status, b=body: route.fulfill(status=s, body=b))
        assert said.startswith(wanted)
    assert "does not answer" in refusal(lambda route: route.abort())
    assert "does not answer" in refusal(lambda route: None, patience=100)
