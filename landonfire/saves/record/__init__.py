"""The player's record: finished games, and what is known of each seed."""

from .games import (
    FinishedGame,
    LeaderMet,
    Record,
    SolvedPosition,
    add_to_record,
    read_record,
    record_folder,
)

__all__ = [
    "FinishedGame",
    "LeaderMet",
    "Record",
    "SolvedPosition",
    "add_to_record",
    "read_record",
    "record_folder",
]
