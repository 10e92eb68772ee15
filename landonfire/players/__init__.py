"""Bots that play the British through Game alone."""

from .protocol import Bot
from .roster import BOTS, UnknownBot, find_bot

__all__ = ["BOTS", "Bot", "UnknownBot", "find_bot"]
