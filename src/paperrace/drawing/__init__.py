"""One picture of a track or a race, written out as SVG, PDF or PNG."""
