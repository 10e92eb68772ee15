"""The editor's forms as data: their rows, values and sentences."""
