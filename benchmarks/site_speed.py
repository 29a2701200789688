"""The static site beside the server, both on loopback, in Chromium with a profile on disk.

make site && PYTHONPATH=tests:scripts python benchmarks/site_speed.py [OTHER_BUILD]

With the folder of another build, it compares the starts of the two engines instead.

Chromium's own throttle spares service workers, so "slowed" stops all its processes for three
quarters of every 20 ms. The server is never slowed.
"""

import json
import statistics
import sys
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from ensure_chromium import chromium_path
from in_process import caller, drive, new_game, run_in_a_loop
from local_server import LocalServer
from playing import (
    DESKTOP,
    QUIET,
    choose_a_ring,
    fetch,
    press,
    settled,
    skip,
    stop_worker,
    take_turn,
    target,
    way_back,
)
from playwright.sync_api import sync_playwright
from static_host import StaticHost

from paperrace.game.players.player import Player

RUNS = 3
TRACK = "902-00Q"
COURSE = "campaign/first-bend/compass"
VISITS = "first visit", "continuing later", "after the phone was locked", "a new race later"
THINKING_MS = 3000
"""Between a move and whatever is timed next."""
ASK_ENGINE = """async () => {
  const { startEngine } = await import(new URL("static/js/static-site/worker-link.js", location));
  const began = performance.now();
  await startEngine(navigator.serviceWorker.controller);
  await fetch("api/players");
  const answered = performance.now();
  const body = JSON.stringify({ movement: "vector", seats: [{ name: "Ann" }, { bot: "amateur" }] });
  const headers = { "Content-Type": "application/json" };
  await fetch("api/play", { method: "POST", headers, body });
  return [answered, performance.now()].map((at) => (at - began) / 1000);
}"""
OPEN_FILE = """async (file) =>
  (await fetch("api/me/open", { method: "POST", body: JSON.stringify(file) })).json()"""
WATCH = """() => {
  const table = document.querySelector("#table");
  window.shownAt = {};
  addEventListener("pointerup", (event) => (window.pressedAt = event.timeStamp), true);
  new MutationObserver(() => (shownAt[table.dataset.revision] ??= performance.now()))
    .observe(table, { attributeFilter: ["data-revision"] });
}"""


def processes_of(profile):
    """Those of the Chromium that this script started with that profile."""
    found = []
    for each in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={profile}" in each.cmdline() and not found:
                found = [each, *each.children(recursive=True)]
    return found


def megabytes(profile):
    return sum(each.memory_full_info().pss for each in processes_of(profile)) / 10**6


@contextmanager
def slowed(profile, factor):
    done = threading.Event()

    def tell(processes, order):
        for each in processes:
            with suppress(psutil.Error):
                getattr(each, order)()

    def throttle():
        while not done.is_set():
            processes = processes_of(profile)
            for _ in range(10):
                tell(processes, "suspend")
                time.sleep(0.02 * (1 - 1 / factor))
                tell(processes, "resume")
                time.sleep(0.02 / factor)

    thread = threading.Thread(target=throttle if factor > 1 else None)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


@contextmanager
def opened(playwright, profile, *more):
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=chromium_path(),
        args=[*QUIET, "--no-proxy-server", *more],
        reduced_motion="reduce",
        **DESKTOP,
    )
    context.set_default_timeout(60_000)
    try:
        yield context.pages[0]
    finally:
        context.close()


def play(page, url):
    page.goto(url)
    page.locator("[data-play]:visible").first.click()
    choose_a_ring(page, ".target")
    choose_a_ring(page)


def go_on(page, url):
    page.goto(url)
    way_back(page).click()
    choose_a_ring(page)


def wake(page, _url):
    """As after a phone was locked. A server's edition has no worker to stop."""
    stop_worker(page)
    choose_a_ring(page)


def start_times(playwright, url, factor):
    """The seconds for each of `VISITS`. The browser is closed between them."""
    with tempfile.TemporaryDirectory() as profile:
        for visit in [play], [go_on, wake], [play]:
            with opened(playwright, profile) as page:
                for act in visit:
                    with slowed(profile, factor):
                        began = time.perf_counter()
                        act(page, url)
                        yield time.perf_counter() - began
                    settled(page)
                    page.wait_for_timeout(THINKING_MS)


def engine_starts(playwright, *hosts):
    """For each run, each host's seconds to its engine's first answer, and to a new race."""

    def start(host, profile):
        with opened(playwright, profile) as page:
            page.goto(f"{host.url}/sw.js")  # Which starts no engine.
            page.wait_for_timeout(THINKING_MS)
            seconds = page.evaluate(ASK_ENGINE)
            page.wait_for_timeout(THINKING_MS)
            return seconds

    with tempfile.TemporaryDirectory() as folder:
        pairs = [(host, Path(folder, str(host.port))) for host in hosts]
        for host, profile in pairs:
            with opened(playwright, profile) as page:
                play(page, host.url)
                skip(page)
                page.wait_for_timeout(THINKING_MS)
        return [[start(*each) for each in pairs] for _ in range(2 * RUNS)]


def players_file(results):
    """With so many drives of the campaign's first track."""

    async def make():
        game, who = new_game(attempts_per_hour=10), caller("maker")
        live = await game.attempts.start(who, COURSE, Player(id="ann", name="Ann"))
        await drive(game, who, live)
        return json.loads((await game.profiles.to_file(who)).data)

    document = run_in_a_loop(make())
    (one,) = document["results"]
    many = [
        one | {"started": one["started"] - n, "finished": one["finished"] - n}
        for n in range(results)
    ]
    return document | {"results": many}


def race(playwright, url, results=0):
    """Median ms until a move shows and until the bot's reply does; MB when empty and at most."""
    with tempfile.TemporaryDirectory() as profile, opened(playwright, profile) as page:
        empty, own, reply = megabytes(profile), [], []
        page.goto(f"{url}/t/{TRACK}?rules=vector")  # With no rams, the bot never misses a turn.
        page.wait_for_selector("[name=here]")
        if results:
            assert page.evaluate(OPEN_FILE, players_file(results))["results"] == results
        page.get_by_label("Level of bot 1").select_option("pro")
        page.click("[name=here]")
        view = take_turn(page)
        page.evaluate(WATCH)
        peak = megabytes(profile)
        for _ in range(20):
            page.wait_for_timeout(500)
            revision = view["revision"]
            press(page, target(page, fetch(page, "/advice")["hint"]))
            # Polling the room meanwhile would keep the engine busy.
            page.wait_for_function(f"() => shownAt[{revision + 2}]")
            pressed, shown = page.evaluate("[pressedAt, shownAt]")
            reply.append(shown[str(revision + 2)] - pressed)
            own.append(shown.get(str(revision + 1), shown[str(revision + 2)]) - pressed)
            view = settled(page, revision)
            peak = max(peak, megabytes(profile))
        return statistics.median(own), statistics.median(reply), peak - empty, peak


def download_bytes(playwright, host):
    """Until a first race is under way, and all that is stored for no network."""
    host.sent.clear()
    with tempfile.TemporaryDirectory() as profile, opened(playwright, profile) as page:
        play(page, host.url)
        settled(page)
    early = (
        size for name, size in host.sent if not name.startswith(("engine/", "worker-", "scanner/"))
    )
    return sum(early), sum(size for _, size in host.sent)


def main(older=None):
    with (
        tempfile.TemporaryDirectory() as data,
        LocalServer(data) as server,
        StaticHost() as host,
        sync_playwright() as playwright,
    ):
        editions = server, host

        def row(label, pair):
            print(
                f"| {label} | {pair[0]:.2f} | {pair[1]:.2f} | {pair[1] / pair[0]:.2f} |", flush=True
            )

        pages, whole = download_bytes(playwright, host)
        print(f"A first visit: {whole / 10**6:.2f} MB, {pages / 10**6:.2f} of it not the engine")
        if older:
            print("| | the other build | this one | ratio |")
            with StaticHost(Path(older)) as other:
                runs = engine_starts(playwright, other, host)
            for index, label in enumerate(["first answer, s", "a new race, s"]):
                row(f"{label}, second visit", [runs[0][n][index] for n in (0, 1)])
                later = [statistics.median(run[n][index] for run in runs[1:]) for n in (0, 1)]
                row(f"{label}, later visits", later)
            return
        print("| | server | static site | ratio |")
        labels = "own move, ms", "with the reply, ms", "MB over an empty browser", "MB in all"
        for results in 0, 2000:
            found = [race(playwright, each.url, results) for each in editions]
            for label, pair in zip(labels, zip(*found, strict=True), strict=True):
                row(f"{label}, {results} results", pair)
        for factor in 1, 4:
            runs = [
                [[*start_times(playwright, each.url, factor)] for each in editions]
                for _ in range(RUNS)
            ]
            for index, label in enumerate(VISITS):
                medians = [statistics.median(run[n][index] for run in runs) for n in (0, 1)]
                row(f"{label}, slowed {factor} times, s", medians)


if __name__ == "__main__":
    main(*sys.argv[1:])
