"""Where the tests find the project's files, and their own samples."""

from pathlib import Path

TESTS = Path(__file__).parent
ROOT = TESTS.parent
SOURCE = ROOT / "src" / "paperrace"
STORED = TESTS / "stored"
