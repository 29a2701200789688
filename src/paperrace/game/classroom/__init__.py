"""For a teacher: lessons with worksheets, and marking laps that were driven on paper."""
