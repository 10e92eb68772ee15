"""The critic: what is wrong with a scenario's design, in plain words, and where."""

from .findings import Finding
from .judging import findings_of
from .reviewing import GAMES, Review, review

__all__ = ["GAMES", "Finding", "Review", "findings_of", "review"]
