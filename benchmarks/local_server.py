"""A real `paperrace serve` on loopback, for scripts and tests."""

import os
import re
import subprocess
import sys
import time
import urllib.request


class LocalServer:
    def __init__(self, folder, *arguments):
        self.folder, self.arguments, self.port = folder, arguments, 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """On the same port as before, if it has run before."""
        command = [sys.executable, "-m", "paperrace", "serve", "--data", str(self.folder)]
        command += ["--port", str(self.port), *self.arguments]
        # After a kill, Python reports the semaphores that it tidies up.
        quiet = os.environ | {"PYTHONWARNINGS": "ignore:resource_tracker"}
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, encoding="utf-8", env=quiet
        )
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)", self.process.stdout.readline())[1])
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        for _ in range(100):
            try:
                return direct.open(f"{self.url}/health", timeout=30).close()
            except OSError:
                time.sleep(0.1)
        raise RuntimeError("The server did not start.")

    def stop(self, *, kill=False):
        self.process.kill() if kill else self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()
