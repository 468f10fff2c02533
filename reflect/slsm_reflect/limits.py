"""How much of its input the analysis looks at. docs/limits.md explains each figure."""

MAX_LINE_BYTES = 1 << 20
MAX_HELD_BYTES = 4 << 20  # a record still open after this much is closed where it stands
MAX_EVENT_LINES = 1000
MAX_CAUSE_CHARS = 1000
MAX_SAMPLE_CHARS = 6000
MAX_SAMPLES = 8  # of each shape
MAX_JSON_DEPTH = 8
