"""The tracks that released codes must always give."""

import hashlib
import json

from locations import STORED

# Printed sheets carry these codes. If this fails, mend the generator: never the file.
PINNED = json.loads((STORED / "geometry-1.json").read_text())
# Oiled, and too large for version 1's search: one at first sight, and one once a car speeds up.
PINNED |= json.loads((STORED / "geometry-1-large.json").read_text())
PINNED |= json.loads((STORED / "geometry-2.json").read_text())


def geometry(track):
    """A digest of what is drawn, in whole hundredths. How a file spells it plays no part."""

    def exact(rings):
        return [[[round(x * 100), round(y * 100)] for x, y in ring] for ring in rings]

    shapes = map(exact, (track.gates, track.road, track.oil))
    facts = [track.size, track.circuit, track.starts, *shapes]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]
