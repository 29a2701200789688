"""Get a Chromium for the browser tests, unless there is one already."""

import os
import shutil
import subprocess
import sys


def chromium_path():
    """CHROMIUM, or one on PATH; else None, which means Playwright's own."""
    found = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, found), None)


def ensure():
    if chromium_path():
        return
    # Debian's build brings its own libraries, which Playwright's download does not.
    if shutil.which("apt-get") and os.geteuid() == 0 and not shutil.which("snap"):
        subprocess.run(["apt-get", "update", "-qq"], check=False)
        if (
            subprocess.run(["apt-get", "install", "-y", "-qq", "chromium"], check=False).returncode
            == 0
        ):
            return
    if subprocess.run(
        [sys.executable, "-m", "playwright", "install", "chromium"], check=False
    ).returncode:
        sys.exit("Could not get Chromium. Install it, or set CHROMIUM to the path of one.")


if __name__ == "__main__":
    ensure()
