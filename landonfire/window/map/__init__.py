"""The map in the middle column."""
