"""The static site beside the server, both on loopback, in Chromium with a profile on disk.

make site && PYTHONPATH=tests:scripts python benchmarks/site_speed.py

Chromium's own throttle spares service workers, so "slowed" stops all its processes for three
quarters of every 20 ms. The server is never slowed.
"""

import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, suppress

import psutil
from ensure_chromium import chromium_path
from local_server import LocalServer
from playing import DESKTOP, QUIET, fetch, press, settled, take_turn, target
from playwright.sync_api import sync_playwright
from static_host import SITE, StaticHost, as_sent

RUNS = 3
TRACK = "902-00Q"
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
def opened(playwright, profile):
    context = playwright.chromium.launch_persistent_context(
        profile,
        executable_path=chromium_path(),
        args=[*QUIET, "--no-proxy-server"],
        reduced_motion="reduce",
        **DESKTOP,
    )
    context.set_default_timeout(180_000)
    try:
        yield context.pages[0]
    finally:
        context.close()


def seconds_to_first_move(page, url):
    """From opening the first page, pressing Play at once, until the car has moved."""
    began = time.perf_counter()
    page.goto(url)
    page.locator("[data-play]:visible").first.click()
    for ring in ".target", ".target[data-move]:not(.crash)":
        page.wait_for_selector(ring)
        before = page.get_attribute("#table", "data-revision")
        press(page, page.locator(ring).first)
        page.wait_for_selector(f'#table:not([data-revision="{before}"])')
    return time.perf_counter() - began


def start_times(playwright, url, factor):
    """Cold, then cached in a browser that was closed in between."""
    with tempfile.TemporaryDirectory() as profile:
        for _ in range(2):
            with opened(playwright, profile) as page, slowed(profile, factor):
                seconds = seconds_to_first_move(page, url)
            yield seconds


def race(playwright, url):
    """Median ms until a move shows and until the bot's reply does; MB when empty and at most."""
    with tempfile.TemporaryDirectory() as profile, opened(playwright, profile) as page:
        empty, own, reply = megabytes(profile), [], []
        page.goto(f"{url}/t/{TRACK}")
        page.get_by_label("Level of bot 1").select_option("pro")
        page.click("[name=here]")
        view = take_turn(page)
        page.evaluate(WATCH)
        peak = megabytes(profile)
        for _ in range(20):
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


def first_page_bytes(playwright, host, language):
    context = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET).new_context(
        locale=language, service_workers="block", **DESKTOP
    )
    host.sent.clear()
    page = context.new_page()
    page.goto(host.url, wait_until="networkidle")
    page.wait_for_function("() => [...document.images].filter((i) => i.naturalWidth).length > 6")
    context.browser.close()
    return sum(size for _, size in host.sent)


def main():
    with (
        tempfile.TemporaryDirectory() as data,
        LocalServer(data) as server,
        StaticHost() as host,
        sync_playwright() as playwright,
    ):
        files = [each for each in SITE.rglob("*") if each.is_file()]
        print(f"The whole site: {sum(len(as_sent(each)) for each in files) / 10**6:.2f} MB")
        for language in "en", "ru":
            size = first_page_bytes(playwright, host, language)
            print(f"The first page, {language}: {size / 1000:.0f} KB")
        print("| | server | static site | ratio |")

        def row(label, pair):
            print(f"| {label} | {pair[0]:.1f} | {pair[1]:.1f} | {pair[1] / pair[0]:.1f} |")

        labels = "own move, ms", "with the reply, ms", "MB over an empty browser", "MB in all"
        results = [race(playwright, each.url) for each in (server, host)]
        for label, pair in zip(labels, zip(*results, strict=True), strict=True):
            row(label, pair)
        for factor in 1, 4:
            times = [
                [list(start_times(playwright, each.url, factor)) for _ in range(RUNS)]
                for each in (server, host)
            ]
            for index, label in enumerate(["cold", "cached"]):
                medians = [statistics.median(run[index] for run in runs) for runs in times]
                row(f"first move, {label}, slowed {factor} times, s", medians)


if __name__ == "__main__":
    main()
